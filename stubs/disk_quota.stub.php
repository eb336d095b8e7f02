<?php

/** @generate-class-entries */

namespace BashBox\Filesystem;

/**
 * A budget of bytes and entries. Filesystems that are given the same object share it.
 *
 * @strict-properties
 * @not-serializable
 */
final class DiskQuota
{
    /** @var int */
    public const DEFAULT_BYTES = 67108864;
    /** @var int */
    public const DEFAULT_FILES = 10000;

    public readonly int $maxBytes;
    public readonly int $maxFiles;

    public function __construct(int $maxBytes = 67108864, int $maxFiles = 10000) {}

    /**
     * Adds both amounts; negative ones free space.
     *
     * @throws \RuntimeException ENOSPC, and nothing is recorded, when one does not fit
     */
    public function charge(int $bytes, int $files, string $path): void {}
}
