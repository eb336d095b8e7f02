<?php
// Times one job in BashBox: php measure.php JOB. Job.php describes the argument and the output.

declare(strict_types=1);

use BashBox\Agent\BashTool;
use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\Commands\CommandContext;
use BashBox\Commands\CommandInterface;
use BashBox\Exceptions\ExecutionLimitException;
use BashBox\ExecOptions;
use BashBox\ExecResult;
use BashBox\Filesystem\DiskQuota;
use BashBox\Filesystem\InMemoryFs;
use BashBox\Filesystem\MountableFs;
use BashBox\Filesystem\OverlayFs;
use BashBox\Filesystem\ReadWriteFs;
use BashBox\Limits;

require __DIR__ . '/../php/UserFs.inc';
require __DIR__ . '/memory.php';
require __DIR__ . '/Stopwatch.php';

const HOME = '/home/user';
const RAISED = 2_000_000_000;

final class PhpBasename implements CommandInterface
{
    public function getName(): string
    {
        return 'basename';
    }

    public function execute(array $args, CommandContext $commandContext): ExecResult
    {
        return new ExecResult(basename($args[0]) . "\n");
    }
}

/** @return array<string, string> by path in the sandbox */
function load(string $folder, string $path): array
{
    if (is_file("$folder/$path")) {
        return [HOME . "/$path" => file_get_contents("$folder/$path")];
    }
    $names = array_diff(scandir("$folder/$path"), ['.', '..']);
    return array_merge(...array_map(fn (string $name): array => load($folder, "$path/$name"), $names));
}

function mounted(OverlayFs|ReadWriteFs $disk): MountableFs
{
    $fs = new MountableFs(new InMemoryFs());
    $fs->mount(HOME, $disk);
    return $fs;
}

/** @param array<string, string> $files */
function makeBash(string $interface, string $folder, array $files, Limits $limits): Bash
{
    $quota = new DiskQuota($limits->maxFilesystemBytes, $limits->maxFilesystemFiles);
    $bash = new Bash(match ($interface) {
        'overlay' => new BashOptions(mounted(new OverlayFs($folder, true, $quota)), limits: $limits),
        'disk' => new BashOptions(mounted(new ReadWriteFs($folder, true, $quota)), limits: $limits),
        'php-fs' => new BashOptions(new UserFs(new InMemoryFs($files, $quota)), limits: $limits),
        'lasting' => new BashOptions(limits: $limits, initialFiles: $files, persistState: true),
        default => new BashOptions(limits: $limits, initialFiles: $files),
    });
    if ($interface === 'php-command') {
        $bash->registerCommand(new PhpBasename());
    }
    return $bash;
}

function collectLive(Bash $bash, string $script): string
{
    $chunks = [];
    $bash->exec($script, new ExecOptions(onOutput: function (int $fd, string $bytes) use (&$chunks): void {
        $chunks[] = $bytes;
    }));
    return implode($chunks);
}

/**
 * @param array<string, string> $files
 * @return Closure(Bash, string): string what runs a script and returns its output
 */
function makeRunner(string $interface, array $files): Closure
{
    return fn (Bash $bash, string $script): string => match ($interface) {
        'stdin' => $bash->exec($script, new ExecOptions(stdin: reset($files)))->stdout,
        'live' => collectLive($bash, $script),
        'tool' => (new BashTool($bash))->run($script),
        'lasting' => implode(array_map(fn (string $line) => $bash->exec($line)->stdout, explode("\n", $script))),
        default => $bash->exec($script)->stdout,
    };
}

$job = json_decode($argv[1]);
$workload = $job->workload;
$files = array_merge(...array_map(fn (string $input): array => load($job->folder, $input), $workload->inputs));
$run = makeRunner($workload->interface, $files);
echo "\n";

// The first run finds which of the default limits the work does not fit, and how much memory it takes.
$raised = $job->scale > 1 ? ['maxFilesystemBytes' => RAISED, 'maxFilesystemFiles' => RAISED] : [];
$resident = resetPeakKilobytes();
do {
    $limits = new Limits(...$raised);
    try {
        $stdout = $run(makeBash($workload->interface, $job->folder, $files, $limits), $workload->script);
    } catch (ExecutionLimitException $stop) {
        $raised[$stop->limit] = isset($raised[$stop->limit]) ? throw $stop : RAISED;
    }
} while (!isset($stdout));
$kilobytes = peakKilobytes() - $resident;

// No script comes twice, so that a cache of compiled scripts would gain nothing.
$count = 0;
$next = function () use ($workload, &$count): string {
    return "$workload->script\n# " . $count++;
};
$stopwatch = new Stopwatch(...(array) $job->stopwatch);
$seconds = $workload->group === 'call'
    ? $stopwatch->best(fn (string $script) => (new Bash())->exec($script)->stdout, $next)
    : $stopwatch->best(
        fn (array $arguments) => $run(...$arguments),
        fn (): array => [makeBash($workload->interface, $job->folder, $files, $limits), $next()],
    );
$note = implode(', ', array_keys($raised));
echo json_encode(['seconds' => $seconds, 'digest' => md5($stdout), 'kilobytes' => $kilobytes, 'note' => $note]);
