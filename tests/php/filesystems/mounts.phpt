--TEST--
MountableFs picks the longest mount point, and /dev hides the backend's
--FILE--
<?php
use BashBox\Filesystem\DevFs;
use BashBox\Filesystem\InMemoryFs;
use BashBox\Filesystem\MountableFs;

require __DIR__ . '/../helpers.inc';

$mounts = new MountableFs(new InMemoryFs(['/dev/hidden' => '']));
$mounts->mount('/a/b/', new InMemoryFs(['/f' => 'outer']));
$mounts->mount('/a/b/c', new InMemoryFs(['/f' => 'inner']));
$bash = bashOn($mounts);
runs($bash, 'cd /a; cat b/f b/c/f; mv b/f b/c/g; ls b b/c; test -e /dev/hidden', "outerinnerb:\nc\n\nb/c:\nf\ng\n", '', 1);
throws(RuntimeException::class, 'EXDEV', fn () => $mounts->link('/a/b/c/f', '/l'));
throws(RuntimeException::class, "EINVAL: cannot mount over the root filesystem, mount '/'", fn () => $mounts->mount('/.', new InMemoryFs()));
throws(RuntimeException::class, 'ELOOP', fn () => $mounts->mount('/self', new DevFs($mounts)));
$mounts->mount('/a/b/c', new InMemoryFs(['/f' => 'new']));
runs($bash, 'cat /a/b/c/*', 'new');
$mounts->unmount('/a/b/c');
$mounts->unmount('/unknown');
same($mounts->exists('/a/b/c'), false);
throws(RuntimeException::class, 'EACCES', fn () => $bash->getFilesystem()->rm('/dev/null'));
echo "done\n";
?>
--EXPECT--
done
