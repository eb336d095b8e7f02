<?php
// Runs a script in a new sandbox, or at a terminal a lasting shell: php run.php [--root DIR] [SCRIPT]

declare(strict_types=1);

use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\Exceptions\ExecutionLimitException;
use BashBox\ExecOptions;
use BashBox\Filesystem\InMemoryFs;
use BashBox\Filesystem\MountableFs;
use BashBox\Filesystem\OverlayFs;

const DEMONSTRATION = <<<'BASH'
    set -x
    printf '%s\n' 'ERROR db' 'INFO web' 'ERROR cache' 'ERROR db' > app.log
    grep ERROR app.log | cut -d' ' -f2 | sort | uniq -c | sort -rn
    seq 999999999999 | grep 77 | head -2
    ls /
    BASH;

const STOPPED_STATUS = 125;
const USAGE_STATUS = 2;

final class Console
{
    private readonly Bash $bash;
    private string $directory;

    public function __construct(?OverlayFs $project, bool $isLasting)
    {
        $fs = new MountableFs(new InMemoryFs());
        $fs->mkdir($this->directory = '/home/user', ['recursive' => true]);
        if ($project !== null) {
            $fs->mount($this->directory = '/project', $project);
        }
        $this->bash = new Bash(new BashOptions(fs: $fs, cwd: $this->directory, persistState: $isLasting));
    }

    public function run(string $script): int
    {
        $passOn = fn (int $fd, string $bytes) => fwrite($fd === 1 ? STDOUT : STDERR, $bytes);
        try {
            $result = $this->bash->exec($script, new ExecOptions(onOutput: $passOn));
            $this->directory = $result->env['PWD'] ?? $this->directory;
            return $result->exitCode;
        } catch (RuntimeException $stop) {
            $limit = $stop instanceof ExecutionLimitException ? " [$stop->limit]" : '';
            fwrite(STDERR, "bashbox: {$stop->getMessage()}$limit\n");
            return STOPPED_STATUS;
        }
    }

    /** Ctrl-C stops the running command, and not the session. */
    public function converse(): int
    {
        fwrite(STDERR, "BashBox: nothing here reaches your machine. Leave with exit or Ctrl-D.\n");
        pcntl_async_signals(true);
        $status = 0;
        while (($command = $this->readCommand()) !== null) {
            pcntl_signal(SIGINT, fn () => throw new RuntimeException('Interrupted'));
            $status = trim($command) === '' ? $status : $this->run($command);
            if (preg_match('/^\s*exit(\s+\d+)?\s*$/', $command)) {
                break;
            }
        }
        return $status;
    }

    private function readCommand(): ?string
    {
        pcntl_signal(SIGINT, SIG_IGN);
        $command = '';
        do {
            fwrite(STDERR, $command === '' ? "bashbox:$this->directory\$ " : '> ');
            $line = fgets(STDIN);
            if ($line === false) {
                fwrite(STDERR, "\n");
                return null;
            }
            $command .= $line;
        } while (self::isUnfinished($command));
        return $command;
    }

    /** A script is parsed whole before any of it runs, so one that starts with exit is only parsed. */
    private static function isUnfinished(string $command): bool
    {
        try {
            $complaint = (new Bash())->exec("exit\n$command")->stderr;
        } catch (ExecutionLimitException) {
            return false;
        }
        return preg_match('/unexpected (end of file|EOF)|delimited by end-of-file/', $complaint)
            || preg_match('/(?<!\\\\)(\\\\\\\\)*\\\\\n\z/', $command);
    }
}

/** ./dev leaves the directory that it was called in, and names it in CALLER_DIRECTORY. */
function openProject(string $root): OverlayFs
{
    $caller = getenv('CALLER_DIRECTORY');
    return new OverlayFs($caller && $root && $root[0] !== '/' ? "$caller/$root" : $root, denySymlinks: false);
}

/** @param list<string> $arguments */
function main(array $arguments): int
{
    $project = ($arguments[0] ?? '') === '--root' ? openProject(array_splice($arguments, 0, 2)[1] ?? '') : null;
    if (count($arguments) > 1) {
        throw new RuntimeException('usage: ./dev run [--root DIR] [SCRIPT]');
    }
    $isInteractive = $arguments === [] && stream_isatty(STDIN);
    $console = new Console($project, $isInteractive);
    $status = $isInteractive
        ? $console->converse()
        : $console->run($arguments[0] ?? (stream_get_contents(STDIN) ?: "exec 2>&1\n" . DEMONSTRATION));
    echo $project?->diff();
    return $status;
}

try {
    exit(main(array_slice($argv, 1)));
} catch (RuntimeException $error) {
    fwrite(STDERR, "bashbox: {$error->getMessage()}\n");
    exit(USAGE_STATUS);
}
