<?php
// Runs .cases files through the extension: php run-cases.php PATH...
//
// The cases run in a forked child. When it crashes or hangs, that case fails and a new child takes the rest.

declare(strict_types=1);

use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\Limits;

require __DIR__ . '/ScriptCase.php';

const SECONDS_PER_CASE = 60;
const DIFF_LINES = 40;

function difference(string $expected, string $actual): string
{
    $files = [tmpfile(), tmpfile()];
    fwrite($files[0], $expected);
    fwrite($files[1], $actual);
    $paths = array_map(fn ($file): string => escapeshellarg(stream_get_meta_data($file)['uri']), $files);
    return (string) shell_exec("diff -a -U2 $paths[0] $paths[1] | sed '1,3d; s/^/    /' | head -n " . DIFF_LINES);
}

/** Null when the case passes. */
function findFault(ScriptCase $case): ?string
{
    $limits = new Limits(maxCommandCount: 10_000_000, maxLoopIterations: 1_000_000);
    try {
        $expected = Outcome::parse($case->sections);
        $result = (new Bash(new BashOptions(limits: $limits)))->exec($case->script);
    } catch (Throwable $error) {
        return '    ' . ($case->sections === '' ? 'not recorded' : $error::class . ": {$error->getMessage()}") . "\n";
    }
    $actual = new Outcome($result->stdout, $result->stderr, $result->exitCode);
    return $actual->equals($expected) ? null : difference($expected->format(), $actual->format());
}

/**
 * @param list<ScriptCase> $cases
 * @return array{string, bool} a "+" or "-" for each case that finished, and whether the child ended well
 */
function runInChild(array $cases): array
{
    [$reader, $writer] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
    $child = pcntl_fork();
    if ($child === 0) {
        foreach ($cases as $case) {
            pcntl_alarm(SECONDS_PER_CASE);
            $fault = findFault($case);
            echo $fault === null ? '' : "FAIL $case->place: $case->title\n$fault";
            fwrite($writer, $fault === null ? '+' : '-');
        }
        exit(0);
    }
    fclose($writer);
    stream_set_timeout($reader, 2 * SECONDS_PER_CASE);
    $marks = (string) stream_get_contents($reader);
    pcntl_waitpid($child, $status);
    return [$marks, $status === 0];
}

$passed = $failed = 0;
$files = ScriptCase::findFiles(array_slice($argv, 1));
$cases = array_merge(...array_map(fn (string $file): array => ScriptCase::readFile($file)[1], $files));
while ($cases !== []) {
    [$marks, $endedWell] = runInChild($cases);
    $passed += substr_count($marks, '+');
    $failed += substr_count($marks, '-');
    $cases = array_slice($cases, strlen($marks));
    if (!$endedWell || $cases !== []) {
        $case = array_shift($cases);
        echo $case ? "CRASH $case->place: $case->title\n" : "CRASH at exit, after the last case\n";
        $failed++;
    }
}
echo "$passed passed, $failed failed\n";
exit($failed === 0 ? 0 : 1);
