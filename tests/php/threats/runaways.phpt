--TEST--
Every script of runaways.txt ends, and the instance runs the next one
--FILE--
<?php
use BashBox\Exceptions\ExecutionLimitException;
use BashBox\{ExecOptions, Limits};

require __DIR__ . '/../helpers.inc';
require __DIR__ . '/runaways.inc';

$lifted = array_fill_keys(['maxCallDepth', 'maxSubstitutionDepth', 'maxAstDepth', 'maxCommandCount', 'maxInputSize', 'maxTokens'], PHP_INT_MAX);
$stops = [];
foreach (runaways() as $place => $script) {
    $id = strtok($place, ',');
    // Depth is left to the stack guard alone, and gets the time to reach it.
    $limits = str_starts_with($id, 'STK') ? ['maxExecutionTimeMs' => 300] + $lifted : ['maxExecutionTimeMs' => 20];
    $bash = bashForRunaways(100_000);
    try {
        $bash->exec(withPrelude($script), new ExecOptions(limits: new Limits(...$limits, maxMemoryBytes: 64 << 20)));
        $stops[$id] ??= 0;
    } catch (ExecutionLimitException) {
        $stops[$id] = 1;
    }
    runs($bash, 'echo next', "next\n");
}
same(array_keys($stops, 0), []);
echo "done\n";
?>
--EXPECT--
done
