--TEST--
PHP-04, PHP-05, PHP-06: a command that reenters, frees or outlives its caller
--FILE--
<?php
use BashBox\Bash;
use BashBox\Exceptions\BashException;
use BashBox\Exceptions\ExecutionLimitException;

require __DIR__ . '/../helpers.inc';

$bash = bashWith([
    'again' => function () use (&$bash) {
        return $bash->exec('echo')->stdout;
    },
    'other' => fn () => (new Bash())->exec('seq 3 | tac')->stdout,
    'recurse' => fn ($args, $ctx) => ($ctx->exec)('recurse'),
    'keep' => function ($args, $ctx) use (&$kept) {
        $kept = $ctx;
        return ($ctx->exec)($args[0] ?? '');
    },
    'borrow' => function () use (&$kept) {
        return ($kept->exec)('true');
    },
    'swap' => function ($args, $ctx) {
        $ctx->registry->register(command('swap', fn () => "new\n"));
        return "old\n";
    },
    'remove' => fn ($args, $ctx) => $ctx->fs->rm('/home', ['recursive' => true]),
    'free' => function () use (&$bash) {
        $bash = null;
        gc_collect_cycles();
    },
]);
throws(BashException::class, 'already running', fn () => $bash->exec('again'));
runs($bash, 'echo a | other | cat', "3\n2\n1\n");
throws(ExecutionLimitException::class, 'Substitution depth', fn () => $bash->exec('recurse'));
throws(BashException::class, 'commands that it runs', fn () => $bash->exec('keep borrow'));
throws(BashException::class, 'has returned', fn () => $bash->exec('keep; borrow'));
throws(BashException::class, 'has returned', fn () => $kept->stdin);
runs($bash, 'for i in 1 2; do swap; done', "old\nnew\n");
runs($bash, 'seq 2 >f; { read -r a; remove; cat; } <f; test -e /home', "2\n", '', 1);
same($bash->exec('free; echo a | swap')->stdout, "new\n");
same([$bash, $kept->fs->exists('/tmp'), $kept->registry->get('swap')->getName()], [null, true, 'swap']);
echo "done\n";
?>
--EXPECT--
done
