<?php
// bc's arithmetic on long random numbers must agree with PHP's modulo a prime, and keep the identities that define
// division, roots and bases.

declare(strict_types=1);

use BashBox\Bash;

const ROUNDS = 400;
const PRIME = 2147483647;

/** Runs of nines and zeros provoke carries and wrong guesses of a quotient's digit. */
function digits(): string
{
    $run = fn (): string => mt_rand(0, 1) ? (string) mt_rand() : str_repeat(['0', '9'][mt_rand(0, 1)], mt_rand(1, 20));
    return mt_rand(1, 9) . implode(array_map($run, array_fill(0, mt_rand(0, [1, 4, 30][mt_rand(0, 2)]), null)));
}

function residue(string $number): int
{
    $residue = 0;
    foreach (str_split(ltrim($number, '-')) as $digit) {
        $residue = ($residue * 10 + (int) $digit) % PRIME;
    }
    return $number[0] === '-' ? (PRIME - $residue) % PRIME : $residue;
}

function isLess(string $a, string $b): bool
{
    return (strlen($a) <=> strlen($b) ?: strcmp($a, $b)) < 0;
}

function withPoint(string $digits, int $scale): string
{
    return $scale === 0 ? $digits : substr_replace(str_pad($digits, $scale, '0', STR_PAD_LEFT), '.', -$scale, 0);
}

mt_srand(3);
$bash = new Bash();
$bc = fn (string $program): array => explode("\n", $bash->exec("BC_LINE_LENGTH=0 bc <<< '$program'")->stdout);
for ($round = 0; $round < ROUNDS; $round++) {
    [$a, $b] = [digits(), digits()];
    [$x, $y] = [residue($a), residue($b)];
    [$sum, $difference, $product, $cube, $quotient, $rest, $root, $hexadecimal] = $bc("a=$a; b=$b; a+b; a-b; a*b; a^3; a/b; a%b; sqrt(a); obase=16; a");
    [$square, $nextSquare] = $bc("$root^2; ($root+1)^2");
    [$s, $t] = [mt_rand(0, 25), mt_rand(0, 25)];
    $fractions = 'a=' . withPoint($a, $s) . '; b=' . withPoint($b, $t);
    $laws = [
        'sum' => residue($sum) === ($x + $y) % PRIME,
        'difference' => residue($difference) === ($x - $y + PRIME) % PRIME && ($difference[0] === '-') === isLess($a, $b),
        'product' => residue($product) === $x * $y % PRIME,
        'power' => residue($cube) === $x * $x % PRIME * $x % PRIME,
        'division' => (residue($quotient) * $y + residue($rest)) % PRIME === $x && $rest[0] !== '-' && isLess($rest, $b),
        'root' => !isLess($a, $square) && isLess($a, $nextSquare),
        'base' => $bc("ibase=16; $hexadecimal")[0] === $a,
        'exact product' => $bc("$fractions; scale=50; a*b")[0] === withPoint($product, $s + $t),
        'cut quotient' => $bc("$fractions; scale=$s; q=a/b; scale=99; q*b <= a && a < (q+10^-$s)*b")[0] === '1',
        'expr' => $bash->exec("expr $a / $b; expr $a - $b")->stdout === "$quotient\n$difference\n",
    ];
    if (in_array(false, $laws, true)) {
        echo array_search(false, $laws, true), " is wrong for $a and $b, with scales $s and $t\n";
        exit(1);
    }
}
