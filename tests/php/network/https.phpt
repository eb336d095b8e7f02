--TEST--
HTTPS checks the certificate, against the application's own authorities if it names any
--EXTENSIONS--
openssl
--FILE--
<?php
require __DIR__ . '/network.inc';

$a = new Server(secure: true);
run(shell($a), 'curl -s $A/hello.txt');
run(shell($a, config($a, caBundle: $a->certificate)), 'curl $A/hello.txt $A/echo -d a=1 -w "%{scheme}\n"');
run(shell($a, config($a, caBundle: "$a->certificate.missing")), 'curl $A/hello.txt');
?>
--EXPECT--
$ curl -s $A/hello.txt
[60]
$ curl $A/hello.txt $A/echo -d a=1 -w "%{scheme}\n"
hello
HTTPS
POST /echo HTTP/1.1
Content-Length: 3
Content-Type: application/x-www-form-urlencoded

a=1
HTTPS
$ curl $A/hello.txt
curl: (77) Problem with the SSL CA cert (path? access rights?)
[77]
