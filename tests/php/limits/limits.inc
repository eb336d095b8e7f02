<?php
// What the tests of runaway scripts share.

declare(strict_types=1);

use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\Exceptions\ExecutionLimitException;
use BashBox\ExecOptions;
use BashBox\Limits;

require __DIR__ . '/../helpers.inc';

/**
 * Runs each script, or each program from a file, in a new Bash. Only one that must meet the deadline gets a short one,
 * so that a slow machine changes no result.
 *
 * @param array<string, string> $rows the message that each must be stopped with
 * @param array<string, int> $limits arguments of Limits
 * @param ?string $interpreter the command that takes a program's path
 */
function eachStops(array $rows, array $limits = [], ?string $interpreter = null): void
{
    foreach ($rows as $text => $message) {
        $deadline = $message === 'Execution time' ? ['maxExecutionTimeMs' => 50] : [];
        $bash = new Bash(new BashOptions(initialFiles: ['/program' => $text]));
        $options = new ExecOptions(limits: new Limits(...$limits + $deadline));
        try {
            $outcome = 'status ' . $bash->exec($interpreter ? "$interpreter /program" : $text, $options)->exitCode;
        } catch (ExecutionLimitException $stop) {
            $outcome = $stop->getMessage();
        }
        str_contains($outcome, $message) || fail(substr($text, 0, 80) . " gave $outcome");
        runs($bash, 'echo next', "next\n");
    }
}
