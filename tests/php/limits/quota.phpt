--TEST--
FS-10: the two filesystem limits give ENOSPC on every route
--FILE--
<?php
use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\ExecOptions;
use BashBox\Filesystem\DiskQuota;
use BashBox\Filesystem\OverlayFs;
use BashBox\Limits;

require __DIR__ . '/../helpers.inc';

$bash = new Bash(new BashOptions(limits: new Limits(maxFilesystemFiles: 8)));
runs($bash, 'touch a b c', '', "touch: cannot touch 'c': No space left on device\n", 1);
foreach (['mkdir d', 'ln a l', 'ln -s a l', 'cp a c', ': >/dev/own', 'echo x | split -b1'] as $route) {
    same(str_contains($bash->exec($route)->stderr, 'No space left on device'), true);
}
runs($bash, 'rm a; touch c', '');

$bash = new Bash(new BashOptions(limits: new Limits(maxFilesystemBytes: 1000)));
runs($bash, 'printf %600s >a; printf %600s >>a', '', "bash: printf: write error: No space left on device\n", 1);
foreach (['cp a b', 'truncate -s 2000 b', 'cat a >/dev/own', 'yes >b'] as $route) {
    same(str_contains($bash->exec($route)->stderr, 'No space left on device'), true);
}
runs($bash, 'rm -f b /dev/own; exec 3<a; rm a; printf %600s 2>/dev/null >b', '', '', 1);
runs($bash, 'printf %600s >b', '');
same($bash->exec('cp b c', new ExecOptions(limits: new Limits()))->exitCode, 1);

$overlay = new OverlayFs(realDirectory(['big' => str_repeat('x', 5000)]), diskQuota: new DiskQuota(1000));
$bash = bashOn($overlay);
same(str_contains($bash->exec('echo more >>big')->stderr, 'No space left on device'), true);
runs($bash, 'wc -c <big; echo new >big; cat big', "5000\nnew\n");
echo "done\n";
?>
--EXPECT--
done
