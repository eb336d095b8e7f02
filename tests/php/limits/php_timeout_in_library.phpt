--TEST--
PHP-02: max_execution_time is answered inside PCRE2, before PHP kills the process
--INI--
max_execution_time=1
--ENV--
USE_TRACKED_ALLOC=1
--FILE--
<?php
$bash = new BashBox\Bash();
register_shutdown_function(function () use ($bash): void {
    echo $bash->exec('echo still usable')->stdout;
});
$bash->writeFile('/marks', 'a' . str_repeat("\u{301}", 200_000));
$bash->exec('grep -P "\X{2}" /marks');
echo "not reached\n";
?>
--EXPECTF--
Fatal error: Maximum execution time of 1 second exceeded in %s on line %d%A
still usable
