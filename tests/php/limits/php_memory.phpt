--TEST--
PHP-01: a result that does not fit in memory_limit is an exception
--INI--
memory_limit=16M
--SKIPIF--
<?php if (getenv('USE_ZEND_ALLOC') === '0') echo 'skip memory_limit needs the Zend allocator'; ?>
--FILE--
<?php
use BashBox\BashOptions;
use BashBox\Exceptions\ExecutionLimitException;
use BashBox\Limits;

require __DIR__ . '/../helpers.inc';

$limits = new Limits(maxOutputSize: 1 << 30, maxStringLength: 1 << 30);
$bash = bashWith([
    'count' => fn ($args, $ctx) => strlen($ctx->stdin),
    'nested' => fn ($args, $ctx) => ($ctx->exec)($args[0]),
], new BashOptions(limits: $limits));
$big = 'printf %30000000s';
$scripts = [$big, "$big >&2", "x=\$($big)", "$big | count", "count \"\$($big)\"", "nested '$big'"];
$scripts[] = 'for i in {1..3000}; do printf -v v$i %9000s; done';
foreach ($scripts as $script) {
    same(throws(ExecutionLimitException::class, 'memory_limit', fn () => $bash->exec($script))?->limit, 'maxMemoryBytes');
}
runs($bash, "$big >f; wc -c <f", "30000000\n");
throws(RuntimeException::class, 'EFBIG', fn () => $bash->readFile('/home/user/f'));
echo "done\n";
?>
--EXPECT--
done
