--TEST--
MEM-10, FS-14: archives that unpack to too much fail, and leave the old files whole
--FILE--
<?php
use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\Exceptions\ExecutionLimitException;
use BashBox\Limits;

require __DIR__ . '/../helpers.inc';

$maker = new Bash();
runs($maker, 'cd /tmp; head -c 20000000 /dev/zero > big; gzip -k big; tar czf big.tgz big; zip -q big.zip big
    mkdir many; touch many/{1..300}; tar czf many.tgz many; zip -qr many.zip many
    echo small > small; tar cf honest.tar small', '');

// A header that claims 8 GB of data.
$header = substr_replace(substr($maker->readFile('/tmp/honest.tar'), 0, 512), '77777777777', 124, 11);
$header = substr_replace($header, '        ', 148, 8);
$liar = substr_replace($header, sprintf("%06o\0", array_sum(unpack('C*', $header))), 148, 7) . str_repeat('x', 2048);

function limited(Bash $maker, string $archive, array $limits): Bash
{
    $bash = new Bash(new BashOptions(limits: new Limits(...$limits)));
    $bash->writeFile("/home/user/$archive", $maker->readFile("/tmp/$archive"));
    $bash->writeFile('/home/user/big', "old\n");
    return $bash;
}

function fillsTheDisk(Bash $bash, string $script): void
{
    $result = $bash->exec($script);
    same($result->exitCode !== 0 && str_contains($result->stderr, 'No space left on device'), true);
}

foreach (['gunzip -f big.gz' => 'big.gz', 'tar xf big.tgz' => 'big.tgz', 'unzip -qo big.zip' => 'big.zip'] as $script => $archive) {
    $bash = limited($maker, $archive, ['maxMemoryBytes' => 4000000]);
    throws(ExecutionLimitException::class, 'Memory limit exceeded', fn () => $bash->exec($script));
    runs($bash, 'ls -A; cat big', "big\n$archive\nold\n");

    $bash = limited($maker, $archive, ['maxFilesystemBytes' => 1000000]);
    fillsTheDisk($bash, $script);
    runs($bash, 'ls -A; cat big', "big\n$archive\nold\n");
}

foreach (['tar xf many.tgz' => 'many.tgz', 'unzip -q many.zip' => 'many.zip'] as $script => $archive) {
    $bash = limited($maker, $archive, ['maxFilesystemFiles' => 100]);
    fillsTheDisk($bash, $script);
}

$bash = limited($maker, 'big.tgz', ['maxMemoryBytes' => 4000000]);
runs($bash, 'tar xOf big.tgz | wc -c', "20000000\n");
$bash->writeFile('/home/user/liar.tar', $liar);
runs($bash, 'tar xf liar.tar 2>&1; ls', "tar: Unexpected EOF in archive\ntar: Error is not recoverable: exiting now\nbig\nbig.tgz\nliar.tar\n");

// What a decompressor holds counts too: here, as much of its window as the output has reached.
runs($maker, 'cd /tmp; tar cf big.tzst --zstd big; tar cJf small.txz small; tar cjf small.tbz small', '');
$bash = limited($maker, 'big.tzst', ['maxMemoryBytes' => 8000000]);
throws(ExecutionLimitException::class, 'Memory limit exceeded', fn () => $bash->exec('tar tf big.tzst'));
throws(ExecutionLimitException::class, 'Memory limit exceeded', fn () => $bash->exec('tar cJ big'));

// A second stream whose header asks for a dictionary of 1 GiB.
$honest = $maker->readFile('/tmp/small.txz');
$header = substr_replace(substr($honest, 12, 8), chr(36), 4, 1);
$bash->writeFile('/home/user/liar.txz', $honest . substr_replace($honest, $header . pack('V', crc32($header)), 12, 12));
throws(ExecutionLimitException::class, 'Memory limit exceeded', fn () => $bash->exec('tar tf liar.txz'));

$bash = new Bash();
$bash->writeFile('/home/user/idle.tbz', $maker->readFile('/tmp/small.tbz') . str_repeat("BZh1\x17rE8P\x90\0\0\0\0", 160000));
runs($bash, 'tar tf idle.tbz 2>&1 >/dev/null | head -1', "bzip2: (stdin): Too much input without output\n");
echo "done\n";
?>
--EXPECT--
done
