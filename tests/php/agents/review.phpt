--TEST--
An overlay lists, shows, drops and commits its changes
--FILE--
<?php
require __DIR__ . '/agents.inc';

use BashBox\{Bash, BashOptions, ExecOptions};
use BashBox\Filesystem\{DiskQuota, OverlayFs};

$files = ['edit' => "a\nb\n", 'gone' => "x\n", 'run' => '', 'same' => "same\n", 'dir/old' => ''];
$script = 'cd /; sed -i s/b/c/ edit; rm -r gone dir; chmod +x run; touch same; echo same > same; mkdir -p new/empty; printf n > new/f; : > t; rm t';
$changes = ['/dir/old' => 'deleted', '/edit' => 'modified', '/gone' => 'deleted', '/new/f' => 'added', '/run' => 'modified'];

// The directories that Bash makes for itself are no change.
$before = onDisk($root = realDirectory($files));
$bash = new Bash(new BashOptions(fs: $overlay = new OverlayFs($root, diskQuota: new DiskQuota(200, 20))));
$bash->exec('f=$(mktemp); rm $f', new ExecOptions(cwd: '/dir/for/one/call'));
same([$overlay->changes(), $overlay->diff()], [[], '']);
$overlay->commit();
same(onDisk($root), $before);

runs($bash, $script, '');
same($overlay->changes(), $changes);
same($overlay->diff(), <<<'DIFF'
    diff --git a/dir/old b/dir/old
    deleted file mode 100644
    diff --git a/edit b/edit
    --- a/edit
    +++ b/edit
    @@ -1,2 +1,2 @@
     a
    -b
    +c
    diff --git a/gone b/gone
    deleted file mode 100644
    --- a/gone
    +++ /dev/null
    @@ -1 +0,0 @@
    -x
    diff --git a/new/f b/new/f
    new file mode 100644
    --- /dev/null
    +++ b/new/f
    @@ -0,0 +1 @@
    +n
    \ No newline at end of file
    diff --git a/run b/run
    old mode 100644
    new mode 100755

    DIFF);

// Discarding frees the quota and keeps the working directory.
for ($round = 0; $round < 10; $round++) {
    $overlay->discard();
    same([$overlay->changes(), onDisk($root)], [[], $before]);
    runs($bash, "cat /edit; ls . /tmp; $script", "a\nb\n.:\n\n/tmp:\n");
}

// A fork and a snapshot have changes of their own, which can be committed in their place.
$fork = $bash->fork();
$overlay->discard();
$restored = Bash::restore($fork->snapshot(), new BashOptions(fs: $overlay = new OverlayFs($root)));
same([$fork->getMounts()['/']->changes(), $overlay->changes()], [$changes, $changes]);
$reader = fopen("$root/edit", 'r');
$untouched = fileinode("$root/same");
$overlay->commit();
$after = ['/edit' => "a\nc\n", '/new' => 'directory', '/new/empty' => 'directory', '/new/f' => 'n', '/run' => '*', '/same' => "same\n"];
same([onDisk($root), fread($reader, 10), fileinode("$root/same")], [$after, "a\nb\n", $untouched]);
same([$overlay->changes(), $fork->getMounts()['/']->changes()], [[], []]);

// It goes on from there. A file in one of Bash's directories brings that along, and set-id bits stay behind.
runs($restored, 'echo d >> /edit; echo mine > own; chmod 6750 own; chmod 700 /new', '');
$overlay->commit();
same(array_diff_assoc(onDisk($root), $after), ['/edit' => "a\nc\nd\n", '/home' => 'directory', '/home/user' => 'directory', '/home/user/own' => "*mine\n"]);
same([fileperms("$root/home/user/own") & 07777, fileperms("$root/new") & 07777], [0750, 0700]);

// A command may discard them under its own script.
$bash = bashWith(['undo' => fn () => $overlay->discard()], new BashOptions(fs: $overlay, cwd: '/new'));
runs($bash, 'echo changed > f; mkdir d; exec 3< f; undo; cat - f <&3; echo; ls', "changed\nn\nempty\nf\n");
echo "done\n";
?>
--EXPECT--
done
