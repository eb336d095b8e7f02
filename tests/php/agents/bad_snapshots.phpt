--TEST--
ISO-11: a cut, altered, oversized, newer or forged snapshot is refused with its cause
--FILE--
<?php
require __DIR__ . '/agents.inc';

use BashBox\{Bash, BashOptions, Limits};
use BashBox\Exceptions\{BashException, ExecutionLimitException};
use BashBox\Filesystem\{DiskQuota, InMemoryFs, OverlayFs};

function refused(string $snapshot, string $cause, BashOptions $options = new BashOptions()): void
{
    throws(BashException::class, $cause, fn () => Bash::restore($snapshot, $options));
}

$bash = lasting();
$bash->exec('a=({1..50}); s=$(seq 500); f() { if :; then echo; fi; }; seq 500 > file; touch {1..5}');
$snapshot = $bash->snapshot();
$header = strpos($snapshot, "\n") + 1;

refused('', 'is empty');
refused(serialize([]), 'not a BashBox snapshot');
refused("$snapshot\n", 'has been altered');
refused(str_replace('snapshot 1 ', 'snapshot 2 ', $snapshot), 'version 2, which is newer');
refused('BashBox snapshot 10 in another form', 'version 10, which is newer');
refused(str_replace('snapshot 1 ', 'snapshot 0 ', $snapshot), 'version is wrong');
for ($at = 1; $at < strlen($snapshot); $at += $at < $header ? 1 : 37) {
    refused(substr($snapshot, 0, $at), 'cut short');
    refused(substr_replace($snapshot, $snapshot[$at] ^ "\x01", $at, 1), $at < $header ? 'snapshot' : 'checksum is wrong');
}

foreach (['maxFilesystemBytes' => 1000, 'maxFilesystemFiles' => 9] as $limit => $value) {
    refused($snapshot, 'is too large', new BashOptions(limits: new Limits(...[$limit => $value])));
}
$limits = ['maxArrayElements' => 49, 'maxStringLength' => 1000, 'maxInputSize' => 9, 'maxTokens' => 5, 'maxAstDepth' => 2, 'maxMemoryBytes' => 20000];
foreach ($limits as $limit => $value) {
    $options = new BashOptions(limits: new Limits(...[$limit => $value]));
    same(throws(ExecutionLimitException::class, 'limit exceeded', fn () => Bash::restore($snapshot, $options))->limit, $limit);
}

// C-07: wherever memory runs out, the filesystem is left as it was, with its quota.
$fs = new InMemoryFs(['/tmp/old' => ''], $quota = new DiskQuota(maxFiles: 11));
for ($memory = 0, $restored = null; !$restored; $memory += 97) {
    same($fs->exists('/tmp/old') && !$fs->exists('/home/user/file'), true);
    try {
        $restored = Bash::restore($snapshot, new BashOptions(fs: $fs, limits: new Limits(maxMemoryBytes: $memory)));
    } catch (ExecutionLimitException) {
    }
}
$quota->charge(0, 1, '/last');
throws(RuntimeException::class, 'ENOSPC', fn () => $quota->charge(0, 1, '/beyond'));

// PHP-01: one that PHP has no room for is an exception, and no fatal error.
$bash->exec('truncate -s 20M large');
ini_set('memory_limit', '16M');
throws(ExecutionLimitException::class, "PHP's memory_limit", $bash->snapshot(...));

$volume = record('volume', 'memory', '/');
$entry = fn (string $type, string $path, string ...$contents): string => record($type, $path, '0644', 0, 0, 0, 0, ...$contents);
$shell = fn (string $name, string|int ...$fields): string => record('shell', record($name, ...$fields));
$forgeries = [
    ["mount 1:/\n", '"mount" is unknown'],
    ["\0", 'has no name'],
    ["volume 6:memory\n", 'lacks a field'],
    ["volume 6:memory 1:/ 0:\n", 'does not end'],
    ["volume 6:memory 99999999999999999999999:/\n", 'bad length'],
    [record('volume', 'disk', '/'), 'unknown word'],
    [$entry('file', '/f', ''), 'before any volume'],
    ...array_map(
        fn (string $path): array => [$volume . $entry('file', $path, ''), 'bad path'],
        ['', 'f', '/../f', '/./f', '//f', '/f/', "/f\0", '/' . str_repeat('n', 256), str_repeat('/n', 2048)],
    ),
    [$volume . $entry('file', '/', ''), 'does not fit'],
    [$volume . $entry('file', '/d/f', ''), 'does not fit'],
    [$volume . $entry('file', '/f', '') . $entry('directory', '/f'), 'does not fit'],
    [$volume . $entry('directory', '/d') . $entry('link', '/l', 'd') . $entry('file', '/l/f', ''), 'does not fit'],
    [$volume . $entry('directory', '/d') . record('hard-link', '/d/loop', '/d'), 'does not fit'],
    [$volume . $entry('link', '/l', ''), 'bad target'],
    [$volume . record('directory', '/d', '10000', 0, 0, 0, 0), 'bad mode'],
    [$volume . record('directory', '/d', '0755', 0, 1000000000, 0, 0), 'bad number'],
    [$volume . record('removed', '/f'), 'out of place'],
    [$volume . $volume . $entry('file', '/f', ''), 'no InMemoryFs'],
    [record('shell', '') . record('shell', ''), '"shell" is unknown'],
    [$shell('cwd', '/a/../b', '/'), 'bad path'],
    [$shell('variable', 'x', 'Z'), 'attribute'],
    [$shell('array', 'x', 'aA'), 'two kinds'],
    [$shell('array', 'x', ''), 'no array'],
    [$shell('array', 'x', 'a', -1, ''), 'bad number'],
    [$shell('variable', 'x', 'a', 'scalar'), 'does not end'],
    [$shell('special', 'HOME', ''), 'ordinary variable'],
    [$shell('option', 'shopt', 'restricted_shell', 'on'), 'unknown option'],
    [$shell('trap', 'EXIT', 'touch /ran'), 'unknown signal'],
    ...array_map(
        fn (string $body): array => [$shell('function', 'f', '', 'main', 1, $body), 'not one function'],
        ['', '{ :', 'touch /ran', '{ :; }; touch /ran', '{ :; } &'],
    ),
];
foreach ($forgeries as [$body, $cause]) {
    refused(sealed($body), $cause);
}

$onOverlay = fn (int $memory = 1 << 28) => new BashOptions(fs: new OverlayFs(realDirectory()), limits: new Limits(maxMemoryBytes: $memory));
$overlay = record('volume', 'overlay', '/');
refused(sealed($overlay . $entry('link', '/l', '/etc')), 'denies them', $onOverlay());
$removals = sealed($overlay . implode(array_map(fn (int $n): string => record('removed', "/$n"), range(1, 10000))));
throws(ExecutionLimitException::class, 'Memory limit', fn () => Bash::restore($removals, $onOverlay(1 << 20)));
echo "done\n";
?>
--EXPECT--
done
