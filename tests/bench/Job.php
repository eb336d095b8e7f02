<?php
// A workload with its inputs in place, and the way it is passed to the process that times an embedded interpreter.

declare(strict_types=1);

final class Job
{
    private const SPARE_SECONDS = 0.3;
    private const SLOWDOWN_WHEN_BUSY = 20;

    public function __construct(
        public readonly Workload $workload,
        public readonly string $folder,
        public readonly float $scale,
        public readonly Stopwatch $stopwatch,
    ) {
    }

    /**
     * The command takes this job as JSON in its last argument. It prints an empty line once it has started, and then
     * the fields of a Measurement as JSON.
     *
     * @param list<string> $command
     * @param float $patience the seconds to allow beyond what a quick workload needs
     */
    public function handTo(array $command, float $patience): Measurement
    {
        $process = proc_open([...$command, json_encode($this)], [1 => ['pipe', 'w']], $pipes);
        $reply = (string) fgets($pipes[1]);
        $slowdown = $this->stopwatch->countsCpu ? self::SLOWDOWN_WHEN_BUSY : 1;
        $microseconds = (self::SPARE_SECONDS + $this->stopwatch->seconds + $patience) * $slowdown * 1e6;
        $none = null;
        if (stream_select($pipes, $none, $none, 0, (int) $microseconds)) {
            $reply .= stream_get_contents($pipes[1]);
        } else {
            proc_terminate($process);
        }
        proc_close($process);
        return new Measurement(...json_decode($reply, true) ?? [INF, '', 'note' => trim($reply) ?: 'stopped']);
    }
}
