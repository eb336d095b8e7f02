--TEST--
TZ names come from PHP's database, and the host's settings do not matter
--INI--
date.timezone=Asia/Tokyo
--FILE--
<?php
use BashBox\Bash;

require __DIR__ . '/../helpers.inc';

setlocale(LC_ALL, 'C.UTF-8');
$bash = new Bash();
$show = fn (string $zone, int $time): string => $bash->exec("TZ=$zone date -d @$time '+%H %Z %z'")->stdout;
same($show('America/New_York', 1700000000), "17 EST -0500\n");
same($show('America/New_York', 1690000000), "00 EDT -0400\n");
same($show('Europe/Paris', 5000000000), "10 CEST +0200\n");
same($show('Nowhere/City', 0), "00 Nowhere +0000\n");
same(substr($show('Asia/../Asia/Tokyo', 0), 0, 2), '00');
runs($bash, 'date -d @0 +%H%Z', "00UTC\n");
same([date_default_timezone_get(), setlocale(LC_ALL, '0')], ['Asia/Tokyo', 'C.UTF-8']);
echo "done\n";
?>
--EXPECT--
done
