<?php
// Runs the request's script on an overlay, with commands that misbehave, and prints how that ended.

use BashBox\Exceptions\ExecutionLimitException;
use BashBox\Filesystem\OverlayFs;
use BashBox\{BashOptions, Limits};

if (!isset($_SERVER['SCRIPT'])) {
    preg_match('/RssAnon:\s*(\d+)/', file_get_contents('/proc/self/status'), $resident);
    exit(json_encode([getmypid(), count(scandir('/proc/self/fd')), count(file('/proc/self/maps')), (int) $resident[1]]));
}

require __DIR__ . '/../helpers.inc';

ini_set('html_errors', '0');
ini_set('memory_limit', '16M');
set_time_limit((int) $_SERVER['SECONDS']);
$limits = new Limits(maxCommandCount: 200, maxMemoryBytes: 8 << 20, maxExecutionTimeMs: (int) $_SERVER['DEADLINE']);
$bash = bashWith([
    'upper' => fn ($args, $ctx) => strtoupper($ctx->stdin),
    'nested' => fn ($args, $ctx) => ($ctx->exec)($args[0]),
    'throw' => fn () => throw new LogicException('thrown'),
    'quit' => fn () => exit('quit'),
    'hoard' => fn () => str_repeat('x', 32 << 20),
    'pause' => fn () => Fiber::suspend(),
], new BashOptions(fs: new OverlayFs($_SERVER['ROOT']), cwd: '/', env: ['ID' => $_SERVER['ID']], limits: $limits));
$run = fn () => print $bash->exec('cat mark 2>/dev/null; echo -n $mark; export mark=$ID; echo $ID >mark; exec 3<d/f;'
    . $_SERVER['SCRIPT'])->stdout;
try {
    str_contains($_SERVER['SCRIPT'], 'pause') ? ($fiber = new Fiber($run))->start() : $run();
    str_contains($_SERVER['SCRIPT'], '# then hoard') && print str_repeat($_SERVER['ID'], 32 << 20);
} catch (ExecutionLimitException $stop) {
    echo $stop->limit;
} catch (LogicException $thrown) {
    echo $thrown->getMessage();
}
