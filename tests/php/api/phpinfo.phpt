--TEST--
phpinfo() names the versions of the extension and its libraries
--FILE--
<?php
(new ReflectionExtension('bashbox'))->info();
?>
--EXPECTF--
bashbox

BashBox support => enabled
Version => %d.%d.%d
libarchive => libarchive %d.%s
libcurl => %d.%s
OpenSSL => %s %d.%s
PCRE2 => %d.%s
utf8proc => %d.%s
zlib => %d.%s
