<?php
// Sets BashBox beside the least that any program would need for the same job.

declare(strict_types=1);

use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\Filesystem\OverlayFs;
use BashBox\Limits;

final class Nothing
{
    public function exec(string $script): void
    {
    }
}

/** The shortest way to make PHP copy a string's bytes. */
function copyOf(string $bytes): string
{
    return substr($bytes, 1);
}

/** @return array<string, array{Closure, string, Closure}> by job: how BashBox does it, and the floor's name and code */
function floors(): array
{
    mt_srand(1);
    [$log, $json] = [serverLog(1), records(1)];
    $limits = new Limits(maxCommandCount: 1_000_000, maxLoopIterations: 1_000_000);
    $bash = new Bash(new BashOptions(limits: $limits, initialFiles: ['/log' => $log, '/json' => $json]));
    $nothing = new Nothing();
    $loop = 'for ((i = 0; i < 100000; i++)); do ((sum += i % 7)); done';
    $script = fn (string $script): Closure => fn () => $bash->exec($script)->exitCode === 0
        || throw new RuntimeException("$script failed");
    $search = ['`memchr` over the file', fn () => strpos($log, "\0")];
    $copy = ['a copy of the file in a new string', fn () => copyOf($log)];
    return [
        '`exec()` of an empty script' => [$script(''), 'an empty PHP method', fn () => $nothing->exec('')],
        '`new Bash` and `echo hello`' => [
            fn () => (new Bash())->exec('echo hello'),
            'a new object and an empty method',
            fn () => (new Nothing())->exec(''),
        ],
        '`new OverlayFs` on `/usr`' => [
            fn () => new OverlayFs('/usr'),
            'the same on a directory of a few files',
            fn () => new OverlayFs(__DIR__ . '/workloads'),
        ],
        '100,000 turns of an arithmetic loop' => [$script($loop), 'the same loop in PHP', function (): int {
            for ($i = $sum = 0; $i < 100000; $i++) {
                $sum += $i % 7;
            }
            return $sum;
        }],
        '`wc -l`' => [$script('wc -l /log'), ...$search],
        '`grep -c` of a literal' => [$script('grep -c "ERROR mail" /log'), ...$search],
        '`cat` into the result' => [$script('cat /log'), ...$copy],
        '`sed` with one substitution a line' => [$script('sed s/took/in/ /log'), ...$copy],
        '`awk` counting by one field' => [$script('awk \'{ n[$3]++ }\' /log'), ...$search],
        '`jq` picking one field' => [$script('jq .id /json'), '`memchr` over the file', fn () => strpos($json, "\0")],
    ] + stateFloors();
}

function bashWithFiles(int $count, int $size): Bash
{
    $paths = array_map(fn (int $n): string => '/data/' . $n % 20 . "/file-$n", range(1, $count));
    $files = array_map(fn (): string => random_bytes($size), array_flip($paths));
    return new Bash(new BashOptions(initialFiles: $files, persistState: true));
}

/** @return array<string, array{Closure, string, Closure}> as floors() */
function stateFloors(): array
{
    [$large, $small, $plain] = [bashWithFiles(1000, 10_000), bashWithFiles(1000, 10), new Bash()];
    $snapshot = $large->snapshot();
    $bytes = random_bytes(10_000_000);
    $copy = ['a copy of 10 MB and its CRC-32', fn () => crc32(copyOf($bytes))];
    return [
        '`echo hello` in a lasting shell' => [
            fn () => $small->exec('echo hello'),
            'the same without `persistState`',
            fn () => $plain->exec('echo hello'),
        ],
        '`snapshot()` of 1,000 files and 10 MB' => [fn () => $large->snapshot(), ...$copy],
        '`restore()` of that' => [fn () => Bash::restore($snapshot), ...$copy],
        '`fork()` of that' => [fn () => $large->fork(), 'that of 1,000 files and 10 KB', fn () => $small->fork()],
    ];
}

function bytesPerIdleBash(): int
{
    $resident = resetPeakKilobytes();
    $instances = array_map(fn (): Bash => new Bash(), range(1, 10000));
    array_walk($instances, fn (Bash $bash) => $bash->exec('true'));
    return intdiv((peakKilobytes() - $resident) * 1024, count($instances));
}
