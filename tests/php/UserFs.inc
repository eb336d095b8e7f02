<?php
// A filesystem written in PHP, as an application would. It passes each call on, unless a hook answers it.

declare(strict_types=1);

use BashBox\Filesystem\FileSystemInterface;
use BashBox\Filesystem\FsStat;
use BashBox\Filesystem\InMemoryFs;

final class UserFs implements FileSystemInterface
{
    /** @var array<string, Closure> by method name; one that returns null lets the call go on */
    public array $hooks = [];

    public function __construct(public FileSystemInterface $inner = new InMemoryFs())
    {
    }

    /** @param list<mixed> $arguments */
    private function pass(string $method, array $arguments): mixed
    {
        return (isset($this->hooks[$method]) ? $this->hooks[$method](...$arguments) : null)
            ?? $this->inner->$method(...$arguments);
    }

    public function readFile(string $path): string
    {
        return $this->pass(__FUNCTION__, func_get_args());
    }

    public function writeFile(string $path, string $content): void
    {
        $this->pass(__FUNCTION__, func_get_args());
    }

    public function createExclusive(string $path, bool $directory = false): void
    {
        $this->pass(__FUNCTION__, func_get_args());
    }

    public function appendFile(string $path, string $content): void
    {
        $this->pass(__FUNCTION__, func_get_args());
    }

    public function exists(string $path): bool
    {
        return $this->pass(__FUNCTION__, func_get_args());
    }

    public function stat(string $path): FsStat
    {
        return $this->pass(__FUNCTION__, func_get_args());
    }

    public function lstat(string $path): FsStat
    {
        return $this->pass(__FUNCTION__, func_get_args());
    }

    public function mkdir(string $path, array $options = []): void
    {
        $this->pass(__FUNCTION__, func_get_args());
    }

    public function readdir(string $path): array
    {
        return $this->pass(__FUNCTION__, func_get_args());
    }

    public function readdirWithFileTypes(string $path): array
    {
        return $this->pass(__FUNCTION__, func_get_args());
    }

    public function rm(string $path, array $options = []): void
    {
        $this->pass(__FUNCTION__, func_get_args());
    }

    public function cp(string $src, string $dest, array $options = []): void
    {
        $this->pass(__FUNCTION__, func_get_args());
    }

    public function mv(string $src, string $dest): void
    {
        $this->pass(__FUNCTION__, func_get_args());
    }

    public function resolvePath(string $base, string $path): string
    {
        return $this->pass(__FUNCTION__, func_get_args());
    }

    public function getAllPaths(): array
    {
        return $this->pass(__FUNCTION__, func_get_args());
    }

    public function chmod(string $path, int $mode): void
    {
        $this->pass(__FUNCTION__, func_get_args());
    }

    public function utimes(string $path, int $mtime): void
    {
        $this->pass(__FUNCTION__, func_get_args());
    }

    public function symlink(string $target, string $linkPath): void
    {
        $this->pass(__FUNCTION__, func_get_args());
    }

    public function link(string $existingPath, string $newPath): void
    {
        $this->pass(__FUNCTION__, func_get_args());
    }

    public function readlink(string $path): string
    {
        return $this->pass(__FUNCTION__, func_get_args());
    }

    public function realpath(string $path): string
    {
        return $this->pass(__FUNCTION__, func_get_args());
    }
}
