<?php
// Reads the tables in workloads/. tests/README.md describes the format.

declare(strict_types=1);

final class Workload
{
    /** The size of the inputs of the group "small", against that of the others. */
    public const SMALL = 0.001;
    private const ROW = '/^(\w[\w-]*(?:@(\S+))?) +(.*(?:\n .*)*)/m';

    /** @param list<string> $inputs */
    private function __construct(
        public readonly string $group,
        public readonly string $name,
        public readonly string $interface,
        public readonly string $script,
        public readonly array $inputs,
    ) {
    }

    public function title(): string
    {
        return "$this->group/$this->name";
    }

    /**
     * Each workload on inputs comes a second time, in the group "small".
     *
     * @param list<string> $inputNames
     * @return list<self>
     */
    public static function all(array $inputNames): array
    {
        $large = $small = [];
        foreach (glob(__DIR__ . '/workloads/*.txt') as $file) {
            $group = basename($file, '.txt');
            preg_match_all(self::ROW, file_get_contents($file), $rows, PREG_SET_ORDER);
            foreach ($rows as [, $name, $interface, $script]) {
                $script = preg_replace('/\n +/', "\n", $script);
                $inputs = array_values(array_filter($inputNames, fn (string $input) => str_contains($script, $input)));
                $large[] = new self($group, $name, $interface, $script, $inputs);
                if ($inputs !== []) {
                    $small[] = new self('small', $name, $interface, $script, $inputs);
                }
            }
        }
        return [...$large, ...$small];
    }
}
