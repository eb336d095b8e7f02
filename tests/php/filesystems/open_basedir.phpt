--TEST--
FS-15: a root outside open_basedir is refused
--FILE--
<?php
use BashBox\Filesystem\OverlayFs;
use BashBox\Filesystem\ReadWriteFs;

require __DIR__ . '/../helpers.inc';

$outside = dirname(__DIR__);
ini_set('open_basedir', __DIR__);
throws(RuntimeException::class, 'outside open_basedir', fn () => new OverlayFs($outside));
throws(RuntimeException::class, 'outside open_basedir', fn () => new ReadWriteFs(__DIR__ . '/..'));
same((new OverlayFs(__DIR__))->exists('open_basedir.phpt'), true);
echo "done\n";
?>
--EXPECT--
done
