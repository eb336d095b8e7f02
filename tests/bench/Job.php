<?php
// A workload with its inputs in place, and the way it is passed to the process that times an embedded interpreter.

declare(strict_types=1);

final class Job
{
    private const SECONDS_TO_START = 0.5;
    private const SLOWDOWN_WHEN_BUSY = 5;

    public function __construct(
        public readonly Workload $workload,
        public readonly string $folder,
        public readonly Stopwatch $stopwatch,
    ) {
    }

    /**
     * The command takes this job as JSON in its last argument, and prints the fields of a Measurement as JSON.
     *
     * @param list<string> $command
     * @param float $patience the seconds to allow beyond what a quick workload needs
     */
    public function handTo(array $command, float $patience): Measurement
    {
        $slowdown = $this->stopwatch->countsCpu ? self::SLOWDOWN_WHEN_BUSY : 1;
        $seconds = (self::SECONDS_TO_START + $this->stopwatch->seconds + $patience) * $slowdown;
        $words = ['timeout', (string) $seconds, ...$command, json_encode($this)];
        $reply = (string) shell_exec(implode(' ', array_map(escapeshellarg(...), $words)) . ' 2>&1');
        return new Measurement(...json_decode($reply, true) ?? [INF, '', 'note' => trim($reply) ?: 'stopped']);
    }
}
