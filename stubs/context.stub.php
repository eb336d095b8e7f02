<?php

/** @generate-class-entries */

namespace BashBox\Commands;

/**
 * What a command can see. Once it has returned, calling $exec, or reading $stdin for the first time, throws.
 *
 * @strict-properties
 * @not-serializable
 */
final class CommandContext
{
    /** All of the input. A command that never reads this leaves the input to the next one. */
    public readonly string $stdin;
    /** Give it absolute paths. */
    public readonly \BashBox\Filesystem\FileSystemInterface $fs;
    public readonly string $cwd;
    /** @var array<string, string> the exported variables */
    public readonly array $env;
    public readonly \BashBox\Limits $limits;
    /** @var \Closure(string $script, array<string, string>|null $env=, string|null $stdin=): \BashBox\ExecResult */
    public readonly \Closure $exec;
    public readonly ?\BashBox\Network\SecureHttpClient $fetch;
    public readonly ?CommandRegistry $registry;
    public readonly int $umask;

    /** @param array<string, string> $env */
    public function __construct(
        \BashBox\Filesystem\FileSystemInterface $fs,
        string $cwd,
        array $env,
        \BashBox\Interpreter\StdinStream|string $stdin,
        \BashBox\Limits $limits,
        \Closure $exec,
        ?\BashBox\Network\SecureHttpClient $fetch = null,
        ?CommandRegistry $registry = null,
        int $umask = 18,
    ) {}
}
