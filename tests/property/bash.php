<?php
// Generated scripts must give the stdout, stderr and status that bash 5.2 gives: php bash.php [FIRST_SEED [COUNT]]
//
// A script that differs is shown with only the lines that it needs to differ.

declare(strict_types=1);

use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\Exceptions\ExecutionLimitException;
use BashBox\Limits;

require __DIR__ . '/../support/property.php';
require __DIR__ . '/../support/ScriptCase.php';
require __DIR__ . '/../support/ScriptGenerator.php';

const MOST_SHOWN = 25;

function inBash(string $script, string $folder): Outcome
{
    $environment = ['HOME' => '/home/user', 'PATH' => '/usr/bin:/bin', 'LANG' => 'C.UTF-8'];
    $streams = [['file', '/dev/null', 'r'], ['pipe', 'w'], $errors = tmpfile()];
    $process = proc_open(['/bin/bash', '-c', $script, 'bashbox'], $streams, $pipes, $folder, $environment);
    $output = stream_get_contents($pipes[1]);
    $status = proc_close($process);
    array_map(unlink(...), glob("$folder/*"));
    rewind($errors);
    return Outcome::ofRealBash($output, stream_get_contents($errors), $status);
}

function inBashBox(string $script): Outcome
{
    $result = (new Bash(new BashOptions(limits: new Limits(maxCommandCount: 1_000_000))))->exec($script);
    return new Outcome($result->stdout, $result->stderr, $result->exitCode);
}

/** @param list<string> $lines */
function differs(array $lines, string $folder): bool
{
    $script = ScriptGenerator::script($lines);
    // BashBox goes first, so that a script which passes a limit never reaches the real shell.
    return !inBashBox($script)->equals(inBash($script, $folder));
}

/** @param list<string> $lines */
function show(int $seed, array $lines, string $folder): void
{
    foreach (array_reverse(array_keys($lines)) as $index) {
        $fewer = array_diff_key($lines, [$index => true]);
        $lines = differs($fewer, $folder) ? $fewer : $lines;
    }
    $script = ScriptGenerator::script($lines);
    $expected = explode("\n", inBash($script, $folder)->format());
    $actual = explode("\n", inBashBox($script)->format());
    $first = array_key_first(array_diff_assoc($expected, $actual)) ?? 0;
    echo "seed $seed:\n", implode("\n", $lines), "\n";
    echo '  bash:    ', implode(' | ', array_slice($expected, $first, 3)), "\n";
    echo '  BashBox: ', implode(' | ', array_slice($actual, $first, 3)), "\n";
}

if (!str_starts_with((string) shell_exec('/bin/bash -c \'echo $BASH_VERSION\''), '5.2.')) {
    skip('/bin/bash is not bash 5.2');
}

// PHP ignores SIGPIPE, and its children would inherit that.
pcntl_signal(SIGPIPE, SIG_DFL);
$folder = sys_get_temp_dir() . '/bashbox-differential-' . getmypid();
mkdir($folder);
$generator = new ScriptGenerator();
$first = (int) ($argv[1] ?? 1);
$count = (int) ($argv[2] ?? 400);
$failures = $tooLarge = 0;
for ($seed = $first; $seed < $first + $count && $failures < MOST_SHOWN; $seed++) {
    $lines = $generator->lines($seed);
    try {
        if (differs($lines, $folder)) {
            show($seed, $lines, $folder);
            $failures++;
        }
    } catch (ExecutionLimitException $stop) {
        // A loop can multiply a value's length on each turn.
        in_array($stop->limit, ['maxOutputSize', 'maxStringLength'], true) ? $tooLarge++ : throw $stop;
    }
}
rmdir($folder);
echo $seed - $first, " scripts, $failures differed, $tooLarge grew too large to compare\n";
exit($failures || $tooLarge > $count / 10 ? 1 : 0);
