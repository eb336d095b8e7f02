<?php
// The workloads' inputs, generated from a fixed seed. At scale 1 most hold 3 to 5 MB.

declare(strict_types=1);

use Random\Engine\Mt19937;
use Random\Randomizer;

/**
 * @template T
 * @param list<T> $items
 * @return T one of them, the earlier ones more often
 */
function skewed(array $items): mixed
{
    return $items[(int) ((count($items) + 1) ** (mt_rand() / (mt_getrandmax() + 1))) - 1];
}

/** @return list<string> */
function vocabulary(string $letters, int $size): array
{
    $alphabet = preg_split('//u', $letters, flags: PREG_SPLIT_NO_EMPTY);
    $word = fn (): string => implode(array_map(fn (): string => skewed($alphabet), range(1, mt_rand(2, 9))));
    return array_map($word, range(1, $size));
}

/** @param list<string> $words */
function sentence(array $words, int $length): string
{
    return ucfirst(implode(' ', array_map(fn () => skewed($words), range(1, $length)))) . skewed(['.', ',', '?']);
}

/** @param Closure(int): string $line */
function lines(float $count, Closure $line): string
{
    return implode("\n", array_map($line, range(1, max(2, (int) $count)))) . "\n";
}

/** @return list<string> */
function latinWords(): array
{
    return ['the', 'of', 'and', 'to', 'request', ...vocabulary('etaoinshrdlcumwfgypbvkjxqz', 20000)];
}

function serverLog(float $scale): string
{
    $words = latinWords();
    return lines(40000 * $scale, fn (int $i): string => sprintf(
        '%s %s %s host=10.0.%d.%d user=%s took=%dms path=/%s/%d %s',
        gmdate('Y-m-d\TH:i:s\Z', 1_700_000_000 + 3 * $i),
        skewed(['INFO', 'DEBUG', 'WARN', 'ERROR']),
        skewed(['web', 'queue', 'billing', 'auth', 'search', 'mail']),
        mt_rand(0, 7),
        mt_rand(1, 254),
        skewed($words),
        1.001 ** mt_rand(0, 8000),
        skewed(['items', 'users', 'carts', 'health']),
        mt_rand(1, 99999),
        sentence($words, mt_rand(1, 6)),
    ));
}

function trips(float $scale): string
{
    return lines(90000 * $scale, fn (int $i): string => sprintf(
        '%d,%s,%s,%d,%.2f,%s',
        $i,
        gmdate('Y-m-d', mt_rand(1_600_000_000, 1_700_000_000)),
        skewed(['Lagos', 'Lima', 'Oslo', 'Pune', 'Quito', 'Riga', 'Seoul', 'Tunis']),
        mt_rand(1, 400),
        mt_rand(100, 99999) / 100,
        skewed(['card', 'cash', 'voucher']),
    ));
}

/** @param list<string> $words */
function record(array $words, int $id): string
{
    return json_encode([
        'id' => $id,
        'state' => skewed(['open', 'closed', 'merged']),
        'title' => sentence($words, mt_rand(2, 7)),
        'author' => ['login' => skewed($words), 'bot' => mt_rand(0, 9) === 0],
        'labels' => array_map(fn (): string => skewed(['bug', 'docs', 'café', 'urgent']), range(0, mt_rand(0, 2))),
        'score' => mt_rand(0, 4000) / 4,
    ], JSON_UNESCAPED_UNICODE);
}

/** @param list<string> $words */
function sourceFile(array $words, int $functions): string
{
    return lines($functions, fn (int $i): string => sprintf(
        "// %s%s\nfunction %s_%d(\$%s)\n{\n\treturn %s(\$%5\$s) + %d;\n}\n",
        mt_rand(0, 30) ? '' : 'FIXME ',
        sentence($words, 6),
        skewed($words),
        $i,
        skewed($words),
        skewed($words),
        mt_rand(0, 999),
    ));
}

/** @return array<string, string> */
function repository(float $scale): array
{
    $words = latinWords();
    $files = [];
    for ($i = 0; $i < max(4, 1500 * $scale); $i++) {
        $ending = ['php', 'js', 'php', 'md'][$i % 4];
        $path = sprintf('repo/p%d/m%d/%s%d.%s', $i % 12, $i % 11, skewed($words), $i, $ending);
        $files[$path] = sourceFile($words, mt_rand(2, 40));
    }
    return $files;
}

/** A source file, and with `$edited` the same with one line in 150 changed. */
function revision(float $scale, bool $edited): string
{
    $text = sourceFile(latinWords(), (int) (8000 * $scale));
    return $edited ? preg_replace('/ \+ (\d*[05]0|[1-9]?7);/', ' - $1;', $text) . "// end\n" : $text;
}

function sortedKeys(float $scale, int $step): string
{
    return lines(150000 * $scale, fn (int $i): string => sprintf('key%09d %d', $i * $step, mt_rand(0, 99999)));
}

/** @param list<string> $words */
function prose(float $scale, array $words): string
{
    return lines(50000 * $scale, fn (): string => mt_rand(0, 9) ? sentence($words, mt_rand(4, 22)) : '');
}

function records(float $scale): string
{
    $words = latinWords();
    return lines(25000 * $scale, fn (int $i): string => record($words, $i));
}

/** @return array<string, Closure(float): (string|array<string, string>)> each file or folder, at a scale */
function inputGenerators(): array
{
    return [
        'server.log' => serverLog(...),
        'trips.csv' => trips(...),
        'novel.txt' => fn (float $scale) => prose($scale, latinWords()),
        'world.txt' => fn (float $scale) => prose($scale / 2, ['été', 'мир', ...vocabulary('eaéонñsиü日tλßж本語', 20000)]),
        'numbers.txt' => fn (float $scale) => lines(300000 * $scale, fn (): string => (string) mt_rand(0, 99_999_999)),
        'left.txt' => fn (float $scale) => sortedKeys($scale, 2),
        'right.txt' => fn (float $scale) => sortedKeys($scale, 3),
        'old.php' => fn (float $scale) => revision($scale, false),
        'new.php' => fn (float $scale) => revision($scale, true),
        'pulls.jsonl' => records(...),
        'dump.json' => fn (float $scale) => '{"items":[' . strtr(rtrim(records($scale)), "\n", ',') . "]}\n",
        'blob.bin' => fn (float $scale) => (new Randomizer(new Mt19937(1)))->getBytes((int) (4e6 * $scale)),
        'repo' => repository(...),
    ];
}

function writeInput(string $folder, string $name, float $scale): void
{
    mt_srand(1);
    $contents = inputGenerators()[$name]($scale);
    foreach (is_array($contents) ? $contents : [$name => $contents] as $path => $bytes) {
        is_dir(dirname("$folder/$path")) || mkdir(dirname("$folder/$path"), recursive: true);
        file_put_contents("$folder/$path", $bytes);
    }
}
