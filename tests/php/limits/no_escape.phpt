--TEST--
TIME-03, TIME-10, ISO-10: a script cannot hide from a limit or catch it
--FILE--
<?php
use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\Exceptions\ExecutionLimitException;
use BashBox\ExecOptions;
use BashBox\Limits;

require __DIR__ . '/../helpers.inc';

$bash = new Bash(new BashOptions(limits: new Limits(maxCommandCount: 50)));
$loop = 'while :; do :; done';
$hidden = [
    "$loop || true", "($loop); echo after", "x=\$($loop)", "eval '$loop'", "bash -c '$loop'", "$loop &",
    "echo '$loop' >s; . ./s", "trap '$loop' EXIT", "trap 'echo after' EXIT; $loop", "timeout 1000 sh -c '$loop'", "$loop | cat",
    'seq 100 | xargs -n1 true', 'touch {1..60}; find . -exec true \;', 'awk "BEGIN { while (1) system(\":\") }"',
    "f() { local v=1; exec 5>g; $loop; }; f <<<input >out",
];
foreach ($hidden as $script) {
    $stop = throws(ExecutionLimitException::class, 'Command count', fn () => $bash->exec("echo note >&2; $script"));
    same([$stop?->stdout, $stop?->stderr], ['', "note\n"]);
    runs($bash, 'cat; echo "[$v]"; echo 2>/dev/null >&5', "[]\n", '', 1);
}
same($bash->exec('for i in {1..60}; do :; done', new ExecOptions(limits: new Limits()))->exitCode, 0);
echo "done\n";
?>
--EXPECT--
done
