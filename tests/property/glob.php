<?php
// Random shell patterns must match and trim as a model does that tries every way to split the text.

declare(strict_types=1);

use BashBox\Bash;

require __DIR__ . '/../support/property.php';

const ROUNDS = 1500;
const SETS = ['?' => 'ab.é', '[ab]' => 'ab', '[!a]' => 'b.é', '[[:alpha:]]' => 'abé', 'a' => 'a', 'b' => 'b', '\.' => '.', 'é' => 'é'];

/** A list of parts: each is '*', a key of SETS, or an operator with its alternatives. */
function pattern(int $depth): array
{
    $part = fn (): array|string => match (true) {
        $depth > 0 && mt_rand(0, 2) === 0 => [pick(str_split('?*+@!')), array_map(fn () => pattern($depth - 1), range(1, mt_rand(1, 2)))],
        mt_rand(0, 3) === 0 => '*',
        default => pick(array_keys(SETS)),
    };
    return array_map($part, range(1, mt_rand(1, 3)));
}

function spell(array $parts): string
{
    return implode(array_map(fn ($part) => is_array($part) ? "$part[0](" . implode('|', array_map(spell(...), $part[1])) . ')' : $part, $parts));
}

/** The places where the part can end if it starts at `$at`. */
function partEnds(array|string $part, array $text, int $at): array
{
    if (!is_array($part)) {
        return $part === '*' ? range($at, count($text)) : (isset($text[$at]) && str_contains(SETS[$part], $text[$at]) ? [$at + 1] : []);
    }
    [$operator, $alternatives] = $part;
    $once = fn (int $from): array => array_merge(...array_map(fn ($parts) => ends($parts, $text, $from), $alternatives));
    $ends = $once($at);
    for ($i = 0; str_contains('*+', $operator) && $i < count($ends); $i++) {
        array_push($ends, ...array_diff($once($ends[$i]), $ends));
    }
    return match ($operator) {
        '?', '*' => [$at, ...$ends],
        '!' => array_diff(range($at, count($text)), $ends),
        default => $ends,
    };
}

function ends(array $parts, array $text, int $at): array
{
    $places = [$at];
    foreach ($parts as $part) {
        $places = array_unique(array_merge(...array_map(fn (int $from) => partEnds($part, $text, $from), array_values($places))));
    }
    return array_values($places);
}

mt_srand(8);
$bash = new Bash();
for ($round = 0; $round < ROUNDS; $round++) {
    $parts = pattern(pick([0, 1, 2]));
    $text = array_map(fn () => pick(['a', 'a', 'b', '.', 'é']), range(1, mt_rand(1, 6)));
    $slice = fn (int $start, ?int $length = null): string => implode(array_slice($text, $start, $length));
    $prefixes = ends($parts, $text, 0);
    $suffixes = array_filter(range(0, count($text)), fn (int $at) => in_array(count($text), ends($parts, $text, $at)));
    $expected = [
        in_array(count($text), $prefixes) ? 'yes' : 'no',
        $slice($prefixes ? min($prefixes) : 0),
        $slice($prefixes ? max($prefixes) : 0),
        $slice(0, $suffixes ? max($suffixes) : null),
        $slice(0, $suffixes ? min($suffixes) : null),
    ];
    $script = "shopt -s extglob; t={$slice(0)} p='" . spell($parts) . "'\n"
        . '[[ $t == $p ]] && r=yes || r=no; echo "$r,${t#$p},${t##$p},${t%$p},${t%%$p}"';
    expectOutput($bash, $script, implode(',', $expected) . "\n");
}
