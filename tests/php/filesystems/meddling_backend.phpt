--TEST--
A user filesystem may change the tree, or suspend its Fiber, in the middle of an operation
--FILE--
<?php
use BashBox\Filesystem\InMemoryFs;
use BashBox\Filesystem\MountableFs;
use BashBox\Filesystem\OverlayFs;
use BashBox\Filesystem\ReadWriteFs;

require __DIR__ . '/../helpers.inc';
require __DIR__ . '/../UserFs.inc';

// By the time that its destination is found, a directory is being moved into itself.
$memory = new InMemoryFs(['/p/a/f' => 'kept']);
$user = new UserFs(new InMemoryFs(['/d/f' => '']));
$tree = new MountableFs($memory);
$tree->mount('/u', $user);
$user->hooks['lstat'] = fn () => $memory->exists('/p') ? $memory->mv('/p', '/q') : null;
same(bashOn($tree)->exec('mv -T /p/a /u/d/../../q/a/x')->exitCode, 1);
same($memory->readFile('/q/a/f'), 'kept');

// By the time that an entry is to change, another kind of filesystem has its directory.
$root = realDirectory(['f' => 'kept']);
foreach ([new OverlayFs($root), new ReadWriteFs($root), new InMemoryFs(['/f' => 'kept'])] as $other) {
    foreach (['unlink /u/f', 'mv /u/f /u/g'] as $script) {
        $tree->mount('/u', $user = new UserFs(new InMemoryFs(['/f' => ''])));
        $user->hooks['lstat'] = fn (string $path) => $path === '/f' ? $tree->mount('/u', $other) : null;
        bashOn($tree)->exec($script);
        same($tree->readFile($script === 'unlink /u/f' ? '/u/f' : '/u/g'), 'kept');
    }
}

// A refusal that the backend has met and dealt with is not the reason for its own error.
$user = new UserFs();
$user->hooks['lstat'] = function () use ($root): never {
    throws(RuntimeException::class, 'symlinks are denied', fn () => (new OverlayFs($root))->symlink('f', '/l'));
    throw new RuntimeException('EACCES: no');
};
throws(RuntimeException::class, 'EACCES: permission denied', fn () => (new MountableFs($user))->stat('/f'));

// Two constructors take turns in making their directories. Those that the application makes meanwhile are its own.
$fibers = [];
$overlay = new OverlayFs($root = realDirectory());
foreach ([new UserFs($overlay), new UserFs()] as $user) {
    $user->hooks['mkdir'] = fn () => Fiber::suspend();
    $fibers[] = $fiber = new Fiber(fn () => bashOn($user));
    $fiber->start();
}
$overlay->mkdir('/meanwhile');
foreach ($fibers as $fiber) {
    $fiber->resume();
    same($fiber->isTerminated(), true);
}
$overlay->mkdir('/later');
$overlay->commit();
same(scandir($root), ['.', '..', 'later', 'meanwhile']);

// A copy into itself cannot be seen through a second name for the tree. It ends at the longest path, and each level
// takes a few calls.
$tree = new MountableFs($memory = new InMemoryFs(['/d/f' => '']));
$tree->mount('/u', $user = new UserFs($memory));
$calls = 0;
$user->hooks['lstat'] = function () use (&$calls): void {
    $calls++;
};
same(str_contains(bashOn($tree)->exec('cp -r /d /u/d/' . str_repeat('x', 19))->stderr, 'File name too long'), true);
same($calls < 2000, true);
echo "done\n";
?>
--EXPECT--
done
