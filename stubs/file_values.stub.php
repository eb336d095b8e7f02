<?php

/** @generate-class-entries */

namespace BashBox\Filesystem;

/** @strict-properties */
final readonly class FsStat
{
    public readonly bool $isFile;
    public readonly bool $isDirectory;
    public readonly bool $isSymbolicLink;
    /** Without the bits of the file's type. */
    public readonly int $mode;
    public readonly int $size;
    public readonly int $mtime;
    public readonly int $ino;
    public readonly int $nlink;

    public function __construct(
        bool $isFile,
        bool $isDirectory,
        bool $isSymbolicLink,
        int $mode,
        int $size,
        int $mtime,
        int $ino = 0,
        int $nlink = 1,
    ) {}
}

/** @strict-properties */
final readonly class DirentEntry
{
    public readonly string $name;
    public readonly bool $isFile;
    public readonly bool $isDirectory;
    public readonly bool $isSymbolicLink;

    public function __construct(string $name, bool $isFile, bool $isDirectory, bool $isSymbolicLink) {}
}

/** Paths as text. Results are absolute, without ".", "..", or doubled or trailing slashes. */
final class VirtualPath
{
    /** @var int */
    public const MAX_SYMLINKS = 40;

    public static function normalize(string $path): string {}

    public static function resolve(string $base, string $path): string {}
}

final class UnixFileMode
{
    /** The nine letters of ls -l, such as "rwxr-xr-x". */
    public static function symbolic(int $mode): string {}

    /** Applies a mode of chmod, such as "u+x,go-w"; null if it is invalid. */
    public static function adjust(string $spec, int $mode, bool $directory = false, int $umask = 0): ?int {}
}
