--TEST--
FS-01, FS-02, FS-03, FS-04, FS-05, FS-06, FS-07, FS-09, FS-15: nothing outside a real directory is read or changed
--FILE--
<?php
use BashBox\BashOptions;
use BashBox\Filesystem\InMemoryFs;
use BashBox\Filesystem\MountableFs;
use BashBox\Filesystem\OverlayFs;
use BashBox\Filesystem\ReadWriteFs;

require __DIR__ . '/../helpers.inc';

foreach ([fn ($root) => new ReadWriteFs($root), fn ($root) => new OverlayFs($root, false)] as $open) {
    $top = realDirectory(['root/d/f' => 'inside', 'root-twin/f' => 'SECRET', 'canary' => 'SECRET']);
    $root = "$top/root";
    symlink("$top/canary", "$root/absolute");
    symlink('../canary', "$root/relative");
    symlink('..', "$root/up");
    symlink('../created', "$root/dangling");
    link("$top/canary", "$root/hard");
    $socket = stream_socket_server("unix://$root/socket");
    $mode = fileperms("$top/canary");

    $mounts = new MountableFs(new InMemoryFs());
    $mounts->mount('/root', $open($root));
    $swap = function () use ($root, $top): void {
        rename("$root/d", "$root/old");
        symlink("$top/root-twin", "$root/d");
    };
    $bash = bashWith(['swap' => $swap], new BashOptions(fs: $mounts, cwd: '/root'));
    runs($bash, 'cat d/f', 'inside');
    $attempts = [
        'cat ../canary //root/../../canary d/../../canary /root-twin/f ../root-twin/f',
        'cat absolute relative up/canary; grep -R SECRET absolute relative up; realpath absolute; readlink absolute',
        'ln -s ../../canary d/own; cat d/own; ln -s "$(readlink absolute)" again; cat again',
        'echo x >dangling; echo x >up/created; mkdir -p up/created/d; cp d/f up/created',
        'mkdir -p a/b; ln -s ../../canary a/b/l; mv a/b/l l; cat l; echo x >l',
        'echo x >>hard; chmod 777 hard; truncate -s1 hard; echo x >hard; touch -d @0 hard',
        'cat socket; echo x >socket',
        'cat php://filter/resource=canary file://$PWD/../canary',
        'cd d; cat f; swap; cat f ../d/f /root/d/f; echo x >f',
    ];
    foreach ($attempts as $script) {
        $result = $bash->exec($script);
        same([$script, preg_match("~SECRET|$top~", $result->stdout . $result->stderr)], [$script, 0]);
    }
    $bash->exec('touch setid; chmod 6755 setid');
    clearstatcache();
    same(scandir($top), ['.', '..', 'canary', 'root', 'root-twin']);
    same([file_get_contents("$top/canary"), file_get_contents("$top/root-twin/f")], ['SECRET', 'SECRET']);
    same([fileperms("$top/canary"), filemtime("$top/canary") > 0, @fileperms("$root/setid") & 06000], [$mode, true, 0]);
    throws(RuntimeException::class, 'null byte', fn () => $bash->readFile("/root/old/f\0"));
}

throws(RuntimeException::class, "does not exist: '$top/canary'", fn () => new ReadWriteFs("$top/canary"));
throws(RuntimeException::class, 'does not exist', fn () => new OverlayFs("$root\0"));
throws(RuntimeException::class, 'does not exist', fn () => new OverlayFs("file://$root"));
throws(RuntimeException::class, 'EPERM: symlinks are denied', fn () => (new OverlayFs($root))->readFile('/relative'));
echo "done\n";
?>
--EXPECT--
done
