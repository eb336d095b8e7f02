--TEST--
PHP-02: an asynchronous signal handler runs during a script, and may end it
--SKIPIF--
<?php if (!function_exists('pcntl_alarm')) echo 'skip needs pcntl'; ?>
--FILE--
<?php
use BashBox\Bash;

require __DIR__ . '/../helpers.inc';

pcntl_async_signals(true);
pcntl_signal(SIGALRM, fn () => throw new DomainException('alarm'));
pcntl_alarm(1);
$bash = new Bash();
throws(DomainException::class, 'alarm', fn () => $bash->exec('yes >/dev/null'));
runs($bash, 'echo next', "next\n");
echo "done\n";
?>
--EXPECT--
done
