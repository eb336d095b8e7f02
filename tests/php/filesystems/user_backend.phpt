--TEST--
PHP-03, PHP-05, PHP-08: an application's filesystem may fail, lie or unmount itself
--FILE--
<?php
use BashBox\Exceptions\ExecutionLimitException;
use BashBox\ExecOptions;
use BashBox\Filesystem\DirentEntry;
use BashBox\Filesystem\InMemoryFs;
use BashBox\Filesystem\MountableFs;
use BashBox\Limits;

require __DIR__ . '/../helpers.inc';
require __DIR__ . '/../UserFs.inc';

$fs = new UserFs(new InMemoryFs(['/d/f' => "text\n"]));
$bash = bashOn($fs);
$fs->hooks = ['readFile' => fn () => throw new RuntimeException('EACCES: not for you')];
runs($bash, 'cat d/f', '', "cat: d/f: Permission denied\n", 1);
throws(RuntimeException::class, 'EACCES', fn () => $bash->readFile('/d/f'));
$fs->hooks = ['readFile' => fn () => throw new RuntimeException('the password is swordfish')];
runs($bash, 'cat d/f', '', "cat: d/f: Input/output error\n", 1);
throws(RuntimeException::class, 'swordfish', fn () => $bash->readFile('/d/f'));
$fs->hooks = ['lstat' => fn () => throw new LogicException('bug')];
throws(LogicException::class, 'bug', fn () => $bash->exec('test -e d || echo no'));
throws(LogicException::class, 'bug', fn () => $bash->getFilesystem()->exists('/d'));
throws(LogicException::class, 'bug', fn () => bashOn($fs, '/d'));

$entry = fn (string $name) => new DirentEntry($name, true, false, false);
$fs->hooks = ['readdirWithFileTypes' => fn () => array_map($entry, ['z', '..', 'a/b', '', "n\0", '.', 'f', 'f'])];
runs($bash, 'echo d/*', "d/f d/z\n");
$fs->hooks = ['readdirWithFileTypes' => fn () => ['f']];
throws(TypeError::class, 'DirentEntry', fn () => $bash->exec('ls d'));
$fs->hooks = ['readFile' => fn () => str_repeat('x', 3_000_000)];
$small = new ExecOptions(limits: new Limits(maxMemoryBytes: 2_000_000));
throws(ExecutionLimitException::class, 'Memory limit', fn () => $bash->exec('wc d/f', $small));
$fs->hooks = [];
runs($bash, 'chmod 444 d/f; chmod -R o-r d; stat -c %a d/f; chmod u+w d/f', "440\n");
runs($bash, 'truncate -s 1T d/f', '', "truncate: failed to truncate 'd/f' at 1099511627776 bytes: File too large\n", 1);

$mounts = new MountableFs(new InMemoryFs());
$mounts->mount('/m', $fs);
$fs->hooks = ['appendFile' => fn () => $mounts->unmount('/m')];
[$inner, $watch] = [$fs->inner, WeakReference::create($fs)];
unset($fs, $bash);
runs(bashOn($mounts), '{ echo 1; echo 2; } >/m/log; ls /m 2>/dev/null', '', '', 2);
same([$inner->readFile('/log'), $watch->get()], ["1\n2\n", null]);
echo "done\n";
?>
--EXPECT--
done
