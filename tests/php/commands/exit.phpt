--TEST--
PHP-03: exit in a nested command ends the PHP script
--FILE--
<?php
require __DIR__ . '/../helpers.inc';

$bash = bashWith(['run' => fn ($args, $ctx) => ($ctx->exec)($args[0]), 'quit' => fn () => exit("exit\n")]);
register_shutdown_function(fn () => print $bash->exec('echo shutdown')->stdout);
$bash->exec('yes | run "quit || true" | cat');
echo "not reached\n";
?>
--EXPECT--
exit
shutdown
