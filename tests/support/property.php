<?php
// What the property tests share.

declare(strict_types=1);

/**
 * @template T
 * @param non-empty-list<T> $choices
 * @return T
 */
function pick(array $choices): mixed
{
    return $choices[mt_rand(0, count($choices) - 1)];
}

/** @param iterable<string> $lines */
function text(iterable $lines): string
{
    return implode(array_map(fn (string $line): string => "$line\n", [...$lines]));
}

/** Ends the test unless the script prints just that, with no message. */
function expectOutput(BashBox\Bash $bash, string $script, string $expected): void
{
    $result = $bash->exec($script);
    if ($result->stdout === $expected && $result->stderr === '') {
        return;
    }
    $from = max(0, strspn($result->stdout ^ $expected, "\0") - 20);
    $show = fn (string $text): string => json_encode(substr($text, $from, 100), JSON_INVALID_UTF8_SUBSTITUTE);
    echo "$script\n$result->stderr  from byte $from: expected {$show($expected)}, got {$show($result->stdout)}\n";
    exit(1);
}

/** Ends the test so that it counts neither as passed nor as failed. */
function skip(string $reason): never
{
    echo "$reason\n0 passed, 0 failed\n";
    exit(0);
}
