--TEST--
VirtualPath, UnixFileMode, DiskQuota, FsStat and DirentEntry
--FILE--
<?php
use BashBox\Filesystem\DirentEntry;
use BashBox\Filesystem\DiskQuota;
use BashBox\Filesystem\FsStat;
use BashBox\Filesystem\InMemoryFs;
use BashBox\Filesystem\UnixFileMode;
use BashBox\Filesystem\VirtualPath;

require __DIR__ . '/../helpers.inc';

same([VirtualPath::normalize('a//./b/../../../c/'), VirtualPath::normalize('')], ['/c', '/']);
same([VirtualPath::resolve('/a/b', '../c'), VirtualPath::resolve('/a', '/b/.')], ['/a/c', '/b']);
same([UnixFileMode::symbolic(0754), UnixFileMode::symbolic(0107644)], ['rwxr-xr--', 'rwSr-Sr-T']);
same([UnixFileMode::adjust('u+x,go-r', 0644), UnixFileMode::adjust('+w', 0444, umask: 022)], [0700, 0644]);
same([UnixFileMode::adjust('a+X', 0600, true), UnixFileMode::adjust('u+q', 0)], [0711, null]);
same(array_values((array) new FsStat(true, false, false, 0644, 3, 4)), [true, false, false, 0644, 3, 4, 0, 1]);
same((new DirentEntry('a', false, true, false))->isDirectory, true);

$quota = new DiskQuota(maxFiles: 4);
same([$quota->maxBytes, (new DiskQuota())->maxFiles], [DiskQuota::DEFAULT_BYTES, DiskQuota::DEFAULT_FILES]);
[$one, $two] = [new InMemoryFs(['/a' => ''], $quota), new InMemoryFs(['/b' => ''], $quota)];
throws(RuntimeException::class, "ENOSPC: no space left on device, write '/p'", fn () => $quota->charge(0, 1, '/p'));
throws(RuntimeException::class, 'ENOSPC', fn () => $quota->charge(PHP_INT_MAX, 0, '/p'));
$one->rm('/a');
$two->writeFile('/c', '');
echo "done\n";
?>
--EXPECT--
done
