<?php
// What the tests of lasting shells, snapshots and reviews share.

declare(strict_types=1);

require __DIR__ . '/../helpers.inc';

use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\Filesystem\FileSystemInterface;
use BashBox\Filesystem\InMemoryFs;
use BashBox\Filesystem\MountableFs;

function lasting(mixed ...$options): Bash
{
    return new Bash(new BashOptions(...$options, persistState: true));
}

/** @param array<string, FileSystemInterface> $mounts */
function tree(array $mounts): MountableFs
{
    $fs = new MountableFs(new InMemoryFs());
    foreach ($mounts as $point => $mounted) {
        $fs->mount($point, $mounted);
    }
    return $fs;
}

function record(string $name, string|int ...$fields): string
{
    return $name . implode(array_map(fn ($field) => ' ' . strlen((string) $field) . ":$field", $fields)) . "\n";
}

/** A snapshot with a true first line, whatever its body. */
function sealed(string $body): string
{
    return sprintf("BashBox snapshot 1 %d %08x\n%s", strlen($body), crc32($body), $body);
}

/** @return array<string, string> each path below a real directory, with what is there */
function onDisk(string $root, string $path = ''): array
{
    clearstatcache();
    $found = [];
    foreach (array_diff(scandir("$root$path"), ['.', '..']) as $name) {
        $real = "$root$path/$name";
        $found["$path/$name"] = match (filetype($real)) {
            'link' => '-> ' . readlink($real),
            'dir' => 'directory',
            'file' => (fileperms($real) & 0100 ? '*' : '') . file_get_contents($real),
        };
        $found += filetype($real) === 'dir' ? onDisk($root, "$path/$name") : [];
    }
    return $found;
}
