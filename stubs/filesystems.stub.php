<?php

/** @generate-class-entries */

namespace BashBox\Filesystem;

/** A failure is a RuntimeException whose message starts with a code: "ENOENT: no such file or directory, open '/x'". */
interface FileSystemInterface
{
    public function readFile(string $path): string;

    /** Creates missing parent directories. */
    public function writeFile(string $path, string $content): void;

    /** Makes an empty file (0600) or directory (0700) where there is no entry yet. */
    public function createExclusive(string $path, bool $directory = false): void;

    public function appendFile(string $path, string $content): void;

    /** Follows links, and is false on any error. */
    public function exists(string $path): bool;

    public function stat(string $path): FsStat;

    public function lstat(string $path): FsStat;

    /** @param array{recursive?: bool} $options */
    public function mkdir(string $path, array $options = []): void;

    /** @return list<string> in byte order, without "." and ".." */
    public function readdir(string $path): array;

    /** @return list<DirentEntry> */
    public function readdirWithFileTypes(string $path): array;

    /** @param array{recursive?: bool, force?: bool} $options */
    public function rm(string $path, array $options = []): void;

    /** @param array{recursive?: bool, preserve?: bool} $options */
    public function cp(string $src, string $dest, array $options = []): void;

    public function mv(string $src, string $dest): void;

    /** Works on the text alone, as VirtualPath::resolve(). */
    public function resolvePath(string $base, string $path): string;

    /** @return list<string> every path, "/" included */
    public function getAllPaths(): array;

    public function chmod(string $path, int $mode): void;

    public function utimes(string $path, int $mtime): void;

    public function symlink(string $target, string $linkPath): void;

    public function link(string $existingPath, string $newPath): void;

    public function readlink(string $path): string;

    public function realpath(string $path): string;
}

/**
 * Spares this file six copies of the methods. It does not exist at run time.
 *
 * @internal
 */
trait NativeFs
{
    public function readFile(string $path): string {}
    public function writeFile(string $path, string $content): void {}
    public function createExclusive(string $path, bool $directory = false): void {}
    public function appendFile(string $path, string $content): void {}
    public function exists(string $path): bool {}
    public function stat(string $path): FsStat {}
    public function lstat(string $path): FsStat {}
    public function mkdir(string $path, array $options = []): void {}
    public function readdir(string $path): array {}
    public function readdirWithFileTypes(string $path): array {}
    public function rm(string $path, array $options = []): void {}
    public function cp(string $src, string $dest, array $options = []): void {}
    public function mv(string $src, string $dest): void {}
    public function resolvePath(string $base, string $path): string {}
    public function getAllPaths(): array {}
    public function chmod(string $path, int $mode): void {}
    public function utimes(string $path, int $mtime): void {}
    public function symlink(string $target, string $linkPath): void {}
    public function link(string $existingPath, string $newPath): void {}
    public function readlink(string $path): string {}
    public function realpath(string $path): string {}
}

/**
 * Files in memory.
 *
 * @strict-properties
 * @not-serializable
 */
final class InMemoryFs implements FileSystemInterface
{
    use NativeFs;

    /** @param array<string, string> $initialFiles contents by path */
    public function __construct(array $initialFiles = [], DiskQuota $diskQuota = new DiskQuota()) {}
}

/**
 * Reads a real directory, and keeps all changes in memory.
 *
 * @strict-properties
 * @not-serializable
 */
final class OverlayFs implements FileSystemInterface
{
    use NativeFs;

    public function __construct(string $rootDir, bool $denySymlinks = true, DiskQuota $diskQuota = new DiskQuota()) {}

    /** @return array<string, 'added'|'modified'|'deleted'> the files and links that differ from the disk's, by path */
    public function changes(): array {}

    /** The changes as a patch for git apply. */
    public function diff(): string {}

    public function discard(): void {}

    /**
     * Writes the changes to the directory, each file atomically.
     *
     * @throws \BashBox\Exceptions\BashException before it writes anything, if a changed path has changed on disk too
     */
    public function commit(): void {}
}

/**
 * Reads and writes a real directory, and nothing outside it.
 *
 * @strict-properties
 * @not-serializable
 */
final readonly class ReadWriteFs implements FileSystemInterface
{
    use NativeFs;

    public function __construct(string $rootDir, bool $allowSymlinks = true, DiskQuota $diskQuota = new DiskQuota()) {}
}

/**
 * A view of another filesystem in which every change fails with EROFS.
 *
 * @strict-properties
 * @not-serializable
 */
final readonly class ReadOnlyFs implements FileSystemInterface
{
    use NativeFs;

    public function __construct(FileSystemInterface $fileSystem) {}
}

/**
 * A filesystem with others mounted in it.
 *
 * @strict-properties
 * @not-serializable
 */
final class MountableFs implements FileSystemInterface
{
    use NativeFs;

    public function __construct(FileSystemInterface $fileSystem) {}

    /** Replaces what was mounted there. */
    public function mount(string $mountPoint, FileSystemInterface $fileSystem): void {}

    public function unmount(string $mountPoint): void {}
}

/**
 * A filesystem with /dev on top. Bash puts one around its own.
 *
 * @strict-properties
 * @not-serializable
 */
final readonly class DevFs implements FileSystemInterface
{
    use NativeFs;

    public function __construct(FileSystemInterface $fileSystem, DiskQuota $diskQuota = new DiskQuota()) {}
}
