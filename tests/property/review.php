<?php
// After random edits on an overlay, git apply of diff(), commit(), and the same edits made straight on a disk all give
// the same files; and changes() names exactly those that differ.

declare(strict_types=1);

require __DIR__ . '/../php/agents/agents.inc';

use BashBox\Filesystem\OverlayFs;
use BashBox\Filesystem\ReadWriteFs;

const FILES = [
    'text' => "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n", 'dos' => "\xef\xbb\xbfa\r\nb\xe9\r\n", 'open' => 'no newline', 'empty' => '',
    'binary' => "\0\1\2\xff", 'dir/a b' => "spaced\n", 'dir/sub/é"\\' => "quoted\n",
];
const PATHS = ['text', 'dos', 'open', 'empty', 'binary', 'dir', 'dir/a b', 'dir/sub', 'dir/sub/é"\\', 'link', 'new', 'new/f', "tab\t\n"];
const EDITS = [
    'echo "-- %3$d" > %s', 'printf %3$d >> %s', ': > %s', 'seq %3$d 900 | gzip -n > %s', 'sed -i "%3$ds/^/+/" %s', 'rm -rf %s',
    'mkdir -p %s', 'mv -T %s %s', 'cp -rT %s %s', 'ln -sfT target%3$d %s', '[ -f %1$s ] && chmod +x %1$s', 'touch %s',
];

function project(): string
{
    $root = realDirectory(FILES);
    symlink('text', "$root/link");
    return $root;
}

function filesIn(string $root): array
{
    return array_filter(onDisk($root), fn (string $entry): bool => $entry !== 'directory');
}

function gitApply(string $patch, string $root): bool
{
    $environment = ['PATH' => getenv('PATH'), 'GIT_CEILING_DIRECTORIES' => dirname($root)];
    $git = proc_open(['git', 'apply', '--whitespace=nowarn', '--allow-empty'], [['pipe', 'r']], $pipes, $root, $environment);
    fwrite($pipes[0], $patch);
    return proc_close($git) === 0;
}

for ($seed = 1; $seed <= 150; $seed++) {
    mt_srand($seed);
    $path = fn (): string => "'" . PATHS[array_rand(PATHS)] . "'";
    $script = implode("\n", array_map(fn () => sprintf(EDITS[array_rand(EDITS)], $path(), $path(), mt_rand(1, 9)), range(0, $seed % 12)));
    [$direct, $patched, $committed] = [project(), project(), project()];
    $before = filesIn($committed);
    bashOn(tree(['/p' => new ReadWriteFs($direct)]), '/p')->exec($script);
    bashOn(tree(['/p' => $overlay = new OverlayFs($committed, denySymlinks: false)]), '/p')->exec($script);

    $after = filesIn($direct);
    $changes = array_map(fn () => 'deleted', array_diff_key($before, $after))
        + array_map(fn () => 'added', array_diff_key($after, $before))
        + array_map(fn () => 'modified', array_diff_assoc($after, $before));
    ksort($changes, SORT_STRING);
    $holds = ['changes()' => $overlay->changes() === $changes];
    $holds['diff()'] = gitApply($patch = $overlay->diff(), $patched) && filesIn($patched) === $after;
    $overlay->commit();
    $holds['commit()'] = onDisk($committed) === onDisk($direct) && $overlay->changes() === [];
    if (in_array(false, $holds, true)) {
        echo "seed $seed: ", array_search(false, $holds, true), " is wrong after:\n$script\n$patch";
        exit(1);
    }
}
