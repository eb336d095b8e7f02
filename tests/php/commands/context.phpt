--TEST--
CommandContext shows the caller's state, and exec runs in a subshell of it
--FILE--
<?php
use BashBox\BashOptions;
use BashBox\Commands\CommandContext;
use BashBox\Exceptions\ExecutionLimitException;
use BashBox\Limits;

require __DIR__ . '/../helpers.inc';

$limits = new Limits(maxCommandCount: 100);
$bash = bashWith([
    'keep' => function ($args, CommandContext $ctx) use (&$kept) {
        $kept = $ctx;
        return isset($ctx->stdin) ? $ctx->stdin . $ctx->stdin : 'unset';
    },
    'run' => fn ($args, $ctx) => ($ctx->exec)($args[0]),
    'twice' => fn ($args, $ctx) => (clone $ctx)->stdin . $ctx->stdin,
    'clean' => fn ($args, $ctx) => ($ctx->exec)('echo "$A$HOME$v"; cat', env: ['A' => 'a=b'], stdin: 'given'),
], new BashOptions(limits: $limits));

runs($bash, 'cd /tmp; umask 077; hidden=1; export A=1; B=2 keep <<<in', "in\nin\n");
same([$kept->cwd, $kept->umask, $kept->limits, $kept->fetch], ['/tmp', 0077, $limits, null]);
same([$kept->env['A'], $kept->env['B'], isset($kept->env['hidden'])], ['1', '2', false]);
same([$kept->fs, $kept->registry->has('keep')], [$bash->getFilesystem(), true]);
throws(Error::class, 'readonly', fn () => $kept->stdin = '');

runs($bash, 'v=1; f() { echo f$v; }; run "f; v=2; cd /; : >/made; exit 3"; echo $? $v $PWD /m*', "f1\n3 1 /home/user /made\n");
runs($bash, 'echo input | run cat; run ""; run "run \"echo deep >&2\""', '', "deep\n");
runs($bash, 'set -e; run "false; echo on; sleep 1 && echo job &"', "on\njob\n");
runs($bash, 'echo in | twice', "in\nin\n");
runs($bash, 'v=1; clean', "a=b\ngiven");
runs($bash, 'run fi', '', "bash: syntax error near unexpected token `fi'\n", 2);
runs($bash, 'run "sleep 2; echo a" | keep | keep', "a\na\na\na\n");
runs($bash, 'timeout 1 run "sleep 5"; echo $?', "124\n");

$stop = throws(ExecutionLimitException::class, 'Command count', fn () => $bash->exec('echo a; run "while :; do :; done"'));
same($stop->stdout, "a\n");
echo "done\n";
?>
--EXPECT--
done
