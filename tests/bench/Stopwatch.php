<?php
// Takes the shortest of several runs, by the wall clock or in CPU time.

declare(strict_types=1);

final class Stopwatch
{
    /** @param float $seconds how long to go on repeating */
    public function __construct(public readonly bool $countsCpu, public readonly float $seconds)
    {
    }

    /**
     * A short action is run at least three times.
     *
     * @param Closure(mixed): mixed $action is given what `$prepare` returns
     * @param ?Closure(): mixed $prepare comes before each run, and is not timed
     */
    public function best(Closure $action, ?Closure $prepare = null): float
    {
        $best = INF;
        $began = $this->now();
        $batch = 1;
        for ($runs = 0; $runs === 0 || $this->now() - $began < $this->seconds * ($runs < 3 ? 3 : 1); $runs++) {
            $subjects = array_map($prepare ?? fn () => null, range(1, $batch));
            $start = $this->now();
            foreach ($subjects as $subject) {
                $action($subject);
            }
            $elapsed = $this->now() - $start;
            // The clock's own cost and steps are too large for a shorter time.
            if ($elapsed < 50e-6) {
                $batch *= 2;
                $runs = -1;
            } else {
                $best = min($best, $elapsed / $batch);
            }
        }
        return $best;
    }

    private function now(): float
    {
        if (!$this->countsCpu) {
            return hrtime(true) / 1e9;
        }
        $seconds = fn (array $usage): float => $usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec']
            + ($usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec']) / 1e6;
        return $seconds(getrusage()) + $seconds(getrusage(1));
    }
}
