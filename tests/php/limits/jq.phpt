--TEST--
TIME-02, MEM-05, STK-04, STK-05: runaway jq programs stop at a limit, and line-by-line work takes no more memory
--FILE--
<?php
use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\Exceptions\ExecutionLimitException;
use BashBox\Limits;

require __DIR__ . '/limits.inc';

$doubled = 'reduce range(60) as $i (0; [., .])';
$deep = 'reduce range(300000) as $i (0; [.])';
$programs = [
    'def f: f; try f' => 'Execution time',
    'repeat(empty)' => 'Execution time',
    'range(infinite) | empty' => 'Execution time',
    "($doubled) == ($doubled)" => 'Execution time',
    '.[500000000] = 1' => 'Memory limit',
    '"x" * 2e9' => 'Memory limit',
    'def f: 1 + f; f' => 'Stack depth',
    "($deep) < ($deep)" => 'Stack depth',
    "$deep | .. | empty" => 'Stack depth',
    str_repeat('[', 200000) => 'Stack depth',
];
eachStops($programs, interpreter: 'jq -nf');

// The way down may fit on the stack while the way back, through every level's sink, does not.
foreach (['(. - 1 | f) + 1', '{a: (. - 1 | f)} | .a', '(. - 1 | f)?', 'limit(5; . - 1 | f)'] as $step) {
    for ($depth = 1000; $depth < 40000; $depth = (int) ($depth * 1.2)) {
        try {
            runs(new Bash(), "jq -n 'def f: if . == 0 then 1, 2 else $step end; [$depth | f] | length'", "2\n");
        } catch (ExecutionLimitException $stop) {
            echo str_contains($stop->getMessage(), 'Stack depth') ? '' : $stop->getMessage();
            break;
        }
    }
}

$bash = new Bash(new BashOptions(limits: new Limits(maxMemoryBytes: 3000000)));
runs($bash, "jq -n 'def count(\$n; done): if \$n | done then \$n else count(\$n + 1; done) end; count(0; . == 300000)'", "300000\n");
$filter = '.a |= map(try (. + 1) catch length) | .b = (.s | gsub("(?<d>[0-9])"; .d) | @base64) | del(.s) | to_entries
    | sort_by(.key) | first(.[] as {$key} ?// $key | $key)';
runs($bash, "jq -nc 'range(50000) | {a: [., \"x\"], s: \"n\\(.)\"}' | jq '$filter' | uniq -c", "  50000 \"a\"\n");
echo "done\n";
?>
--EXPECT--
done
