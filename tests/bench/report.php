<?php
// The benchmark's tables, in Markdown, and its chart.

declare(strict_types=1);

function rounded(float $number): string
{
    return number_format($number, $number < 0.995 ? 2 : ($number < 9.95 ? 1 : 0));
}

function duration(float $seconds): string
{
    return match (true) {
        $seconds < 1e-6 => rounded($seconds * 1e9) . ' ns',
        $seconds < 1e-3 => rounded($seconds * 1e6) . ' µs',
        default => rounded($seconds * 1e3) . ' ms',
    };
}

/**
 * @param list<string> $titles
 * @param iterable<list<string|int>> $rows
 */
function table(array $titles, iterable $rows): string
{
    $rows = [$titles, array_fill(0, count($titles), '---'), ...$rows];
    return implode(array_map(fn (array $cells): string => '| ' . implode(' | ', $cells) . " |\n", $rows));
}

function megabytes(Measurement $measurement): string
{
    return number_format($measurement->kilobytes / 1024, 1) . ' MB';
}

const RESULT_TITLES = [
    'Workload', 'Ratio', 'BashBox', 'Fastest rival', 'Memory', "bash's memory", 'On 10x the input', 'Limits raised',
];

/** @return list<string> */
function resultRow(Result $result): array
{
    return [
        $result->workload->title(),
        $result->isCorrect() ? rounded($result->ratio()) . 'x' : 'WRONG',
        duration($result->ours->seconds),
        "$result->rival " . duration($result->rivals[$result->rival]->seconds),
        megabytes($result->ours),
        megabytes($result->rivals['bash']),
        $result->larger ? rounded($result->growth()) . 'x, ' . megabytes($result->larger) : '',
        $result->ours->note,
    ];
}

/** @param array<string, Group> $groups */
function summaryTable(array $groups): string
{
    $row = fn (string $name, Group $group): array => [
        $name,
        count($group->results),
        rounded($group->ratio()) . 'x',
        rounded($group->ratio('bash')) . 'x',
        rounded($group->results[0]->ratio()) . "x ({$group->results[0]->workload->name})",
        count(array_filter($group->results, fn (Result $result): bool => $result->ratio() < 1)),
    ];
    $titles = ['Group', 'Workloads', 'Against the fastest rival', 'Against bash', 'Lowest', 'Losses'];
    return table($titles, array_map($row, array_keys($groups), $groups));
}

/** @param list<Result> $results */
function growthText(array $results): string
{
    $results = array_values(array_filter($results, fn (Result $result): bool => $result->larger !== null));
    usort($results, fn (Result $a, Result $b): int => $b->growth() <=> $a->growth());
    $describe = fn (Result $result): string => rounded($result->growth()) . "x ({$result->workload->title()})";
    return $results === [] ? '' : wordwrap(sprintf(
        "On ten times the input, the median of %d workloads takes %sx as long. The most are %s.\n",
        count($results),
        rounded($results[intdiv(count($results), 2)]->growth()),
        implode(', ', array_map($describe, array_slice($results, 0, 3))),
    ), 120);
}

function floorsTable(Stopwatch $stopwatch): string
{
    $idle = number_format(bytesPerIdleBash() / 1024, 1);
    $rows = [];
    foreach (floors() as $job => [$action, $floorName, $floor]) {
        [$ours, $least] = [$stopwatch->best($action), $stopwatch->best($floor)];
        $rows[] = [$job, duration($ours), $floorName, duration($least), rounded($ours / $least) . 'x'];
    }
    return table(['Job', 'BashBox', 'Floor', 'Its time', 'Times the floor'], $rows)
        . "\nAn idle `Bash` that has run a script holds $idle KB, as the mean of 10,000.\n";
}

/** @param list<string> $rivalVersions */
function machineText(array $rivalVersions): string
{
    preg_match_all('/^model name\s*: (.*)/m', file_get_contents('/proc/cpuinfo'), $processors);
    return wordwrap(sprintf(
        "Measured on %s with %d cores of %s, PHP %s and gcc %s. The rivals: %s.\n",
        parse_ini_file('/etc/os-release')['PRETTY_NAME'],
        shell_exec('nproc'),
        $processors[1][0] ?? php_uname('m'),
        PHP_VERSION,
        trim(shell_exec('gcc -dumpfullversion')),
        implode(', ', $rivalVersions),
    ), 120);
}

/**
 * A row for each group, with a dot for each workload on a logarithmic scale.
 *
 * @param array<string, Group> $groups
 */
function chart(array $groups): string
{
    [$left, $right, $top, $rowHeight, $lowest, $highest] = [100, 720, 60, 38, 0.25, 2000];
    $bottom = $top + $rowHeight * count($groups);
    $x = fn (float $ratio): float => round(
        $left + ($right - $left) * log(min(max($ratio, $lowest), $highest) / $lowest, $highest / $lowest),
    );
    $shapes = [
        '<rect width="100%" height="100%" fill="#fff"/>',
        '<text x="16" y="24" font-weight="bold" font-size="15">How many times as fast as the fastest rival</text>',
        '<text x="16" y="44" fill="#666">A dot is a workload. The bar and the figure are the geometric mean.</text>',
    ];
    foreach ([0.3, 1, 3, 10, 30, 100, 300, 1000] as $mark) {
        [$at, $colour] = [$x($mark), $mark === 1 ? '#222' : '#ddd'];
        $shapes[] = sprintf('<path d="M%d %dV%d" stroke="%s"/>', $at, $top, $bottom, $colour);
        $shapes[] = sprintf('<text x="%d" y="%d" text-anchor="middle">%sx</text>', $at, $bottom + 18, $mark);
    }
    foreach (array_keys($groups) as $row => $name) {
        [$group, $y] = [$groups[$name], $top + $rowHeight * ($row + 0.5)];
        $shapes[] = sprintf('<text x="16" y="%d">%s</text>', $y + 4, $name);
        foreach ($group->results as $index => $result) {
            $shapes[] = sprintf(
                '<circle cx="%d" cy="%d" r="3" fill="%s" opacity=".6"><title>%s</title></circle>',
                $x($result->ratio()),
                $y + $index * 7 % 19 - 9,
                $result->ratio() < 1 ? '#d1452e' : '#2b6cb0',
                $result->workload->name,
            );
        }
        $shapes[] = sprintf('<path d="M%d %dv28" stroke="#222" stroke-width="3"/>', $x($group->ratio()), $y - 14);
        $mean = rounded($group->ratio());
        $shapes[] = sprintf('<text x="784" y="%d" text-anchor="end" font-weight="bold">%sx</text>', $y + 4, $mean);
    }
    $size = sprintf('width="800" height="%d"', $bottom + 30);
    return "<svg xmlns=\"http://www.w3.org/2000/svg\" $size font-family=\"sans-serif\" font-size=\"13\">\n"
        . implode("\n", $shapes) . "\n</svg>\n";
}

/** @param array<string, string> $sections each replaces what stands between <!-- NAME --> and <!-- end --> */
function fillPage(string $path, array $sections): void
{
    $fill = fn (array $match): string => "<!-- $match[1] -->\n{$sections[$match[1]]}<!-- end -->";
    $page = preg_replace_callback('/<!-- (\w+) -->.*?<!-- end -->/s', $fill, file_get_contents($path));
    file_put_contents($path, $page);
}
