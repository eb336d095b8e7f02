--TEST--
FS-11: a ReadOnlyFs shows any filesystem and refuses every change
--FILE--
<?php
require __DIR__ . '/agents.inc';

require __DIR__ . '/../UserFs.inc';

use BashBox\{Bash, BashOptions};
use BashBox\Filesystem\{InMemoryFs, OverlayFs, ReadOnlyFs, ReadWriteFs};

$changes = [
    'echo > f', 'echo >> f', ': > new', 'exec 3<> f', 'echo > l', 'rm f', 'rm -r d', 'rmdir e', 'mkdir new', 'mv f g', 'mv f /tmp',
    'mv /tmp/own f', 'cp /tmp/own f', 'cp -r d new', 'ln f new', 'ln -s f new', 'touch f', 'touch .', 'chmod 0 f', 'chmod 0 d',
    'truncate -s 0 f', 'sed -i d f', 'awk "BEGIN { print > \"f\" }"', 'tee f', 'gzip f', 'tar cf new f', 'find . -name g -delete',
];
$backends = [new InMemoryFs(), new ReadWriteFs(realDirectory()), new OverlayFs(realDirectory(), false), new UserFs(), tree(['/d' => new InMemoryFs()])];
foreach ($backends as $fs) {
    bashOn($fs)->exec('echo text > f; mkdir -p d e; echo deep > d/g; ln -s /d/g l');
    $bash = bashOn(tree(['/ro' => $view = new ReadOnlyFs($fs)]), '/ro');
    $inspect = 'echo own > /tmp/own; stat -c "%n %a %s %Y" * d/*; cat f l; ls /tmp; [ -w f -o -w . ] || echo fixed';
    $before = $bash->exec($inspect)->stdout;
    same(str_ends_with($before, "text\ndeep\nown\nfixed\n"), true);
    foreach ($changes as $script) {
        $result = $bash->exec($script);
        same([$script, $result->isSuccess(), str_contains($result->stderr, 'Read-only file system')], [$script, false, true]);
    }
    same($bash->exec('ln f /tmp/hard')->isSuccess(), false);
    $calls = [
        'writeFile' => ['/f', ''], 'appendFile' => ['/f', 'x'], 'createExclusive' => ['/new'], 'mkdir' => ['/new'], 'rm' => ['/f'],
        'cp' => ['/d/g', '/f'], 'mv' => ['/f', '/new'], 'chmod' => ['/f', 0], 'utimes' => ['/f', 0], 'symlink' => ['f', '/new'], 'link' => ['/f', '/new'],
    ];
    foreach ($calls as $method => $arguments) {
        throws(RuntimeException::class, 'EROFS: read-only file system', fn () => $view->$method(...$arguments));
    }
    runs($bash, $inspect, $before);
    runs($bash, 'cp f /tmp/copy; echo more >> /tmp/copy; cat f', "text\n");
    $fs->writeFile('/f', 'live');
    same($view->readFile('/f'), 'live');
}

// As the whole tree it cannot get /tmp or a home directory, so the shell starts in the root.
$view = new ReadOnlyFs(new InMemoryFs(['/f' => '']));
runs(new Bash(new BashOptions(fs: $view)), 'pwd; ls; echo > /dev/null', "/\ndev\nf\n");
throws(RuntimeException::class, "EROFS: read-only file system, mkdir '/work'", fn () => bashOn($view, '/work'));
$mountable = tree([]);
throws(RuntimeException::class, 'ELOOP', fn () => $mountable->mount('/loop', new ReadOnlyFs($mountable)));
echo "done\n";
?>
--EXPECT--
done
