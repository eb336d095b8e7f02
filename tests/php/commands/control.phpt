--TEST--
A command that throws one of the shell's own exceptions acts on the shell
--FILE--
<?php
use BashBox\Exceptions\AssignmentException;
use BashBox\Exceptions\BreakException;
use BashBox\Exceptions\ContinueException;
use BashBox\Exceptions\ErrexitException;
use BashBox\Exceptions\ExitException;
use BashBox\Exceptions\ExpansionException;
use BashBox\Exceptions\ReturnException;
use BashBox\Exceptions\UnboundVariableException;

require __DIR__ . '/../helpers.inc';

$bash = bashWith([
    'quit' => fn () => throw new ExitException(3),
    'errexit' => fn () => throw new ErrexitException(4),
    'leave' => fn () => throw new ReturnException(5),
    'stop' => fn () => throw new BreakException(2),
    'skip' => fn () => throw new ContinueException(),
    'unbound' => fn () => throw new UnboundVariableException('v'),
    'assign' => fn () => throw AssignmentException::readonly('v'),
    'expand' => fn ($args) => throw new ExpansionException('bash: bad substitution', $args !== []),
]);
runs($bash, 'trap "echo trap" EXIT; (quit; echo no); echo $?; quit; echo no', "3\ntrap\n", '', 3);
runs($bash, 'errexit; echo no', '', '', 4);
runs($bash, 'f() { leave; echo no; }; f; echo $?', "5\n");
runs($bash, 'for a in 1 2; do for b in 1 2; do echo $a$b; stop; done; done; for a in 1 2; do skip; echo no; done', "11\n");
runs($bash, "unbound\necho no", '', "bash: v: unbound variable\n", 127);
runs($bash, "assign; echo no\nexpand; echo no\necho \$?", "1\n", "bash: v: readonly variable\nbash: bad substitution\n");
runs($bash, "expand fatal\necho no", '', "bash: bad substitution\n", 127);
echo "done\n";
?>
--EXPECT--
done
