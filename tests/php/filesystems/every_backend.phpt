--TEST--
One table of operations gives the same results on every backend
--FILE--
<?php
use BashBox\Filesystem\DevFs;
use BashBox\Filesystem\DirentEntry;
use BashBox\Filesystem\InMemoryFs;
use BashBox\Filesystem\MountableFs;
use BashBox\Filesystem\OverlayFs;
use BashBox\Filesystem\ReadWriteFs;

require __DIR__ . '/../helpers.inc';
require __DIR__ . '/../UserFs.inc';

$mounted = new MountableFs(new InMemoryFs());
$mounted->mount('/t', new ReadWriteFs(realDirectory()));
$backends = [
    new InMemoryFs(),
    new ReadWriteFs(realDirectory()),
    new OverlayFs(realDirectory(['t/.keep' => '']), denySymlinks: false),
    new DevFs(new InMemoryFs()),
    new DevFs(new UserFs()),
    $mounted,
];
foreach ($backends as $fs) {
    $fails = fn (string $code, string $method, mixed ...$arguments) =>
        throws(RuntimeException::class, "$code: ", fn () => $fs->$method(...$arguments));
    $fs->rm('/t/.keep', ['force' => true]);
    $fs->writeFile('/t/d/../d/f', "a\0");
    $fs->appendFile('t/d/f', "\xff");
    $fs->chmod('/t/d/f', 0640);
    $fs->utimes('/t/d/f', 1000);
    $fs->symlink('d/f', '/t/l');
    $fs->link('/t/d/f', '/t/hard');
    $stat = $fs->stat('/t/l');
    same([$stat->isFile, $stat->mode, $stat->size, $stat->mtime, $stat->nlink], [true, 0640, 3, 1000, 2]);
    same([$fs->lstat('/t/l')->isSymbolicLink, $fs->readlink('/t/l'), $fs->realpath('/t/l')], [true, 'd/f', '/t/d/f']);
    same([$fs->readFile('/t/hard'), $fs->exists('/t/d/f/x'), $fs->resolvePath('/t', '../x')], ["a\0\xff", false, '/x']);

    $fs->mkdir('/t/m/n', ['recursive' => true]);
    $fs->createExclusive('/t/m/own', true);
    $fs->cp('/t/d', '/t/m/copy', ['recursive' => true, 'preserve' => true]);
    $fs->mv('/t/m/copy', '/t/moved');
    same([$fs->stat('/t/m/own')->mode, $fs->stat('/t/moved/f')->mtime], [0700, 1000]);
    same($fs->readdir('/t'), ['d', 'hard', 'l', 'm', 'moved']);
    same($fs->readdirWithFileTypes('/t')[2] == new DirentEntry('l', false, false, true), true);
    same(array_diff(['/', '/t/m/n', '/t/moved/f'], $fs->getAllPaths()), []);

    $fails('ENOENT', 'readFile', '/t/none');
    $fails('ENOENT', 'mkdir', '/t/none/d');
    $fails('ENOENT', 'writeFile', "/t/a\0b", '');
    $fails('EISDIR', 'readFile', '/t/d');
    $fails('EISDIR', 'cp', '/t/d', '/t/x');
    $fails('ENOTDIR', 'readdir', '/t/d/f');
    $fails('EEXIST', 'createExclusive', '/t/l');
    $fails('ENOTEMPTY', 'rm', '/t/m');
    $fails('EINVAL', 'mv', '/t/m', '/t/m/n/in');
    $fails('EINVAL', 'readlink', '/t/d');
    $fails('EPERM', 'link', '/t/d', '/t/x');
    $fs->rm('/t/m', ['recursive' => true]);

    $script = <<<'BASH'
        seq 3 >n; echo 4 >>n; sed -i s/2/two/ n; printf X 1<>n; truncate -s 8 n; cat n
        { echo a; echo b >&2; } >both 2>&1; cat both; rmdir d; mv both d; echo d/*; ln -s d e; ls e/
        echo 'echo ran' >s; chmod +x s; ./s; find . -type f -name f | sort; rm -r d; ls
        BASH;
    $output = "X\ntwo\n3\na\nb\nd/both d/f\nboth\nf\nran\n./d/f\n./moved/f\ne\nhard\nl\nmoved\nn\ns\n";
    runs(bashOn($fs, '/t'), $script, $output, "rmdir: failed to remove 'd': Directory not empty\n");
}
echo "done\n";
?>
--EXPECT--
done
