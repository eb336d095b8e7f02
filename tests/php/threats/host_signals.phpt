--TEST--
PHP-10, ISO-04: a script's traps, signals, timeouts and ulimits leave the process's own as they were
--SKIPIF--
<?php if (!function_exists('pcntl_alarm') || !is_file('/proc/self/status')) echo 'skip needs pcntl and /proc'; ?>
--FILE--
<?php
require __DIR__ . '/../helpers.inc';

$hostState = fn (): array => [
    preg_grep('/^(Sig(Pnd|Blk|Ign|Cgt)|Threads):/', file('/proc/self/status')),
    file('/proc/self/limits'),
];
pcntl_signal(SIGPIPE, SIG_DFL);
pcntl_alarm(1000);
$before = $hostState();
$bash = bashWith(['check' => fn () => $hostState() === $before ? "same\n" : "changed\n"]);
runs($bash, <<<'SH'
    trap 'echo caught' USR1; trap '' INT TERM; ulimit -n 20 -s 100 -c 0
    kill -USR1 $$; kill -INT 0
    yes | head -1; timeout -s ALRM 1 sleep 5; echo $?; read -t 1 < <(sleep 2)
    check
    SH, "caught\ny\n124\nsame\n");
same([$hostState(), pcntl_alarm(0) > 500], [$before, true]);
echo "done\n";
?>
--EXPECT--
done
