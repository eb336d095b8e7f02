<?php

/** @generate-class-entries */

namespace BashBox;

/**
 * @alias BashBox\BashBoxOptions
 * @strict-properties
 */
final readonly class BashOptions
{
    public readonly ?Filesystem\FileSystemInterface $fs;
    public readonly string $cwd;
    /** @var array<string, string> */
    public readonly array $env;
    public readonly Limits $limits;
    /** @var array<string, string> */
    public readonly array $initialFiles;
    public readonly ?Network\NetworkConfig $network;
    public readonly bool $persistState;

    /**
     * @param array<string, string> $env exported variables
     * @param array<string, string> $initialFiles contents by path; not used when $fs is given
     * @param bool $persistState whether variables, functions, options and the directory last from one script to the next
     */
    public function __construct(
        ?Filesystem\FileSystemInterface $fs = null,
        string $cwd = "/home/user",
        array $env = [],
        Limits $limits = new Limits(),
        array $initialFiles = [],
        ?Network\NetworkConfig $network = null,
        bool $persistState = false,
    ) {}
}

/**
 * What differs for one call of Bash::exec().
 *
 * @strict-properties
 */
final readonly class ExecOptions
{
    public readonly ?string $cwd;
    /** @var array<string, string> */
    public readonly array $env;
    public readonly ?Limits $limits;
    public readonly string $stdin;
    /** @var (\Closure(int, string): mixed)|null */
    public readonly ?\Closure $onOutput;

    /**
     * @param string|null $cwd created if it is missing
     * @param array<string, string> $env merged over the instance's variables
     * @param Limits|null $limits replaces all of the instance's limits but the two of the filesystem
     * @param (\Closure(int, string): mixed)|null $onOutput gets 1 for stdout or 2 for stderr, and the bytes, as they are written
     */
    public function __construct(
        ?string $cwd = null,
        array $env = [],
        ?Limits $limits = null,
        string $stdin = "",
        ?\Closure $onOutput = null,
    ) {}
}
