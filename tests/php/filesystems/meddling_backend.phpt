--TEST--
A user filesystem may change the tree, or suspend its Fiber, in the middle of an operation
--FILE--
<?php
use BashBox\Filesystem\InMemoryFs;
use BashBox\Filesystem\MountableFs;
use BashBox\Filesystem\OverlayFs;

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

// Two constructors take turns in making their directories. Those that the application makes later are its own.
$fibers = [];
foreach ([new UserFs(), new UserFs()] as $user) {
    $user->hooks['mkdir'] = fn () => Fiber::suspend();
    $fibers[] = $fiber = new Fiber(fn () => bashOn($user));
    $fiber->start();
}
foreach ($fibers as $fiber) {
    $fiber->resume();
    same($fiber->isTerminated(), true);
}
$overlay = new OverlayFs($root = realDirectory());
$overlay->mkdir('/made');
$overlay->commit();
same(is_dir("$root/made"), true);
echo "done\n";
?>
--EXPECT--
done
