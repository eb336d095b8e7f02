--TEST--
A PHP command works wherever a bundled one does
--FILE--
<?php
use BashBox\Bash;
use BashBox\ExecResult;

require __DIR__ . '/../helpers.inc';

$bash = bashWith([
    'args' => fn ($args) => json_encode($args) . "\n",
    'up' => fn ($args, $ctx) => strtoupper($ctx->stdin),
    'both' => fn ($args) => new ExecResult("out\n", "err\n", (int) $args[0]),
    'many' => fn () => str_repeat("line\n", 100000),
    'ls' => fn () => "replaced\n",
    'echo' => fn ($args) => '<' . implode(',', $args) . ">\n",
]);
runs($bash, 'args "a b" "" {1,2}; args', "[\"a b\",\"\",\"1\",\"2\"]\n[]\n");
runs($bash, 'both 3 >o 2>e; args $? "$(cat o e)" "$(both 0 2>&1)"', "[\"3\",\"out\\nerr\",\"out\\nerr\"]\n");
runs($bash, 'many | up | up | cat | up | wc -c; many | head -1; up < <(args x)', "500000\nline\n[\"X\"]\n");
runs($bash, 'seq 3 | { args; up; }; yes | args', "[]\n1\n2\n3\n[]\n");
runs($bash, 'ls; echo a b; seq 2 | xargs args; env args e; args & wait', "replaced\n<a,b>\n[\"1\",\"2\"]\n[\"e\"]\n[]\n");
runs($bash, 'args() { pwd; }; args; command args; command -v up; /usr/bin/args', "/home/user\n[]\n/usr/bin/up\n[]\n");
runs(new Bash(), 'up', '', "bash: up: command not found\n", 127);
echo "done\n";
?>
--EXPECT--
done
