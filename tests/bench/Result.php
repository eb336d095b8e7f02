<?php
// What was measured of one workload.

declare(strict_types=1);

final class Measurement
{
    /** @param string $digest the MD5 of stdout */
    public function __construct(
        public readonly float $seconds,
        public readonly string $digest,
        public readonly int $kilobytes = 0,
        public readonly string $note = '',
    ) {
    }
}

final class Result
{
    public readonly string $rival;

    /**
     * @param array<string, Measurement> $rivals by name; "bash" decides what the output must be
     * @param ?Measurement $larger ours on ten times the inputs, and `$largerDigest` what it must print
     */
    public function __construct(
        public readonly Workload $workload,
        public readonly Measurement $ours,
        public readonly array $rivals,
        public readonly ?Measurement $larger = null,
        private readonly ?string $largerDigest = null,
    ) {
        $correct = array_filter($rivals, fn (Measurement $rival): bool => $rival->digest === $rivals['bash']->digest);
        $seconds = array_map(fn (Measurement $rival): float => $rival->seconds, $correct);
        $this->rival = array_search(min($seconds), $seconds, true);
    }

    public function isCorrect(): bool
    {
        return $this->ours->digest === $this->rivals['bash']->digest && $this->larger?->digest === $this->largerDigest;
    }

    /** How many times as long the larger inputs take. */
    public function growth(): ?float
    {
        return $this->larger ? $this->larger->seconds / $this->ours->seconds : null;
    }

    /** How many times as fast we are as the named rival, or as the fastest. */
    public function ratio(?string $rival = null): float
    {
        return $this->rivals[$rival ?? $this->rival]->seconds / $this->ours->seconds;
    }
}

/** The correct results of one group, from the lowest ratio up. */
final class Group
{
    /** @param non-empty-list<Result> $results */
    private function __construct(public readonly array $results)
    {
    }

    /**
     * @param list<Result> $results
     * @return array<string, self>
     */
    public static function of(array $results): array
    {
        $groups = [];
        foreach (array_filter($results, fn (Result $result): bool => $result->isCorrect()) as $result) {
            $groups[$result->workload->group][] = $result;
        }
        return array_map(function (array $members): self {
            usort($members, fn (Result $a, Result $b): int => $a->ratio() <=> $b->ratio());
            return new self($members);
        }, $groups);
    }

    /** The geometric mean. */
    public function ratio(?string $rival = null): float
    {
        $logarithms = array_map(fn (Result $result): float => log($result->ratio($rival)), $this->results);
        return exp(array_sum($logarithms) / count($logarithms));
    }
}
