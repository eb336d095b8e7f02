--TEST--
PHP-10: memory and descriptors stay flat over many runs
--FILE--
<?php
use BashBox\BashOptions;
use BashBox\Exceptions\ExecutionLimitException;
use BashBox\Filesystem\OverlayFs;
use BashBox\Limits;

require __DIR__ . '/../helpers.inc';

$options = new BashOptions(
    fs: new OverlayFs(realDirectory(['d/f' => "text\n"])),
    cwd: '/d',
    limits: new Limits(maxLoopIterations: 3),
);
$measure = function (int $runs) use ($options): array {
    for ($i = 0; $i < $runs; $i++) {
        $bash = bashWith(['up' => fn ($args, $ctx) => strtoupper($ctx->stdin . ($ctx->exec)('echo x')->stdout)], $options);
        runs($bash, 'cat f | up', "TEXT\nX\n");
        throws(ExecutionLimitException::class, 'Loop', fn () => $bash->exec('exec 3<f; yes | while up <f; do :; done'));
    }
    return [memory_get_usage(), count(scandir('/dev/fd'))];
};
[$memory, $descriptors] = $measure(10);
[$laterMemory, $laterDescriptors] = $measure(2000);
same([$laterMemory - $memory < 2000, $laterDescriptors], [true, $descriptors]);
echo "done\n";
?>
--EXPECT--
done
