--TEST--
./dev run runs a script, shows the diff of --root, and at a terminal is a lasting shell
--SKIPIF--
<?php if (!function_exists('pcntl_signal') || !is_file('/proc/self/maps')) echo 'skip needs pcntl and /proc'; ?>
--FILE--
<?php
require __DIR__ . '/agents.inc';

/** @return array{string, string, int} */
function devRun(array $arguments, string $input, string $kind = 'pipe'): array
{
    preg_match('~/\S*/bashbox\.so~', file_get_contents('/proc/self/maps'), $extension);
    $command = [PHP_BINARY, '-n', "-dextension=$extension[0]", __DIR__ . '/../../../tools/run.php', ...$arguments];
    $process = proc_open($command, [[$kind, 'r'], ['pipe', 'w'], ['pipe', 'w']], $pipes);
    fwrite($pipes[0], $input);
    $kind === 'pty' || fclose($pipes[0]);
    return [stream_get_contents($pipes[1]), stream_get_contents($pipes[2]), proc_close($process)];
}

same(devRun(['echo out; echo err >&2; exit 3'], ''), ["out\n", "err\n", 3]);
same(devRun([], 'pwd; f() { f; }; f'), ["/home/user\n", "bashbox: Call depth limit exceeded [maxCallDepth]\n", 125]);
same(devRun(['--root'], ''), ['', "bashbox: Filesystem root directory does not exist: ''\n", 2]);

$root = realDirectory(['f' => "old\n"]);
$diff = "diff --git a/f b/f\n--- a/f\n+++ b/f\n@@ -1 +1 @@\n-old\n+new\n";
same(devRun(['--root', $root, 'pwd; echo new | tee /tmp/scratch > f'], ''), ["/project\n$diff", '', 0]);

$session = "x=new\nif true; then\necho 'a\nb' \\\nc\nfi\ncat > f <<END\n\$x\nEND\nf() { f; }; f\ncd /tmp\necho \$x\nexit 4\n";
[$stdout, $stderr, $status] = devRun(['--root', $root], $session, 'pty');
same([$stdout, $status, onDisk($root)], ["a\nb c\nnew\n$diff", 4, ['/f' => "old\n"]]);
same(explode("\n", $stderr, 2)[1], 'bashbox:/project$ bashbox:/project$ > > > > bashbox:/project$ > > bashbox:/project$ '
    . "bashbox: Call depth limit exceeded [maxCallDepth]\n" . 'bashbox:/project$ bashbox:/tmp$ bashbox:/tmp$ ');
same(devRun([], "false\n\4", 'pty')[2], 1);
echo "done\n";
?>
--EXPECT--
done
