<?php
// Runs one script in a new sandbox and passes on its output and status: php run.php [SCRIPT]

declare(strict_types=1);

use BashBox\Bash;
use BashBox\Exceptions\ExecutionLimitException;

const DEMONSTRATION = <<<'BASH'
    set -x
    printf '%s\n' 'ERROR db' 'INFO web' 'ERROR cache' 'ERROR db' > app.log
    grep ERROR app.log | cut -d' ' -f2 | sort | uniq -c | sort -rn
    seq 999999999999 | grep 77 | head -2
    ls /
    BASH;

/** @param list<string> $arguments */
function chooseScript(array $arguments): string
{
    if ($arguments !== []) {
        return $arguments[0];
    }
    $piped = stream_isatty(STDIN) ? '' : (string) stream_get_contents(STDIN);
    return $piped === '' ? "exec 2>&1\n" . DEMONSTRATION : $piped;
}

try {
    $result = (new Bash())->exec(chooseScript(array_slice($argv, 1)));
    fwrite(STDOUT, $result->stdout);
    fwrite(STDERR, $result->stderr);
    exit($result->exitCode);
} catch (ExecutionLimitException $stop) {
    fwrite(STDOUT, $stop->stdout);
    fwrite(STDERR, "{$stop->stderr}bashbox: {$stop->getMessage()} [{$stop->limit}]\n");
    exit(125);
}
