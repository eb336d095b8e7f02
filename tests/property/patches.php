<?php
// patch turns any text into another by their diff, and back; and --minimal changes no more lines than it must.

declare(strict_types=1);

use BashBox\Bash;

require __DIR__ . '/../support/property.php';

const ROUNDS = 400;

function line(int $variety): string
{
    $awkward = ['', '.', '--- a', '+++ b', '@@ -1 +1 @@', '\ No newline', "\ttab", '# x', "\xff\xfe", '*** 1 ****'];
    return (mt_rand(0, 9) ? 'line ' . mt_rand(1, $variety) : $awkward[array_rand($awkward)]) . "\n";
}

function edited(array $lines, int $variety): array
{
    for ($edits = mt_rand(0, 6); $edits > 0; $edits--) {
        $added = array_map(fn () => line($variety), array_fill(0, mt_rand(0, 4), null));
        array_splice($lines, mt_rand(0, count($lines)), mt_rand(0, 4), $added);
    }
    return $lines;
}

function fewestEdits(array $old, array $new): int
{
    $row = range(0, count($new));
    foreach ($old as $i => $oldLine) {
        $next = [$i + 1];
        foreach ($new as $j => $newLine) {
            $next[] = $oldLine === $newLine ? $row[$j] : 1 + min($row[$j + 1], $next[$j]);
        }
        $row = $next;
    }
    return end($row);
}

mt_srand(1);
for ($round = 0; $round < ROUNDS; $round++) {
    $variety = [2, 5, 1000][mt_rand(0, 2)];
    $oldLines = array_map(fn () => line($variety), array_fill(0, mt_rand(0, 60), null));
    $newLines = edited($oldLines, $variety);
    $bash = new Bash();
    $bash->writeFile('/home/user/old', $old = implode($oldLines));
    $bash->writeFile('/home/user/new', $new = implode($newLines));
    expectOutput($bash, "diff --minimal old new | grep -ac '^[<>]'", fewestEdits($oldLines, $newLines) . "\n");
    expectOutput($bash, 'cp old f; diff -e old new | patch -e f; cat f', $new);

    $bash->writeFile('/home/user/old', $old = mt_rand(0, 3) ? $old : substr($old, 0, -1));
    $bash->writeFile('/home/user/new', $new = mt_rand(0, 3) ? $new : substr($new, 0, -1));
    foreach (['', '-u', '-U0', '-U1', '-c', '-C0', '-C1 -H'] as $format) {
        $script = "cp old f; diff $format old new > p; patch -fs f p && cat f && patch -fsR f p && cat f";
        expectOutput($bash, $script, $new . $old);
    }
}
