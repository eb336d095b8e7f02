<?php

/** @generate-class-entries */

namespace BashBox\Interpreter;

/**
 * One call of a custom command. CommandContext::$exec is its method.
 *
 * @internal
 * @strict-properties
 * @not-serializable
 */
final class Invocation
{
    private function __construct() {}

    /**
     * Runs the script in a subshell of the calling shell, on the same limits.
     *
     * @param array<string, string>|null $env replaces all variables
     */
    public function exec(
        string $script,
        ?array $env = null,
        StdinStream|string|null $stdin = null,
    ): \BashBox\ExecResult {}
}

/**
 * Named in signatures, so that subclasses which repeat them load. It has no instances: input is always a string.
 *
 * @internal
 * @not-serializable
 */
abstract class StdinStream {}
