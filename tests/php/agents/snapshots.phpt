--TEST--
A snapshot brings back the shell and the files in memory, on the mounts of the options
--FILE--
<?php
require __DIR__ . '/agents.inc';

use BashBox\{Bash, BashOptions, Limits};
use BashBox\Exceptions\BashException;
use BashBox\Filesystem\{DiskQuota, InMemoryFs, OverlayFs, ReadOnlyFs, ReadWriteFs};
use BashBox\Network\NetworkConfig;

$bash = lasting(env: ['A' => 'given'], initialFiles: ['/given' => "\0\xff\n 1:x"]);
$bash->exec(<<<'BASH'
    mkdir -p d/e; echo one > d/f; ln d/f hard; ln -s d/f soft; ln -s nowhere dangling; : > $'odd\n name'
    touch -d @1000000000.5 d/f d; chmod 4750 d/f; chmod 0 d/e; echo shared > /dev/note; rm -r /tmp
    cd d; x=1; f() { echo "f $x"; }
    BASH);
$inspect = 'f; echo $A $PWD; cd; stat -c "%N %a %h %s %y" / * d/*; cat soft /dev/note; ls /; echo two >> hard; cat d/f; df / | tail -1';
$copy = Bash::restore($snapshot = $bash->snapshot());
same($copy->readFile('/given'), "\0\xff\n 1:x");
same($copy->exec($inspect)->stdout, $bash->exec($inspect)->stdout);
runs($copy, 'cat d/f; y=2', "one\ntwo\n");
runs($copy, 'echo $y', "2\n");
same(sealed(explode("\n", $snapshot, 2)[1]), $snapshot);

// The snapshot's directory, variables and files win over those of the options.
$options = new BashOptions(cwd: '/other', env: ['A' => 'other', 'B' => 'other'], initialFiles: ['/other/file' => '']);
runs(Bash::restore($snapshot, $options), 'echo $A $B $PWD; ls /', "given /home/user/d\ndev\ngiven\nhome\n");
runs(Bash::restore(lasting(cwd: '/w', env: ['A' => 'early'])->snapshot()), 'echo $A $PWD', "early /w\n");

// Without a lasting shell there are only files, and the options say the rest.
$files = (new Bash(new BashOptions(initialFiles: ['/f' => "text\n"])))->snapshot();
runs($copy = Bash::restore($files, $options), 'cat /f; echo $A; ls; pwd; x=1', "text\nother\n/other\n");
runs($copy, 'echo $x', "\n");
($copy = Bash::restore($files, new BashOptions(persistState: true)))->exec('x=1');
runs($copy, 'echo $x', "1\n");

// ISO-11: commands, network and limits are never in it.
$network = new NetworkConfig(['https://api.example.com'], secretHeaders: ['https://api.example.com' => ['X-Key' => 'hunter2']]);
$bash = bashWith(['mine' => fn () => ''], new BashOptions(limits: new Limits(maxLoopIterations: 1), network: $network, persistState: true));
$bash->exec('mine; curl --version');
same(preg_match('/hunter2|example/', $bash->snapshot()), 0);
runs(Bash::restore($bash->snapshot()), 'type -t mine curl; for i in 1 2; do echo $i; done', "1\n2\n");

// Each mount is saved and restored in its place. Real directories and read-only mounts are left to the options.
$project = realDirectory(['kept' => "kept\n", 'edited' => "old\n", 'dir/removed' => '']);
$output = realDirectory();
$mounts = fn (): array => [
    '/project' => new OverlayFs($project),
    '/data' => $data = new InMemoryFs(['/seed' => 'seed']),
    '/same' => $data,
    '/out' => new ReadWriteFs($output),
    '/docs' => new ReadOnlyFs(new InMemoryFs(['/manual' => 'unsaved'])),
];
$bash = lasting(fs: tree($mounts()), cwd: '/project');
runs($bash, 'echo new > edited; rm -r dir /data/seed; echo 1 > /data/made; echo unsaved > /out/real; :', '');
$snapshot = $bash->snapshot();
same(preg_match('/unsaved|kept/', $snapshot), 0);
$copy = Bash::restore($snapshot, new BashOptions(fs: tree($mounts())));
runs($copy, 'ls; cat * /same/* /out/real /docs/manual', "edited\nkept\nnew\nkept\n1\nunsaved\nunsaved");

$restoreOn = fn (array $mounts) => fn () => Bash::restore($snapshot, new BashOptions(fs: tree($mounts)));
throws(BashException::class, "has an overlay's changes, but the options have no OverlayFs at '/project'", fn () => Bash::restore($snapshot));
throws(BashException::class, 'no OverlayFs', $restoreOn(['/project' => new ReadWriteFs($project)] + $mounts()));
throws(BashException::class, "no InMemoryFs at '/data'", $restoreOn(['/data' => new ReadOnlyFs(new InMemoryFs())] + $mounts()));
same(onDisk($project), ['/dir' => 'directory', '/dir/removed' => '', '/edited' => "old\n", '/kept' => "kept\n"]);
runs(Bash::restore(lasting(fs: tree(['/project' => new OverlayFs($project)]))->snapshot()), 'ls /', "dev\nhome\ntmp\n");

// A filesystem of the options is changed whole or not at all, and its old files do not count against the new.
$fs = new InMemoryFs(['/old' => str_repeat('o', 600)], new DiskQuota(1000));
$withFile = fn (int $size): string => (new Bash(new BashOptions(initialFiles: ['/a' => 'a', '/new' => str_repeat('n', $size)])))->snapshot();
throws(BashException::class, 'too large', fn () => Bash::restore($withFile(1000), new BashOptions(fs: $fs)));
same($fs->readdir('/'), ['home', 'old', 'tmp']);
Bash::restore($withFile(600), new BashOptions(fs: $fs));
same($fs->readdir('/'), ['a', 'home', 'new', 'tmp']);
$fs->writeFile('/b', str_repeat('b', 371));
throws(RuntimeException::class, 'ENOSPC', fn () => $fs->appendFile('/b', 'b'));

// A command may take one, and even restore it under its own script, which keeps the files that it has open.
$fs = new InMemoryFs();
$bash = bashWith([
    'save' => function () use (&$bash, &$snapshot): void { $snapshot = $bash->snapshot(); },
    'load' => function () use (&$snapshot, $fs): void { Bash::restore($snapshot, new BashOptions(fs: $fs)); },
], new BashOptions(fs: $fs, persistState: true));
$bash->exec('x=before');
runs($bash, 'x=during; echo 1 > f; save; echo 2 > f; mkdir d; exec 3< f; load; cat - f <&3; ls', "2\n1\nf\n");
runs(Bash::restore($snapshot), 'echo $x', "before\n");
echo "done\n";
?>
--EXPECT--
done
