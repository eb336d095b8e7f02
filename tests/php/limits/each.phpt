--TEST--
Each limit can be reached, and passing it stops the run
--FILE--
<?php
use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\Exceptions\ExecutionLimitException;
use BashBox\Limits;

require __DIR__ . '/../helpers.inc';

// The setting, its value, a script that reaches it, one that passes it, and the message.
$rows = [
    ['maxCallDepth', 3, 'f() { (($1)) && f $(($1 - 1)); }; f 2', 'f() { (($1)) && f $(($1 - 1)); }; f 3', 'Call depth limit exceeded'],
    ['maxCommandCount', 4, ':; :; x=1', ':; :; :; x=1', 'Command count limit exceeded (4)'],
    ['maxLoopIterations', 3, 'for i in 1 2 3; do :; done', 'for i in 1 2 3 4; do :; done', 'Loop iteration limit exceeded'],
    ['maxGlobOperations', 4, 'touch a b c; : *', 'touch d; : *', 'Glob operation limit exceeded (4 directory entries)'],
    ['maxOutputSize', 10, 'echo a; echo b >&2', 'echo a; echo bb >&2', 'Output size limit exceeded (10 bytes)'],
    ['maxStringLength', 40, 'x=$(printf %40s)', 'x=$(printf %40s); x+=.', 'String length limit exceeded (40 bytes)'],
    ['maxSubstitutionDepth', 2, ': $(eval :)', ': $(eval ": \$(:)")', 'Substitution depth limit exceeded (2)'],
    ['maxBraceExpansionResults', 6, ': {a,b}{1..3}', ': {1..7}', 'Brace expansion limit exceeded (6 words)'],
    ['maxArrayElements', 5, 'a=(1 2 3 4 5)', 'a=(1 2 3 4 5); a+=(6)', 'Array or word list limit exceeded (5 elements)'],
    ['maxFileDescriptors', 8, ': 7>/dev/null', ': 8>/dev/null', 'File descriptor limit exceeded (8)'],
    ['maxSedIterations', 3, 'yes aaa | head | sed -n ":l;s/a//;tl"', 'sed -n ":l;s/a//;tl" <<<aaaa', 'sed: iteration limit exceeded'],
    ['maxSedIterations', 3, ':', 'sed -n ":l;bl" <<<a', 'sed: iteration limit exceeded'],
    ['maxInputSize', 40, 'eval "$(printf %40s)"', 'eval "$(printf %41s)"', 'Input size limit exceeded (40 bytes)'],
    ['maxTokens', 10, 'eval ": $(seq -s" " 9)"', 'eval ": $(seq -s" " 10)"', 'Token limit exceeded (10 tokens)'],
    ['maxAstDepth', 3, 'eval "{ { :; }; }"', 'eval "{ { { :; }; }; }"', 'Nesting depth limit exceeded (3)'],
    ['maxHereDocSize', 4, "x=abc; : <<E\n\$x\nE", "x=abcd; : <<E\n\$x\nE", 'Here-document size limit exceeded (4 bytes)'],
    ['maxPipelineDepth', 3, ': | : | :', ': | : | : | :', 'Pipeline limit exceeded (3 commands)'],
    ['maxExecutionTimeMs', 300, 'sleep 1000', 'yes >/dev/null', 'Execution time limit exceeded (300 ms)'],
    ['maxMemoryBytes', 2000000, 'seq 900000 | tail -1 >f', 'seq 900000 | tac | tac >f', 'Memory limit exceeded (2000000 bytes)'],
];
foreach ($rows as [$name, $value, $reaching, $passing, $message]) {
    $bash = new Bash(new BashOptions(limits: new Limits(...[$name => $value])));
    $bash->exec("echo first; $reaching");
    $stop = throws(ExecutionLimitException::class, $message, fn () => $bash->exec("echo first; $passing"));
    same([$stop?->getMessage(), $stop?->limit, substr($stop?->stdout ?? '', 0, 6)], [$message, $name, "first\n"]);
    runs($bash, 'echo next', "next\n");
}
echo "done\n";
?>
--EXPECT--
done
