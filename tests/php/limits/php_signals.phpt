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

// A zone lookup calls into PHP, which then serves the signal by itself.
pcntl_alarm(1);
$script = 'export TZ=Europe/Paris; while ((SECONDS < 5)); do printf -v x "%(%H)T" $((i += 99999)); done; : >/late';
$roomy = new BashBox\ExecOptions(limits: new BashBox\Limits(maxCommandCount: PHP_INT_MAX, maxLoopIterations: PHP_INT_MAX));
throws(DomainException::class, 'alarm', fn () => $bash->exec($script, $roomy));
same($bash->getFilesystem()->exists('/late'), false);

// The handler may look up another zone meanwhile.
pcntl_signal(SIGALRM, fn () => $bash->writeFile('/served', (new Bash())->exec('TZ=Asia/Tokyo date')->stdout));
pcntl_alarm(1);
$script = 'export TZ=Europe/Paris
    until [[ -e /served ]]; do printf -v x "%(%Z)T" $((i = (i + 99999) % 9999999)); [[ $x == CET ]] || echo $x; done';
same($bash->exec($script, $roomy)->stdout, '');
echo "done\n";
?>
--EXPECT--
done
