--TEST--
NET-01 NET-07 NET-11 NET-12 NET-14: what is refused reaches no server
--FILE--
<?php
require __DIR__ . '/network.inc';

use BashBox\{Bash, BashOptions};

$a = new Server('A');
$b = new Server('B');
run(new Bash(new BashOptions(env: ['A' => $a->url])), 'curl $A');
run(shell($a, config($a, allowedUrlPrefixes: [])), 'curl $A');
run(shell($a, config($a, denyPrivateRanges: true)), 'curl $A');
$bash = shell($a, config($a, allowedMethods: ['GET']), ['B' => $b->url]);
run(
    $bash,
    'curl -d a $A',
    'curl -X $\'GET / HTTP/1.1\r\nX:\' $A; curl -H $\'X: 1\r\nY: 2\' $A; curl -A $\'a\nb\' $A; curl -H "Host: b.example" $A',
    'for o in -x --proxy --resolve --connect-to --unix-socket -K --netrc -k --cacert; do curl $o $B $A; done',
);
var_dump($a->connections());

foreach (['http_proxy', 'HTTP_PROXY', 'ALL_PROXY'] as $name) {
    putenv("$name=$b->url");
}
putenv('no_proxy');
putenv('NO_PROXY');
run(
    $bash,
    'http_proxy=$B ALL_PROXY=$B curl $A/hello.txt',
    'curl -L $A/redirect?to=$B/',
    'curl -L $A/loop',
    'curl -X GET -d body -H "Content-Length: 0" -H "Transfer-Encoding: chunked" -H "Host: ${A#http://}" $A/echo',
);
run(shell($a, config($a, dangerouslyAllowFullInternetAccess: true), ['B' => $b->url]), 'curl -L $A/redirect?to=ftp${B#http}/');
var_dump($b->connections());
?>
--EXPECT--
$ curl $A
bash: curl: command not found
[127]
$ curl $A
curl: (6) Access denied: URL "http://A" is not in the allowed URL prefixes. Set `dangerouslyAllowFullInternetAccess: true` to allow all URLs (security risk).
[6]
$ curl $A
curl: (6) Access denied: Access to private/internal IP "127.0.0.1" (url: http://A) is denied (SSRF protection)
[6]
$ curl -d a $A
curl: (6) Access denied: HTTP method "POST" is not allowed. Allowed methods: GET. Set `dangerouslyAllowFullInternetAccess: true` to allow all methods (security risk).
[6]
$ curl -X $'GET / HTTP/1.1\r\nX:' $A; curl -H $'X: 1\r\nY: 2' $A; curl -A $'a\nb' $A; curl -H "Host: b.example" $A
curl: (6) Access denied: The HTTP method is empty or has a character that is not allowed
curl: (6) Access denied: A header has a character that is not allowed
curl: (6) Access denied: A header has a character that is not allowed
curl: (6) Access denied: The Host header must name the host of the URL
[6]
$ for o in -x --proxy --resolve --connect-to --unix-socket -K --netrc -k --cacert; do curl $o $B $A; done
curl: option -x: is unknown
curl: option --proxy: is unknown
curl: option --resolve: is unknown
curl: option --connect-to: is unknown
curl: option --unix-socket: is unknown
curl: option -K: is unknown
curl: option --netrc: is unknown
curl: option -k: is unknown
curl: option --cacert: is unknown
[2]
int(0)
$ http_proxy=$B ALL_PROXY=$B curl $A/hello.txt
hello
$ curl -L $A/redirect?to=$B/
curl: (6) Access denied: Redirect to denied URL: http://B/ (original: http://A/redirect?to=http://B/). URL "http://B/" is not in the allowed URL prefixes. Set `dangerouslyAllowFullInternetAccess: true` to allow all URLs (security risk).
[6]
$ curl -L $A/loop
curl: (47) Maximum (20) redirects followed
[47]
$ curl -X GET -d body -H "Content-Length: 0" -H "Transfer-Encoding: chunked" -H "Host: ${A#http://}" $A/echo
GET /echo HTTP/1.1
Content-Length: 4
Content-Type: application/x-www-form-urlencoded

body
$ curl -L $A/redirect?to=ftp${B#http}/
curl: (1) Protocol "ftp" not supported or disabled in libcurl
[1]
int(0)
