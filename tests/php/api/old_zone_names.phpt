--TEST--
A zone whose name reads as a rule has its real past
--SKIPIF--
<?php if (!@timezone_open('EST5EDT')) die('skip the zone database has no old names'); ?>
--FILE--
<?php
echo (new BashBox\Bash())->exec('for zone in EST5EDT PST8PDT; do TZ=$zone date -d @1143900000; done')->stdout;
?>
--EXPECT--
Sat Apr  1 09:00:00 EST 2006
Sat Apr  1 06:00:00 PST 2006
