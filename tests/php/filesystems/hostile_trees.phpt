--TEST--
FS-08, FS-12, FS-13, FS-14: loops, hidden children, archives and interrupted edits
--FILE--
<?php
use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\Exceptions\ExecutionLimitException;
use BashBox\Filesystem\DiskQuota;
use BashBox\Filesystem\InMemoryFs;
use BashBox\Filesystem\MountableFs;
use BashBox\Filesystem\OverlayFs;

require __DIR__ . '/../helpers.inc';

$bash = new Bash();
runs($bash, 'ln -s a b; ln -s b a; cat a', '', "cat: a: Too many levels of symbolic links\n", 1);
runs($bash, 'mkdir d; mv d d/in; ls -d d', "d\n", "mv: cannot move 'd' to a subdirectory of itself, 'd/in'\n");
runs($bash, 'touch $(printf %0256d) 2>&1 | grep -c "File name too long"', "1\n");
runs($bash, 'mkdir -p $(printf "deep/%.0s" {1..900}) 2>&1 | grep -c "File name too long"; rm -rf deep', "1\n");

$root = realDirectory(['d/old' => 'x']);
runs(bashOn(new OverlayFs($root)), 'rm -r d; mkdir d; touch d/new; ls -A d', "new\n");
same([scandir($root), scandir("$root/d")], [['.', '..', 'd'], ['.', '..', 'old']]);

$header = function (string $name, string $type, string $target = ''): string {
    $block = pack('a100a8a8a8a12a12A8a1a100a8x247', $name, '644', '0', '0', '0', '0', '', $type, $target, "ustar\00000");
    return substr_replace($block, sprintf("%06o\0", array_sum(unpack('C*', $block))), 148, 7);
};
$entries = $header('../above', '0') . $header('/tmp/absolute', '0') . $header('l', '2', '/tmp') . $header('l/under', '0');
$bash = new Bash(new BashOptions(initialFiles: ['/t.tar' => $entries . $header('fine', '0') . str_repeat("\0", 1024)]));
runs($bash, 'mkdir out; tar xf /t.tar -C out 2>/dev/null; find . /tmp -type f | sort', "./out/fine\n./out/tmp/absolute\n");

$quota = new DiskQuota(maxFiles: 10);
$mounts = new MountableFs(new InMemoryFs(['/w/f' => "a\nb\n", '/w/big' => str_repeat('x', 500)], $quota));
$mounts->mount('/small', new InMemoryFs([], new DiskQuota(100)));
$bash = bashOn($mounts, '/w');
throws(ExecutionLimitException::class, 'sed', fn () => $bash->exec('sed -i "s/a/x/; /b/{:l;bl}" f'));
runs($bash, 'mv big /small 2>/dev/null; cat f; wc -c <big; ls -A . /small', "a\nb\n500\n.:\nbig\nf\n\n/small:\n");
$quota->charge(0, 5, '/');
echo "done\n";
?>
--EXPECT--
done
