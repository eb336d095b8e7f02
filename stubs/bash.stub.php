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
     * Runs the script in a new shell, so that only files outlive it, or with persistState in the lasting one.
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

    /**
     * The filesystems that the tree is made of, by mount point. This is how to reach those of a fork.
     *
     * @return array<string, Filesystem\FileSystemInterface>
     */
    public function getMounts(): array {}

    /** The lasting shell's state, the files in memory and the changes of overlays, as a binary string. */
    public function snapshot(): string {}

    /**
     * Resumes a snapshot. Mounts, network and limits come from the options, whose filesystems in memory and overlays
     * get the snapshot's contents in place of their own. The shell is a lasting one if the snapshot's was.
     *
     * @throws Exceptions\BashException if the snapshot is damaged, too large or too new; then nothing has changed
     */
    public static function restore(string $snapshot, BashOptions $bashOptions = new BashOptions()): Bash {}

    /** An independent copy. It shares only commands, and the filesystems that are a ReadWriteFs or your own. */
    public function fork(): Bash {}
}
