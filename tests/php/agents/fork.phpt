--TEST--
ISO-09: a fork has the same state, files, commands and limits, and goes its own way
--FILE--
<?php
require __DIR__ . '/agents.inc';

use BashBox\{Bash, BashOptions, Limits};
use BashBox\Exceptions\ExecutionLimitException;
use BashBox\Filesystem\{DiskQuota, InMemoryFs, OverlayFs, ReadOnlyFs, ReadWriteFs};
use BashBox\Network\NetworkConfig;

$options = new BashOptions(limits: new Limits(maxLoopIterations: 3, maxFilesystemBytes: 1000), network: new NetworkConfig(), persistState: true);
$bash = bashWith(['peek' => fn ($args, $ctx) => $ctx->fs->readFile('/f')], $options);
$bash->exec('x=1; cd /; echo -n a > f; echo -n b >> f; ln f g; echo dev > /dev/note; printf %600s > big');
$fork = $bash->fork();
runs($fork, 'x=2; echo -n fork >> g; rm big; cd /tmp; peek; cat /dev/note; type -t curl', "abforkdev\nfile\n");
runs($bash->fork(), 'echo -n second >> f; peek', 'absecond');
runs($bash, 'echo -n base >> f; echo $x $PWD; peek; wc -c < big', "1 /\nabbase600\n");
runs($bash->fork(), 'printf %600s > more', '', "bash: printf: write error: No space left on device\n", 1);
$fork->registerCommand(command('extra', fn () => ''));
runs($bash, 'type -t extra', '', '', 1);
unset($bash);
runs($fork, 'echo $x $PWD; peek; printf %600s > more', "2 /tmp\nabfork");
throws(ExecutionLimitException::class, 'Loop', fn () => $fork->exec('while :; do :; done'));

$plain = (new Bash(new BashOptions(cwd: '/w', env: ['A' => '1'])))->fork();
runs($plain, 'A=2; cd /', '');
runs($plain, 'echo $A $PWD', "1 /w\n");
same(array_map(get_class(...), $plain->getMounts()), ['/' => InMemoryFs::class]);

// What the mounts shared with each other, their copies share with each other. Real directories are not copied.
$quota = new DiskQuota(100);
$bash = lasting(fs: tree([
    '/project' => new OverlayFs(realDirectory(['a' => "a\n", 'b' => "b\n"])),
    '/data' => $data = new InMemoryFs([], $quota),
    '/view' => new ReadOnlyFs($data),
    '/more' => new InMemoryFs([], $quota),
    '/out' => $real = new ReadWriteFs(realDirectory()),
]));
$bash->exec('rm /project/a');
$fork = $bash->fork();
runs($fork, 'echo c > /project/b; printf %60s > /data/f; ls /project /view; touch /out/f', "/project:\nb\n\n/view:\nf\n");
same($fork->exec('printf %60s > /more/f')->exitCode, 1);
runs($bash, 'cat /project/*; ls /view; ls /out; printf %60s > /more/f', "b\nf\n");
same(array_keys($fork->getMounts()), ['/', '/data', '/more', '/out', '/project', '/view']);
same([$fork->getMounts()['/out'], $bash->getMounts()['/data'], $fork->getMounts()['/data']->readdir('/')], [$real, $data, ['f']]);

// Contents are shared, so the copies of a large file take no memory.
$bash = new Bash(new BashOptions(initialFiles: ['/large' => $large = str_repeat('x', 8 << 20)]));
$forks = array_map(fn () => $bash->fork(), range(1, 100));
$before = memory_get_usage();
$contents = array_map(fn (Bash $fork): string => $fork->readFile('/large'), $forks);
same([$contents[99] === $large, memory_get_usage() - $before < 1 << 20], [true, true]);
echo "done\n";
?>
--EXPECT--
done
