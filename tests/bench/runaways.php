<?php
// Runs each runaway script with a deadline of one second, in a process of its own under a cap on memory and time.
// Prints those that end over 100 ms late or hold more than the stated memory, and then the worst of each.
//
//     ./dev runaways [REGEX]

declare(strict_types=1);

use BashBox\Exceptions\ExecutionLimitException;
use BashBox\{ExecOptions, Limits};

require __DIR__ . '/../php/threats/runaways.inc';

const DEADLINE_MS = 1000;
const LATEST_MS = 100;
const MOST_MIB = 256 + 3 * 64 + 32;

/** @return array{float, float, string} milliseconds past the deadline, MiB, and how it ended */
function measure(BashBox\Bash $bash, string $script, Limits $limits): array
{
    [$reader, $writer] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
    if (!pcntl_fork()) {
        posix_setrlimit(POSIX_RLIMIT_CPU, 5, 5);
        posix_setrlimit(POSIX_RLIMIT_DATA, 12 << 30, 12 << 30); // the stacks of 1,024 tasks are 8 GiB of addresses
        [$start, $held] = [hrtime(true), getrusage()['ru_maxrss']];
        try {
            $result = $bash->exec(withPrelude($script), new ExecOptions(limits: $limits));
            $end = "status $result->exitCode " . json_encode(substr($result->stderr, 0, 60), JSON_INVALID_UTF8_IGNORE);
        } catch (ExecutionLimitException $stop) {
            $end = $stop->getMessage();
        }
        $late = (hrtime(true) - $start) / 1e6 - DEADLINE_MS;
        fwrite($writer, serialize([$late, (getrusage()['ru_maxrss'] - $held) / 1024, $end]));
        posix_kill(getmypid(), SIGKILL);
    }
    fclose($writer);
    pcntl_wait($status);
    return unserialize(stream_get_contents($reader)) ?: [INF, 0.0, 'signal ' . pcntl_wtermsig($status)];
}

$bash = bashForRunaways(10_000_000);
// With the counts out of the way, only time and memory can stop a loop.
$limits = new Limits(maxCommandCount: PHP_INT_MAX, maxLoopIterations: PHP_INT_MAX, maxExecutionTimeMs: DEADLINE_MS);
$count = $latest = $most = 0;
foreach (runaways() as $place => $script) {
    if (!preg_match('~' . ($argv[1] ?? '') . '~', "$place: $script")) {
        continue;
    }
    [$late, $mebibytes, $end] = measure($bash, $script, $limits);
    if ($late > LATEST_MS || $mebibytes > MOST_MIB || isset($argv[1])) {
        printf("%s: %+.0f ms, %.0f MiB, %s\n    %s\n", $place, $late, $mebibytes, $end, $script);
    }
    [$count, $latest, $most] = [$count + 1, max($latest, $late), max($most, $mebibytes)];
}
printf("%d scripts: at worst %.0f ms late, and %.0f MiB\n", $count, $latest, $most);
exit($latest > LATEST_MS || $most > MOST_MIB ? 1 : 0);
