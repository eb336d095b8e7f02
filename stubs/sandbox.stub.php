<?php

/** @generate-class-entries */

namespace BashBox\Sandbox;

/**
 * A smaller interface to Bash, with files in memory and no network.
 *
 * @strict-properties
 * @not-serializable
 */
final readonly class Sandbox
{
    private readonly \BashBox\Bash $bash;

    private function __construct(\BashBox\Bash $bash) {}

    public static function create(SandboxOptions $sandboxOptions = new SandboxOptions()): Sandbox {}

    public function runCommand(string $command): SandboxCommandFinished {}

    /** @param array<string, string> $files contents by path */
    public function writeFiles(array $files): void {}

    public function readFile(string $path): string {}

    /** Creates missing parent directories too. */
    public function mkDir(string $path): void {}
}

/** @strict-properties */
final readonly class SandboxOptions
{
    public readonly string $cwd;
    /** @var array<string, string> */
    public readonly array $env;
    public readonly \BashBox\Limits $limits;
    /** @var array<string, string> */
    public readonly array $initialFiles;

    /**
     * @param array<string, string> $env
     * @param array<string, string> $initialFiles
     */
    public function __construct(
        string $cwd = "/home/user",
        array $env = [],
        \BashBox\Limits $limits = new \BashBox\Limits(),
        array $initialFiles = [],
    ) {}
}

/** @strict-properties */
final readonly class SandboxCommandFinished
{
    public readonly string $stdout;
    public readonly string $stderr;
    public readonly int $exitCode;

    public function __construct(string $stdout, string $stderr, int $exitCode) {}
}
