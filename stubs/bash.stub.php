<?php

/** @generate-class-entries */

namespace BashBox;

/**
 * A sandbox: a filesystem, and a shell that runs scripts on it.
 *
 * @strict-properties
 * @not-serializable
 */
final readonly class Bash
{
    /** Creates the working directory and /tmp if they are missing. */
    public function __construct(BashOptions $bashOptions = new BashOptions()) {}

    /**
     * Runs the script in a new shell. Only files outlive it.
     *
     * @throws Exceptions\ExecutionLimitException
     */
    public function exec(string $script, ?ExecOptions $execOptions = null): BashExecResult {}

    /** Adds a command, or replaces the one of the same name. */
    public function registerCommand(Commands\CommandInterface $command): void {}

    /** A relative path is taken from the root. */
    public function readFile(string $path): string {}

    /** Creates missing parent directories. */
    public function writeFile(string $path, string $content): void {}

    /** The filesystem as scripts see it, with /dev. */
    public function getFilesystem(): Filesystem\FileSystemInterface {}
}
