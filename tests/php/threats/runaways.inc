<?php
// Reads runaways.txt, and sets up what its scripts use.

declare(strict_types=1);

use BashBox\Bash;

/** @return Generator<string, string> each script by its threat's id and its line */
function runaways(): Generator
{
    foreach (file(__DIR__ . '/runaways.txt', FILE_IGNORE_NEW_LINES) as $index => $line) {
        if (preg_match('/^[A-Z]+-\d+$/', $line)) {
            $id = $line;
        } elseif ($line !== '' && $line[0] !== '#') {
            yield "$id, line " . ($index + 1) => $line;
        }
    }
}

function withPrelude(string $script): string
{
    return 'big() { x=$2; local i; for ((i = 0; i < $1; i++)); do x+=$x; done; }; ' . $script;
}

/** An instance that holds the large files, each of about `$size` bytes. */
function bashForRunaways(int $size): Bash
{
    $bash = new Bash();
    $bash->writeFile('/tmp/line', str_repeat('a', $size) . "\n");
    $bash->writeFile('/tmp/wide', str_repeat('é', $size >> 1) . "\n");
    $bash->exec(sprintf('seq %d >/tmp/lines; mkdir /tmp/tree; cd /tmp/tree', $size >> 3)
        . sprintf('; for d in {1..%d}; do mkdir $d; touch $d/{1..40}; done', 1 + $size / 100000));
    return $bash;
}
