<?php
// The line filters must agree with plain models, wherever the blocks of their input happen to end.

declare(strict_types=1);

use BashBox\Bash;
use BashBox\BashOptions;

require __DIR__ . '/../support/property.php';

const ROUNDS = 24;

function randomLine(int $longest): string
{
    $parts = ['a', 'b', 'word', ' ', ' ', ',', ',', 'é', 'д', '語', '😀'];
    return implode('', array_map(fn (): string => $parts[array_rand($parts)], range(0, mt_rand(0, $longest))));
}

function countRuns(array $lines): Generator
{
    for ($start = 0, $i = 1; $i <= count($lines); $i++) {
        if (($lines[$i] ?? null) !== $lines[$start]) {
            yield sprintf('%7d %s', $i - $start, $lines[$start]);
            $start = $i;
        }
    }
}

function sorted(array $lines): array
{
    sort($lines, SORT_STRING);
    return $lines;
}

function withLinesBefore(array $lines, string $word, int $before): Generator
{
    foreach ($lines as $i => $line) {
        if (str_contains(implode('', array_slice($lines, $i, $before + 1)), $word)) {
            yield ($i + 1) . (str_contains($line, $word) ? ':' : '-') . $line;
        }
    }
}

/** @return array<string, string> what each command must print */
function models(array $lines, int $n): array
{
    $text = text($lines);
    $each = fn (Closure $change): string => text(array_map($change, $lines, range(1, count($lines))));
    $fields = fn (string $line): array => explode(',', $line);
    return [
        'cat -n' => $each(fn ($line, $number) => sprintf("%6d\t%s", $number, $line)),
        "nl -ba -v 99999900 -w $n" => $each(fn ($line, $number) => sprintf("%{$n}d\t%s", $number + 99999899, $line)),
        "head -n -$n" => text(array_slice($lines, 0, -$n)),
        "tail -n $n" => text(array_slice($lines, -$n)),
        "tail -n +$n" => text(array_slice($lines, $n - 1)),
        'tac' => text(array_reverse($lines)),
        'rev' => $each(fn ($line) => implode('', array_reverse(preg_split('//u', $line)))),
        'uniq -c' => text(countRuns($lines)),
        "cut -c $n-" => $each(fn ($line) => substr($line, $n - 1)),
        "cut -d, -f 1,$n-" => $each(fn ($line) => implode(',', [$fields($line)[0], ...array_slice($fields($line), $n - 1)])),
        'paste -sd:' => implode(':', $lines) . "\n",
        'paste - -' => text(array_map(fn ($pair) => "$pair[0]\t" . ($pair[1] ?? ''), array_chunk($lines, 2))),
        "fold -bw $n" => $each(fn ($line) => implode("\n", str_split($line, $n))),
        'tr -d a,' => str_replace(['a', ','], '', $text),
        "tr -s ', ' _" => preg_replace('/[, ]+/', '_', $text),
        'wc -w' => preg_match_all('/[^ \r\n]+/', $text) . "\n",
        'wc -m' => preg_match_all('/./su', $text) . "\n",
        'sort' => text(sorted($lines)),
        'sort | sort -mu - /dev/null' => text(array_unique(sorted($lines))),
        'sort | comm -12 - <(sort f)' => text(sorted($lines)),
        "grep -n -B $n 😀 | grep -vxe --" => text(withLinesBefore($lines, '😀', $n)),
        'cmp - f && echo same' => "same\n",
        'iconv -t UTF-16 | iconv -f UTF-16' => $text,
    ];
}

mt_srand(1);
for ($round = 0; $round < ROUNDS; $round++) {
    $longest = [2, 12, 60, 900][$round % 4];
    $lines = [];
    for ($count = mt_rand(1, intdiv(40000, $longest + 6)); count($lines) < $count;) {
        array_push($lines, ...array_fill(0, max(1, mt_rand(-3, 3)), mt_rand(0, 9) ? randomLine($longest) : ''));
    }
    if ($round % 8 === 7) { // lines that are longer than a block
        array_splice($lines, mt_rand(0, count($lines)), 0, array_fill(0, 2, str_repeat(randomLine(60) . "語\r", 1500) . str_repeat('é', 33000)));
    }
    $bash = new Bash(new BashOptions(initialFiles: ['/home/user/f' => text($lines)]));
    foreach (models($lines, mt_rand(2, 12)) as $command => $expected) {
        foreach (["< f $command", 'dd if=f status=none bs=' . mt_rand(2000, 9000) . " | $command"] as $script) {
            expectOutput($bash, $script, $expected);
        }
    }
}
