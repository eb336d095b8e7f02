--TEST--
PHP-02: a fatal error in a nested command unwinds the run first
--ENV--
USE_TRACKED_ALLOC=1
--FILE--
<?php
use BashBox\Exceptions\BashException;

require __DIR__ . '/../helpers.inc';

$bash = bashWith([
    'run' => function ($args, $ctx) use (&$kept) {
        $kept = $ctx;
        return ($ctx->exec)($args[0]);
    },
    'fatal' => fn () => eval('function same() {}'),
]);
register_shutdown_function(function () use ($bash, &$kept): void {
    throws(BashException::class, 'has returned', fn () => ($kept->exec)('true'));
    echo $bash->exec('run "echo shutdown"')->stdout;
});
$bash->exec('yes | run "seq 9 | fatal" | cat');
echo "not reached\n";
?>
--EXPECTF--
Fatal error: Cannot redeclare %A
shutdown
