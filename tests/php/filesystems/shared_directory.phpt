--TEST--
FS-15: a real directory keeps its set-group-id bit, and gains none
--FILE--
<?php
use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\Filesystem\ReadWriteFs;

require __DIR__ . '/../helpers.inc';

$root = realDirectory(['shared/f' => 'x', 'plain/f' => 'x']);
chmod("$root/shared", 02775);
chmod("$root/plain", 0755);
umask(077);
$bash = new Bash(new BashOptions(fs: new ReadWriteFs($root), cwd: '/'));
$mode = function (string $path) use ($root): string {
    clearstatcache();
    return decoct(fileperms("$root/$path") & 07777);
};

same($bash->exec('chmod 664 shared/f; chmod -R o-r shared; mkdir shared/new; chmod -R g+s plain')->stderr, '');
same(array_map($mode, ['shared', 'shared/new', 'shared/f', 'plain']), ['2771', '2755', '660', '755']);
same($bash->exec('chmod g-s shared; chmod 0 shared/f; chmod -R u+w shared')->stderr, '');
same(array_map($mode, ['shared', 'shared/f']), ['771', '200']);
echo "done\n";
?>
--EXPECT--
done
