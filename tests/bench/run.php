<?php
// Times BashBox beside its rivals: php run.php --extension FILE --scratch FOLDER [--bashkit FOLDER] [OPTION...] [REGEX]
//
// ./dev help describes the options, and docs/performance.md the method.

declare(strict_types=1);

foreach (['floors', 'inputs', 'Job', 'memory', 'report', 'Result', 'Rivals', 'Stopwatch', 'Workload'] as $part) {
    require __DIR__ . "/$part.php";
}

const SECONDS_PER_MEASUREMENT = 0.06;
const SECONDS_PER_SMALL_MEASUREMENT = 0.015;
const PATIENCE_SECONDS = 120;
const DOCS = __DIR__ . '/../../docs';

/** A child writes each input: a larger process would take longer to start the rivals. */
function prepareInputs(string $scratch, Workload $workload, float $scale): string
{
    is_dir($folder = "$scratch/inputs-$scale") || mkdir($folder);
    foreach ($workload->inputs as $input) {
        if (file_exists("$folder/$input")) {
            continue;
        }
        if (pcntl_fork() === 0) {
            writeInput($folder, $input, $scale);
            exit(0);
        }
        pcntl_wait($status);
    }
    return $folder;
}

$options = getopt('', ['extension:', 'bashkit:', 'scratch:', 'cpu', 'growth', 'scale:', 'write'], $firstOperand);
$filter = $argv[$firstOperand] ?? '';
if (isset($options['write']) && ($filter !== '' || isset($options['cpu']) || isset($options['scale']))) {
    fwrite(STDERR, "--write takes a whole run, by the wall clock and at scale 1\n");
    exit(2);
}

// PHP ignores SIGPIPE, and its children would inherit that.
pcntl_signal(SIGPIPE, SIG_DFL);

$rivals = new Rivals($options['scratch'], $options['bashkit'] ?? null);
$bashbox = [PHP_BINARY, '-n', '-dmemory_limit=-1', "-dextension={$options['extension']}", __DIR__ . '/measure.php'];
$line = fn (array $cells) => vprintf("%-34s %7s %9s %16s %9s %14s %17s  %s\n", $cells);
$line(RESULT_TITLES);
$measuresGrowth = isset($options['growth']) || isset($options['write']);
$results = [];
foreach (Workload::all(array_keys(inputGenerators())) as $workload) {
    if (preg_match("~$filter~", $workload->title())) {
        $isSmall = $workload->group === 'small';
        $scale = $isSmall ? Workload::SMALL : (float) ($options['scale'] ?? 1);
        $seconds = $isSmall ? SECONDS_PER_SMALL_MEASUREMENT : SECONDS_PER_MEASUREMENT;
        $jobAt = fn (float $scale): Job => new Job(
            $workload,
            prepareInputs($options['scratch'], $workload, $scale),
            $scale,
            new Stopwatch(isset($options['cpu']), $seconds),
        );
        $job = $jobAt($scale);
        $measured = [$job->handTo($bashbox, PATIENCE_SECONDS), $rivals->measure($job)];
        if ($measuresGrowth && !$isSmall && $workload->inputs !== []) {
            $job = $jobAt(10 * $scale);
            array_push($measured, $job->handTo($bashbox, PATIENCE_SECONDS), $rivals->digest($job));
        }
        $results[] = $result = new Result($workload, ...$measured);
        $line(resultRow($result));
    }
}

$groups = Group::of($results);
$wrong = array_filter($results, fn (Result $result): bool => !$result->isCorrect());
$sections = [
    'summary' => summaryTable($groups),
    'growth' => growthText($results),
    'floors' => preg_match("~$filter~", 'floors') ? floorsTable(new Stopwatch(isset($options['cpu']), 0.2)) : '',
];
echo "\n", implode("\n", $sections), count($wrong), ' of ', count($results), " outputs differ from bash's\n";
if (isset($options['write']) && $wrong === []) {
    $rows = array_map(resultRow(...), array_merge(...array_column($groups, 'results')));
    fillPage(DOCS . '/performance.md', $sections + ['machine' => machineText($rivals->versions())]);
    fillPage(DOCS . '/performance-workloads.md', ['workloads' => table(RESULT_TITLES, $rows)]);
    file_put_contents(DOCS . '/performance.svg', chart($groups));
}
exit($wrong === [] ? 0 : 1);
