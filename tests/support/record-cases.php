<?php
// Fills in the expectations of .cases files from real bash and the GNU tools: php record-cases.php PATH...
//
// Each script runs under bubblewrap, with no network, a read-only system and an empty /home/user.

declare(strict_types=1);

require __DIR__ . '/ScriptCase.php';

const SECONDS_PER_CASE = 10;
const ENVIRONMENT = [
    'HOME' => '/home/user',
    'USER' => 'user',
    'PATH' => '/usr/local/bin:/usr/bin:/bin',
    'LANG' => 'C.UTF-8',
    'TZ' => 'UTC',
];
const LAUNCHER = <<<'BASH'
    for path in /dev/fd/*; do
        descriptor=${path##*/}
        ((descriptor < 3)) || exec {descriptor}>&-
    done
    umask 022
    ulimit -v 2000000 -f 200000
    exec bash -c "$0" bashbox
    BASH;

/** @return list<string> */
function sandboxCommand(): array
{
    $command = [
        'bwrap', '--unshare-all', '--die-with-parent', '--new-session', '--clearenv',
        '--uid', '1000', '--gid', '1000', '--hostname', 'localhost',
        '--ro-bind', '/usr', '/usr', '--tmpfs', '/usr/local', '--dev', '/dev', '--proc', '/proc',
        '--symlink', 'usr/bin', '/bin', '--symlink', 'usr/lib', '/lib', '--symlink', 'usr/lib64', '/lib64',
        '--ro-bind-data', '3', '/etc/passwd', '--ro-bind-data', '4', '/etc/group',
        '--symlink', '/usr/bin/gawk', '/etc/alternatives/awk',
        '--symlink', '/usr/bin/which.debianutils', '/etc/alternatives/which',
        '--symlink', '/usr/bin/bash', '/usr/local/bin/sh',
        '--perms', '1777', '--tmpfs', '/tmp', '--perms', '0755', '--dir', '/home/user', '--chdir', '/home/user',
    ];
    if (getenv('JQ')) {
        $jq = realpath(getenv('JQ')) ?: throw new UnexpectedValueException('JQ names no file');
        $prefix = dirname($jq, 2);
        array_push($command, '--ro-bind', $prefix, '/opt/jq');
        array_push($command, '--symlink', '/opt/jq' . substr($jq, strlen($prefix)), '/usr/local/bin/jq');
    }
    foreach (ENVIRONMENT as $name => $value) {
        array_push($command, '--setenv', $name, $value);
    }
    return $command;
}

/** @return resource */
function temporaryFile(string $content = '')
{
    $file = tmpfile();
    fwrite($file, $content);
    rewind($file);
    return $file;
}

function runInBash(string $script): Outcome
{
    $process = proc_open(
        [...sandboxCommand(), '/usr/bin/bash', '-c', LAUNCHER, $script],
        [
            ['file', '/dev/null', 'r'],
            ['pipe', 'w'],
            ['pipe', 'w'],
            temporaryFile("user:x:1000:1000::/home/user:/bin/bash\n"),
            temporaryFile("user:x:1000:\n"),
        ],
        $pipes,
    );
    $output = [1 => '', 2 => ''];
    $deadline = time() + SECONDS_PER_CASE;
    while ($ready = array_filter($pipes, fn ($pipe): bool => !feof($pipe))) {
        if (time() > $deadline) {
            proc_terminate($process, SIGKILL);
            throw new UnexpectedValueException('it ran for over ' . SECONDS_PER_CASE . ' seconds');
        }
        $none = null;
        stream_select($ready, $none, $none, 1);
        foreach ($ready as $descriptor => $pipe) {
            $output[$descriptor] .= fread($pipe, 65536);
        }
    }
    if (str_starts_with($output[2], 'bwrap: ')) {
        throw new UnexpectedValueException(trim($output[2]));
    }
    return Outcome::ofRealBash($output[1], $output[2], proc_close($process));
}

// PHP ignores SIGPIPE, and its children would inherit that.
pcntl_signal(SIGPIPE, SIG_DFL);

$status = 0;
foreach (ScriptCase::findFiles(array_slice($argv, 1)) as $file) {
    [$preamble, $cases] = ScriptCase::readFile($file);
    foreach ($cases as $case) {
        try {
            $case->sections = $case->difference === null ? runInBash($case->script)->format() : $case->sections;
        } catch (UnexpectedValueException $error) {
            fwrite(STDERR, "$case->place: not recorded: {$error->getMessage()}\n");
            $status = 1;
        }
    }
    file_put_contents($file, $preamble . implode("\n", array_map(fn ($case) => $case->format(), $cases)));
    echo "$file: ", count($cases), " cases\n";
}
exit($status);
