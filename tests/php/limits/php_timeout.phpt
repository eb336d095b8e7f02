--TEST--
PHP-02: max_execution_time ends a running script, and its files are closed
--INI--
max_execution_time=1
--ENV--
USE_TRACKED_ALLOC=1
--FILE--
<?php
use BashBox\Filesystem\OverlayFs;

require __DIR__ . '/../helpers.inc';

$bash = bashOn(new OverlayFs(realDirectory(['f' => 'text'])));
$bash->exec('cat f');
$descriptors = count(scandir('/dev/fd'));
register_shutdown_function(function () use ($bash, $descriptors): void {
    same(count(scandir('/dev/fd')), $descriptors);
    echo $bash->exec('echo still usable')->stdout;
});
$bash->exec('exec 3<f; yes | cat >/dev/null');
echo "not reached\n";
?>
--EXPECTF--
Fatal error: Maximum execution time of 1 second exceeded in %s on line %d%A
still usable
