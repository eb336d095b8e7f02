<?php
// Random patterns must select the lines and matches that PCRE2 does, by way of PHP. The inputs are short and long, since
// long ones are searched a block at a time.

declare(strict_types=1);

use BashBox\Bash;

require __DIR__ . '/../support/property.php';

const ROUNDS = 300;
const COPIES = 32;

function several(int $most, Closure $make, string $separator = ''): string
{
    return implode($separator, array_map($make, range(1, mt_rand(1, $most))));
}

/** Unless it is for Perl, it means the same in extended and Perl syntax. */
function pattern(int $depth, bool $perl): string
{
    $piece = function () use ($depth, $perl): string {
        if (mt_rand(0, 9) === 0) {
            return pick($perl ? ['^', '$', '(?=a)', '(?<=b )', '(?<!a)', '(?!c)'] : ['^', '$', '\b']);
        }
        $atom = $depth > 0 && mt_rand(0, 3) === 0
            ? '(' . pattern($depth - 1, $perl) . ')'
            : pick(['a', 'b', 'ab', 'abc', 'A', ' ', '1', 'é', '.', '[ab]', '[^a]', '[0-9]', '[^ ]', ...($perl ? ['\p{L}', '\PN'] : [])]);
        return $atom . pick(['', '', '', '', '*', '+', '?', '{2}', '{1,3}', '{2,}', ...($perl ? ['*?', '+?', '++'] : [])]);
    };
    return several(pick([1, 1, 2]), fn (): string => several(4, $piece), '|');
}

/** @return list<string> */
function lines(int $count, array $letters): array
{
    $line = fn (): string => mt_rand(0, 9) ? several(pick([3, 8, 24]), fn (): string => pick($letters)) : '';
    return array_map($line, range(1, $count));
}

function quoted(string $text): string
{
    return "'$text'";
}

/** POSIX wants the longest of the matches that start first: the model makes the match end at each place in turn. */
function markLongest(string $pattern, string $line): string
{
    if (!preg_match("/$pattern/u", $line, $match, PREG_OFFSET_CAPTURE)) {
        return $line;
    }
    $start = $match[0][1];
    for ($left = 0; !preg_match("/\\G(?:$pattern)(?=.{{$left}}$)/u", $line, $match, 0, $start);) {
        $left++;
    }
    return substr_replace($line, "<$match[0]>", $start, strlen($match[0]));
}

mt_srand(5);
$bash = new Bash();
$ascii = str_split('aaabbc  1A-');
$inputs = ['ascii' => lines(300, $ascii), 'wide' => lines(300, [...$ascii, 'é', 'É', '水'])];
foreach ($inputs as $name => $lines) {
    $bash->writeFile("/home/user/$name", text($lines));
    $bash->writeFile("/home/user/$name.long", str_repeat(text($lines), COPIES));
}

for ($round = 0; $round < ROUNDS; $round++) {
    $name = pick(array_keys($inputs));
    $lines = $inputs[$name];
    $perl = $round % 3 === 0;
    $pattern = pattern(pick([0, 1, 1]), $perl);
    $anyCase = pick(['', '', 'i']);
    $selected = preg_grep("/$pattern/u$anyCase", $lines);
    $grep = 'grep -' . ($perl ? 'P' : 'E') . "$anyCase -e " . quoted($pattern);

    expectOutput($bash, "$grep -n $name", text(array_map(fn ($i, $line) => $i + 1 . ":$line", array_keys($selected), $selected)));
    expectOutput($bash, "$grep -c $name.long", count($selected) * COPIES . "\n");
    expectOutput($bash, "$grep -v $name.long", str_repeat(text(array_diff_key($lines, $selected)), COPIES));
    if ($perl) {
        // After an empty match PHP tries for a longer one at the same place, and grep does not.
        $matches = [];
        foreach ($selected as $line) {
            for ($at = 0; $at < strlen($line) && preg_match("/$pattern/u$anyCase", $line, $match, PREG_OFFSET_CAPTURE, $at);) {
                [$found, $at] = $match[0];
                $matches[] = $found;
                $at += $found === '' ? max(1, strlen(preg_replace('/(?<=.).+/u', '', substr($line, $at)))) : strlen($found);
            }
        }
        expectOutput($bash, "$grep -o $name", text(array_filter($matches, strlen(...))));
    } else {
        expectOutput($bash, 'sed -E ' . quoted("s/$pattern/<&>/") . " $name", text(array_map(fn ($line) => markLongest($pattern, $line), $lines)));
        // With -u, sed takes one line at a time.
        $script = '-E ' . quoted("s/$pattern/<&>/g$anyCase") . " $name";
        expectOutput($bash, "sed $script", $bash->exec("sed -u $script")->stdout);
    }
}

for ($round = 0; $round < 20; $round++) {
    $word = fn (): string => substr(str_shuffle('aaabbcc11A-'), 0, mt_rand(2 + $round % 6, 9));
    $words = array_map($word, range(1, pick([5, 40, 300])));
    $bash->writeFile('/home/user/words', text($words));
    $choice = implode('|', $words);
    foreach (['' => "/$choice/", 'i' => "/$choice/i", 'w' => "/(?<!\\w)($choice)(?!\\w)/", 'x' => "/^($choice)$/"] as $flag => $model) {
        expectOutput($bash, "grep -F{$flag}f words ascii", text(preg_grep($model, $inputs['ascii'])));
    }
}
