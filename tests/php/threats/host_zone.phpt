--TEST--
Zip archives do not show the host's time zone
--ENV--
TZ=HOST-11
--FILE--
<?php
require __DIR__ . '/../helpers.inc';

$bash = new BashBox\Bash();
runs($bash, 'touch -d "2021-07-01 12:00" f; zip -q a.zip f', '');
$archive = $bash->exec('cat a.zip')->stdout;
$noon = "\x00\x60\xe1\x52";
same(substr($archive, 10, 4), $noon);
same(substr($archive, strpos($archive, "PK\1\2") + 12, 4), $noon);

$zoneless = new BashBox\ExecOptions(stdin: str_replace('UT', 'XX', $archive));
same($bash->exec('cat > b.zip; unzip -qo b.zip; date -r f +%FT%R', $zoneless)->stdout, "2021-07-01T12:00\n");
echo "done\n";
?>
--EXPECT--
done
