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

    /**
     * @param array<string, string> $env exported variables
     * @param array<string, string> $initialFiles contents by path; not used when $fs is given
     */
    public function __construct(
        ?Filesystem\FileSystemInterface $fs = null,
        string $cwd = "/home/user",
        array $env = [],
        Limits $limits = new Limits(),
        array $initialFiles = [],
        ?Network\NetworkConfig $network = null,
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

    /**
     * @param string|null $cwd created if it is missing
     * @param array<string, string> $env merged over the instance's variables
     * @param Limits|null $limits replaces all of the instance's limits but the two of the filesystem
     */
    public function __construct(?string $cwd = null, array $env = [], ?Limits $limits = null, string $stdin = "") {}
}
