--TEST--
PHP-08: what a command returns answers to the limits
--FILE--
<?php
use BashBox\BashOptions;
use BashBox\Exceptions\ExecutionLimitException;
use BashBox\ExecResult;
use BashBox\Limits;

require __DIR__ . '/../helpers.inc';

$bash = bashWith(
    ['big' => fn () => str_repeat('x', 1000), 'status' => fn ($args) => new ExecResult(exitCode: (int) $args[0])],
    new BashOptions(limits: new Limits(maxOutputSize: 100, maxFilesystemBytes: 500)),
);
same(strlen(throws(ExecutionLimitException::class, 'Output size', fn () => $bash->exec('big'))->stdout), 100);
runs($bash, 'big | wc -c; big >f', "1000\n", "big: write error: No space left on device\n", 1);
runs($bash, 'status 256 || echo failed; status -1 || echo failed', "failed\nfailed\n");
echo "done\n";
?>
--EXPECT--
done
