--TEST--
commit() writes nothing if the disk has changed under an edit, or an edit could lead outside
--FILE--
<?php
require __DIR__ . '/agents.inc';

use BashBox\{Bash, BashOptions};
use BashBox\Exceptions\BashException;
use BashBox\Filesystem\{OverlayFs, ReadWriteFs};

$outside = realDirectory(['f' => "canary\n"]);
$files = ['f' => "one\n", 'd/f' => "one\n", 'large' => str_repeat('x', (1 << 20) + 1)];

/** Makes the edit on an overlay, which passes through a snapshot, and then lets another program change the disk. */
function edited(string $edit, string|Closure $meanwhile, ?string &$root, bool $denySymlinks = false): OverlayFs
{
    $root = realDirectory($GLOBALS['files']);
    touch("$root/large", 1000);
    runs($bash = bashOn(new OverlayFs($root, $denySymlinks)), "echo > bystander; $edit", '');
    Bash::restore($bash->snapshot(), new BashOptions(fs: $overlay = new OverlayFs($root, $denySymlinks), cwd: '/'));
    is_string($meanwhile) ? runs(bashOn(tree(['/p' => new ReadWriteFs($root)]), '/p'), $meanwhile, '') : $meanwhile($root);
    return $overlay;
}

$sameSizeAndTime = 'touch -r f /tmp/t; echo two > f; touch -r /tmp/t f';
$conflicts = [
    ['echo mine > f', $sameSizeAndTime, "'/f' has"],
    ['echo mine >> f', 'rm f', "'/f' has"],
    ['sed -i s/o/O/ f', 'chmod +x f', "'/f' has"],
    ['rm f', $sameSizeAndTime, "'/f' has"],
    ['mv f g', $sameSizeAndTime, "'/f' has"],
    ['echo mine > new', 'echo theirs > new', "'/new' has"],
    ['echo mine > new', 'mkdir new', "'/new' has"],
    ['mkdir new', ': > new', "'/new' has"],
    ['rm -r d', ': > d/added', "'/d' has"],
    [': > d/new', 'rm -r d', "'/d' has"],
    [': > large', 'printf y | dd of=large bs=1M seek=1 status=none', "'/large' has"],
    ['rm f d/f', 'echo | tee f > d/f', "'/d/f' and 1 more have"],
    ['echo mine > d/f', fn (string $root) => rename("$root/d", "$root/e") && symlink($outside, "$root/d"), "'/d' and 1 more have"],
];
foreach ($conflicts as [$edit, $meanwhile, $names]) {
    foreach ([false, true] as $denySymlinks) {
        $overlay = edited($edit, $meanwhile, $root, $denySymlinks);
        [$before, $changes] = [onDisk($root), $overlay->changes()];
        throws(BashException::class, "Nothing was committed: $names changed on disk", $overlay->commit(...));
        same([$edit, onDisk($root) === $before, $overlay->changes(), $changes['/bystander']], [$edit, true, $changes, 'added']);
    }
}

// These are none: other files, the same edit twice, a file that was only touched, and a new time alone.
$harmless = [
    ['echo mine > d/new', 'echo two > d/f; : > d/theirs', '/d/f', "two\n"],
    ['echo two > f', 'echo two > f', '/f', "two\n"],
    ['rm f; echo mine > d/f', 'rm f; touch -d @5 d/f', '/d/f', "mine\n"],
    ['touch f', 'echo two > f', '/f', "two\n"],
];
foreach ($harmless as [$edit, $meanwhile, $path, $contents]) {
    edited($edit, $meanwhile, $root)->commit();
    same([$edit, onDisk($root)[$path], onDisk($root)['/bystander']], [$edit, $contents, "\n"]);
}

// A file that appears under one of the script's own is not removed with it.
$overlay = edited('echo mine > new', 'echo theirs > new', $root);
$overlay->rm('/new');
throws(BashException::class, "'/new' has changed", $overlay->commit(...));

// FS-02 FS-06: a link is never written so that it leads outside, and a file's other names keep their contents.
$overlay = edited('ln -s ../../f d/up', ':', $root);
throws(BashException::class, "the link '/d/up' could lead outside", $overlay->commit(...));
same(isset(onDisk($root)['/bystander']), false);
edited('echo mine > f; ln -s /d/f absolute', fn (string $root) => link("$root/f", "$outside/hard"), $root)->commit();
same([onDisk($outside), readlink("$root/absolute")], [['/f' => "canary\n", '/hard' => "one\n"], "$root/d/f"]);

// Links that the overlay does not show stay, with their directory.
edited('rm -r d', fn (string $root) => symlink('../f', "$root/d/unseen"), $root, denySymlinks: true)->commit();
same(onDisk("$root/d"), ['/unseen' => '-> ../f']);

// So no file can take its place. Such a late failure leaves no temporary file, and the rest can be committed later.
$overlay = edited('rm -r d; echo file > d', fn (string $root) => symlink('../f', "$root/d/unseen"), $root, denySymlinks: true);
throws(BashException::class, "ENOTEMPTY: directory not empty, rm '/d'", $overlay->commit(...));
same([array_keys(onDisk($root)), $overlay->changes()], [['/d', '/d/unseen', '/f', '/large'], ['/bystander' => 'added', '/d' => 'added']]);
unlink("$root/d/unseen");
$overlay->commit();
same(onDisk($root)['/d'], "file\n");
echo "done\n";
?>
--EXPECT--
done
