--TEST--
BashTool describes its Bash, and gives any outcome as valid UTF-8 of bounded length
--FILE--
<?php
require __DIR__ . '/agents.inc';

use BashBox\{Bash, BashOptions, Limits};
use BashBox\Agent\BashTool;
use BashBox\Filesystem\{DiskQuota, InMemoryFs, OverlayFs, ReadOnlyFs, ReadWriteFs};
use BashBox\Network\NetworkConfig;

$tool = new BashTool(new Bash());
same([$tool->name(), $tool->maxOutputBytes, (new BashTool($tool->bash, name: 'shell'))->name()], ['bash', 30000, 'shell']);
same([$tool->schema()['required'], $tool->schema()['properties']['script']['type']], [['script'], 'string']);
throws(ValueError::class, '1000', fn () => new BashTool(new Bash(), 999));
throws(Error::class, 'not been constructed', fn () => (new ReflectionClass(BashTool::class))->newInstanceWithoutConstructor()->run(''));

$transcripts = [
    'echo hi' => "hi\n",
    'true' => '[no output]',
    'exit 3' => '[exit status 3]',
    'printf out; printf err >&2; false' => "out\n[stderr]\nerr\n[exit status 1]",
    'echo warning >&2' => "[stderr]\nwarning\n",
    'printf "é\xff\xe2\x82 \xed\xa0\x80 \xf4\x90\x80\x80 \xc0\x80"' => 'é��� ��� ���� ��',
    'echo early; while :; do :; done' => "early\n[stopped by maxCommandCount: Command count limit exceeded (10000)]",
    "echo early; echo > 'a\0b'" => "early\n[stopped: ENOENT: path contains null byte]",
];
foreach ($transcripts as $script => $text) {
    same($tool->run(script: $script), $text);
}
same(str_ends_with((new BashTool(lasting()))->run('f() { f; }; f'), 'as before this call.]'), true);
$throwing = new BashTool(bashWith(['fail' => fn () => throw new LogicException('mine')]));
throws(LogicException::class, 'mine', fn () => $throwing->run('fail'));

// Long output keeps whole lines of its start and end, and counts the rest.
$text = $tool->run('seq 100000; echo oops >&2; false');
same(preg_match('/^(1\n.*\n)\[\.\.\. (\d+) bytes left out \.\.\.\]\n((\d+)\n.*100000\n)\[stderr\]\noops\n\[exit status 1\]$/s', $text, $parts), 1);
same([strlen($parts[1]) + $parts[2] + strlen($parts[3]), strlen($parts[4]), strlen($text) > 29800], [588895, 5, true]);
same(strlen($tool->run('printf %30000s')), 30000);
same(str_contains($tool->run('yes'), "y\n[stopped by maxOutputSize: "), true);

$small = new BashTool(lasting(), maxOutputBytes: 1000);
foreach (['x', '€', '\xff', '😀\n'] as $unit) {
    foreach ([[0, 2000], [2000, 0], [2000, 2000], [2000, 10], [10, 2000], [333, 0], [334, 0], [495, 496], [164, 165]] as [$out, $err]) {
        foreach (['', 'f() { f; }; f'] as $ending) {
            $text = $small->run("p() { ((\$1)) && printf '$unit%.0s' \$(seq \$1); }; p $out; p $err >&2; $ending");
            same([strlen($text) <= 1000, preg_match('//u', $text), str_contains($text, '�')], [true, 1, $unit === '\xff']);
        }
    }
}

function describes(Bash $bash, array $present, array $absent): void
{
    $description = (new BashTool($bash, 5000))->description();
    same(array_values(array_filter($present, fn (string $text): bool => !str_contains($description, $text))), []);
    same(array_values(array_filter($absent, fn (string $text): bool => str_contains($description, $text))), []);
}

describes(new Bash(), ['new shell in /home/user', ' grep ', ' jq ', '- /: in memory (room for 64 MiB and 10000 files)', 'Network: none', '5000 bytes'], ['curl', 'application', ' cd ']);
$network = new NetworkConfig(['https://me:pw@api.example.com/v1'], ['GET', 'POST'], secretHeaders: ['https://api.example.com/v1/' => ['X-Key' => 'hunter2']]);
$mounts = ['/project' => new OverlayFs($real = realDirectory()), '/out' => new ReadWriteFs($real, diskQuota: new DiskQuota(1234)), '/docs' => new ReadOnlyFs(new InMemoryFs())];
describes(
    bashWith(["bad\xff" => fn () => '', 'deploy' => fn () => ''], new BashOptions(fs: tree($mounts), limits: new Limits(maxCommandCount: 77), network: $network, persistState: true)),
    ['working directory last', ' curl ', 'application: bad� deploy', '/docs: read-only', '/project: a real directory, whose', '1234 bytes', 'GET, POST', 'added for you under: https://api.example.com/v1/', '77 commands'],
    ['hunter2', ':pw', $real],
);
describes(new Bash(new BashOptions(network: new NetworkConfig(dangerouslyAllowFullInternetAccess: true))), ['any public HTTP'], []);
echo "done\n";
?>
--EXPECT--
done
