<?php
// However a file is split, its pieces join up to it again, and each piece has the size that was asked for.

declare(strict_types=1);

use BashBox\Bash;

const ROUNDS = 150;

function contents(): string
{
    $text = '';
    $longest = [0, 3, 80, 70000][mt_rand(0, 3)];
    for ($lines = mt_rand(0, $longest > 80 ? 6 : 200); $lines > 0; $lines--) {
        $text .= str_repeat(["a", "é", "\0", "\xff", "\r"][mt_rand(0, 4)], mt_rand(0, $longest)) . "\n";
    }
    return mt_rand(0, 2) ? $text : "{$text}no newline";
}

function lines(string $text): array
{
    return preg_split('/(?<=\n)/', $text, flags: PREG_SPLIT_NO_EMPTY);
}

function check(bool $holds, string $what): void
{
    if (!$holds) {
        echo "$what\n";
        exit(1);
    }
}

function pieces(Bash $bash, string $command, string $what): array
{
    $result = $bash->exec("rm -rf /tmp/p; mkdir /tmp/p; cd /tmp/p; $command && ls");
    check($result->exitCode === 0 && $result->stderr === '', "$what: $result->stderr");
    return array_map(fn ($name) => $bash->readFile('/tmp/p/' . rtrim($name)), lines($result->stdout));
}

mt_srand(1);
for ($round = 0; $round < ROUNDS; $round++) {
    $bash = new Bash();
    $text = contents();
    $bash->writeFile('/tmp/in', $text);
    [$count, $size] = [mt_rand(1, 9), mt_rand(1, 50) + intdiv(strlen($text), mt_rand(1, 40))];
    $rules = [
        "-l $count" => fn ($piece, $isLast) => $isLast ? count(lines($piece)) <= $count : count(lines($piece)) === $count,
        "-b $size" => fn ($piece, $isLast) => $isLast ? strlen($piece) <= $size : strlen($piece) === $size,
        "-C $size" => fn ($piece, $isLast) => strlen($piece) <= $size
            && ($isLast || $piece[-1] === "\n" || !str_contains($piece, "\n")),
        "-n $count" => fn ($piece, $isLast) => $isLast || strlen($piece) <= max(1, intdiv(strlen($text), $count)),
        "-e -n l/$count" => fn ($piece, $isLast) => $isLast || $piece[-1] === "\n",
    ];
    foreach ($rules as $options => $rule) {
        $what = "round $round: split $options";
        $command = mt_rand(0, 1) || str_contains($options, '-n') ? "split $options ../in" : "cat ../in | split $options";
        $pieces = pieces($bash, $command, $what);
        check($bash->exec('cd /tmp/p; ls | xargs cat')->stdout === $text, "$what: the pieces do not join up");
        foreach ($pieces as $index => $piece) {
            check($rule($piece, $index === count($pieces) - 1), "$what: piece $index has the wrong size");
        }
    }
    $dealt = array_fill(0, $count, '');
    foreach (lines($text) as $index => $line) {
        $dealt[$index % $count] .= $line;
    }
    check(pieces($bash, "split -n r/$count ../in", "round $round") === $dealt, "round $round: lines are dealt wrongly");
}
