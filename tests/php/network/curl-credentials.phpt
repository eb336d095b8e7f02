--TEST--
NET-08 NET-09 NET-17: credentials, secrets and cookies stay where they belong
--FILE--
<?php
require __DIR__ . '/network.inc';

$a = new Server('A');
$b = new Server('B');
$config = config(
    $a,
    allowedUrlPrefixes: [$a->url, $b->url],
    allowedMethods: ['GET', 'TRACE'],
    secretHeaders: ["$a->url/has-key" => ['X-Key' => 'secret'], "$a->url/redirect" => ['X-Key' => 'secret']],
);
run(
    shell($a, $config, ['B' => $b->url]),
    'curl -L -u me:pw -b a=1 -H "X-Other: 1" $A/redirect?to=/echo',
    'curl -L -u me:pw -b a=1 -H "X-Other: 1" $A/redirect?to=$B/echo',
    'curl -L -H "Authorization: token" $A/redirect?to=$B/echo',
    'curl $A/has-key; curl -H X-Key: $A/has-key; curl -H "x-key: mine" $A/has-key; curl $B/has-key',
    'curl -v -A test $A/has-key',
    'curl -X TRACE $A/has-key',
    'curl -L -b /dev/null $A/login; curl -b /dev/null $A/echo',
);
run(shell($a, config($a, allowedUrlPrefixes: ["$a->url/other"])), 'curl $A/echo');
?>
--EXPECT--
$ curl -L -u me:pw -b a=1 -H "X-Other: 1" $A/redirect?to=/echo
GET /echo HTTP/1.1
Authorization: Basic bWU6cHc=
X-Other: 1
Cookie: a=1
$ curl -L -u me:pw -b a=1 -H "X-Other: 1" $A/redirect?to=$B/echo
GET /echo HTTP/1.1
X-Other: 1
$ curl -L -H "Authorization: token" $A/redirect?to=$B/echo
GET /echo HTTP/1.1
$ curl $A/has-key; curl -H X-Key: $A/has-key; curl -H "x-key: mine" $A/has-key; curl $B/has-key
key
key
key
no key
$ curl -v -A test $A/has-key
key
> GET /has-key HTTP/1.1
> Host: A
> Accept: */*
> User-Agent: test
> 
< HTTP/1.1 200 Status
< Content-Length: 4
< Connection: close
< 
$ curl -X TRACE $A/has-key
curl: (6) Access denied: A method that echoes the request is not allowed for this URL
[6]
$ curl -L -b /dev/null $A/login; curl -b /dev/null $A/echo
GET /echo HTTP/1.1
Cookie: session=1
GET /echo HTTP/1.1
$ curl $A/echo
curl: (6) Access denied: URL "http://A/echo" is not in the allowed URL prefixes. Set `dangerouslyAllowFullInternetAccess: true` to allow all URLs (security risk).
[6]
