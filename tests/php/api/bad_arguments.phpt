--TEST--
Wrong types and negative limits throw
--FILE--
<?php
use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\ExecOptions;
use BashBox\Filesystem\DiskQuota;
use BashBox\Filesystem\InMemoryFs;
use BashBox\Limits;

require __DIR__ . '/../helpers.inc';

throws(ValueError::class, '($maxTokens) must be greater than or equal to 0', fn () => new Limits(maxTokens: -1));
throws(TypeError::class, 'must be of type int', fn () => new Limits('many'));
throws(ArgumentCountError::class, 'at most 20', fn () => new Limits(...range(0, 20)));
throws(ValueError::class, '($maxFiles)', fn () => new DiskQuota(1, -1));
throws(TypeError::class, '$env must be of type string, int given', fn () => new BashOptions(env: ['A' => 1]));
throws(TypeError::class, '$env', fn () => new ExecOptions(env: ['A' => null]));
throws(TypeError::class, '$initialFiles', fn () => new BashOptions(initialFiles: ['/a' => []]));
throws(TypeError::class, '$initialFiles', fn () => new InMemoryFs(['/a' => 1.5]));
throws(TypeError::class, '($network)', fn () => new BashOptions(network: new stdClass()));
throws(Error::class, 'readonly', function () {
    $limits = new Limits();
    $limits->maxTokens = 1;
});
$small = new BashOptions(limits: new Limits(maxFilesystemBytes: 100), initialFiles: ['/f' => str_repeat('x', 100)]);
throws(RuntimeException::class, "ENOSPC: no space left on device, write '/f'", fn () => new Bash($small));
echo "done\n";
?>
--EXPECT--
done
