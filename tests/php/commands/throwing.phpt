--TEST--
PHP-03: an exception leaves exec() as it is, and no more PHP is called
--FILE--
<?php
use BashBox\Exceptions\BashException;
use BashBox\Exceptions\ExecutionLimitException;

require __DIR__ . '/../helpers.inc';

$error = new DomainException('mine');
$calls = 0;
$bash = bashWith([
    'throw' => fn () => throw $error,
    'count' => function () use (&$calls) {
        $calls++;
    },
    'run' => fn ($args, $ctx) => ($ctx->exec)($args[0]),
    'catch' => function ($args, $ctx) {
        try {
            ($ctx->exec)($args[0]);
        } catch (Exception) {
        }
    },
]);
foreach (['throw; count', 'trap count EXIT; throw || count', 'throw | count', 'run "throw; count"', 'x=$(throw); count'] as $script) {
    same(throws(DomainException::class, 'mine', fn () => $bash->exec($script)), $error);
}
throws(BashException::class, 'nested command', fn () => $bash->exec('catch throw; count'));
throws(ExecutionLimitException::class, 'Command count', fn () => $bash->exec('catch "while :; do :; done"; count'));
same($calls, 0);
runs($bash, 'echo usable', "usable\n");
echo "done\n";
?>
--EXPECT--
done
