<?php
// sort must order random lines, by random keys, as a plain comparison does.

declare(strict_types=1);

use BashBox\Bash;
use BashBox\BashOptions;

require __DIR__ . '/../support/property.php';

const ROUNDS = 75;

function digits(int $most): string
{
    return implode('', array_map(fn (): int => pick([0, 0, 1, 9]), range(0, mt_rand(0, $most))));
}

function field(): string
{
    return match (mt_rand(0, 3)) {
        0 => pick(['', '-']) . digits(pick([2, 16])) . pick(['', '.' . digits(6)]),
        1 => (string) mt_rand(0, 99999),
        2 => pick(['', 'a', 'A', 'b', "\0", "\xff", 'a_', ' 7']),
        3 => str_repeat(pick(['Prefix-', 'prefix-']), pick([1, 2, 30])) . pick(['', 'x', 'Y']),
    };
}

function compareNumbers(string $a, string $b): int
{
    $parts = array_map(function (string $text): array {
        preg_match('/^ *(-?)0*(\d*)(?:\.(\d*))?/', $text, $match);
        $fraction = rtrim($match[3] ?? '', '0');
        return [$match[2] . $fraction === '' ? 0 : ($match[1] === '-' ? -1 : 1), $match[2], $fraction];
    }, [$a, $b]);
    [[$sign, $whole, $fraction], [$otherSign, $otherWhole, $otherFraction]] = $parts;
    return $sign <=> $otherSign
        ?: $sign * (strlen($whole) <=> strlen($otherWhole) ?: strcmp("$whole.$fraction", "$otherWhole.$otherFraction"));
}

/** A key is its first field, how many it has, and its letters. */
function compareByKeys(array $keys, string $a, string $b): int
{
    foreach ($keys as [$first, $count, $letters]) {
        [$x, $y] = array_map(fn ($line) => implode(',', array_slice(explode(',', $line), $first - 1, $count)), [$a, $b]);
        $order = match ($letters[0] ?? '') {
            'n' => compareNumbers($x, $y),
            'f' => strcmp(strtoupper($x), strtoupper($y)),
            'd' => strcmp(...preg_replace('/[^A-Za-z0-9 ]/', '', [$x, $y])),
            default => strcmp($x, $y),
        };
        if ($order !== 0) {
            return str_ends_with($letters, 'r') ? -$order : $order;
        }
    }
    return 0;
}

mt_srand(1);
for ($round = 0; $round < ROUNDS; $round++) {
    $size = $round % 25 === 0 ? 4000 : pick([3, 30, 200]);
    $pool = array_map(fn (): string => field() . ',' . field() . pick(['', ',' . field()]), range(0, $size * pick([1, 9])));
    $lines = array_map(fn (): string => pick($pool), range(0, $size));
    $keys = array_map(fn (): array => [mt_rand(1, 3), mt_rand(1, 2), pick(['', 'n', 'n', 'f', 'd']) . pick(['', 'r'])], range(0, mt_rand(0, 2)));
    $mode = pick(['', '-s', '-u']);
    $options = "-t, $mode " . implode(' ', array_map(fn ($key) => "-k$key[0]," . ($key[0] + $key[1] - 1) . $key[2], $keys));

    $sorted = $lines;
    usort($sorted, fn ($a, $b): int => compareByKeys($keys, $a, $b) ?: ($mode === '' ? strcmp($a, $b) : 0));
    $expected = '';
    foreach ($sorted as $i => $line) {
        $expected .= $mode === '-u' && $i > 0 && compareByKeys($keys, $sorted[$i - 1], $line) === 0 ? '' : "$line\n";
    }

    $split = mt_rand(1, $size);
    $files = ['/home/user/a' => implode("\n", array_slice($lines, 0, $split)), '/home/user/b' => implode("\n", array_slice($lines, $split))];
    $bash = new Bash(new BashOptions(initialFiles: $files));
    $scripts = [
        "sort $options a b",
        "{ cat a; echo; cat b; } | sort $options",
        "sort -m $options <(sort $options a) <(sort $options b) | tee c; sort -c $options c",
    ];
    foreach ($scripts as $script) {
        expectOutput($bash, "$script && echo sorted", "{$expected}sorted\n");
    }
}
