--TEST--
PHP-03: onOutput gets stdout and stderr in order while the script runs, and may throw
--FILE--
<?php
require __DIR__ . '/agents.inc';

use BashBox\{Bash, ExecOptions, Limits};
use BashBox\Exceptions\{BashException, ExecutionLimitException};

$heard = [];
$listener = function (int $fd, string $bytes) use (&$heard): void {
    $heard[] = "$fd:$bytes";
};
$bash = bashWith(['mark' => function () use (&$heard): void { $heard[] = 'mark'; }]);
$script = 'echo a; echo b >&2; mark; x=$(echo hidden); echo c > f; cat f missing f; (sleep 2; echo e) & sleep 1; echo d | cat; wait';
$result = $bash->exec($script, new ExecOptions(onOutput: $listener));
same($heard, ["1:a\n", "2:b\n", 'mark', "1:c\n", "2:cat: missing: No such file or directory\n", "1:c\n", "1:d\n", "1:e\n"]);
same([$result->stdout, $result->stderr], ["a\nc\nc\nd\ne\n", "b\ncat: missing: No such file or directory\n"]);

$heard = [];
$options = new ExecOptions(limits: new Limits(maxOutputSize: 5), onOutput: $listener);
throws(ExecutionLimitException::class, 'Output size', fn () => $bash->exec('echo abc; echo def', $options));
same($heard, ["1:abc\n", '1:d']);

// Throwing ends the run at once, wherever the write was made. The script cannot catch it.
$bash = lasting();
$bash->exec('x=1');
$stop = new LogicException('enough');
foreach (['yes', 'yes | cat || true', 'while :; do echo; done & wait', 'y=$(nothing)', 'set -x; :'] as $script) {
    $calls = 0;
    $options = new ExecOptions(onOutput: function () use (&$calls, $stop): void {
        $calls++;
        throw $stop;
    });
    $thrown = throws(LogicException::class, 'enough', fn () => $bash->exec("x=2; trap 'touch after' EXIT; $script; touch after", $options));
    same([$thrown, $calls], [$stop, 1]);
    runs($bash, 'echo $x; ls', "1\n");
}

// It may use the files and other instances, but not run this one.
$options = new ExecOptions(onOutput: fn (int $fd, string $bytes) => $bash->writeFile('/log', (new Bash())->exec("echo got $bytes")->stdout));
same($bash->exec('echo -n it; read line < /log', $options)->env['line'], 'got it');
throws(BashException::class, 'already running', fn () => $bash->exec('echo', new ExecOptions(onOutput: fn () => $bash->exec(':'))));

// PHP-07: a Fiber turns it into a stream, which may be given up.
$stream = fn (): Fiber => new Fiber(fn () => $bash->exec('echo 1; echo 2', new ExecOptions(onOutput: fn ($fd, $bytes) => Fiber::suspend($bytes))));
$fiber = $stream();
same([$fiber->start(), $fiber->resume(), $fiber->resume(), $fiber->getReturn()->stdout], ["1\n", "2\n", null, "1\n2\n"]);
$stream()->start();
runs($bash, 'echo $x', "1\n");
echo "done\n";
?>
--EXPECT--
done
