<?php

/** @generate-class-entries */

namespace BashBox;

/**
 * What a script produced.
 *
 * @strict-properties
 */
final readonly class BashExecResult
{
    public readonly string $stdout;
    public readonly string $stderr;
    public readonly int $exitCode;
    /** @var array<string, string> */
    public readonly array $env;

    /** @param array<string, string> $env every scalar variable at the end, exported or not */
    public function __construct(string $stdout = "", string $stderr = "", int $exitCode = 0, array $env = []) {}

    public function isSuccess(): bool {}
}

/**
 * What one command produced.
 *
 * @strict-properties
 */
final readonly class ExecResult
{
    public readonly string $stdout;
    public readonly string $stderr;
    public readonly int $exitCode;

    public function __construct(string $stdout = "", string $stderr = "", int $exitCode = 0) {}
}
