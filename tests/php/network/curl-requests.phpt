--TEST--
NET-13: what curl sends, from virtual files alone
--FILE--
<?php
require __DIR__ . '/network.inc';

$a = new Server();
$bash = shell($a);
$bash->writeFile('/home/user/a b.txt', "one\ntwo\n");
run(
    $bash,
    'curl $A/echo -X delete -H "X-A: 1" -H "X-Empty;" -H Accept: -A agent -e from -u me:pw -b a=1 -b b=2 -r 0-9',
    'printf "X-A: 1\r\nX-B: 2\n" | curl -H @- --oauth2-bearer token --url ${A#http://}/echo',
    'curl $A/echo -d a=1 --data @"a b.txt" --data-raw @x --data-urlencode "q=a b&c" --data-urlencode f@"a b.txt"',
    'curl $A/echo --data-binary @- < "a b.txt"',
    'curl $A/echo --json \'{"a":\' --json "1}"',
    'curl -G "$A/echo?x=1#top" -d a=1 --url-query "b=2 3"',
    'curl -T "a b.txt" $A/put/',
    'b=$(curl $A/echo -F a=1 -F "f=@a b.txt" -F "g=<a b.txt;type=a/b" -F "h=x;filename=y" --form-string i=@z)' .
        '; [[ $b =~ boundary=([-0-9a-f]+) ]] && echo "${b//${BASH_REMATCH[1]}/boundary}"',
    'curl -H "Content-Type: multipart/mixed" -F a=1 $A/echo | grep -c "^Content-Type: multipart/mixed; boundary=-"',
    'curl $A/redirect?to=echo -L -d a=1; curl "$A/redirect?to=echo&code=307" -L -d a=1',
    'curl -X POST -H "Content-Length: 0" $A/echo; curl -X PUT -H "Content-Length: 9" -r 5 $A/echo',
    'curl -L $A/login -c jar; curl -b jar $A/echo; curl -b missing $A/echo',
);

$canary = tempnam(sys_get_temp_dir(), 'bashbox');
file_put_contents($canary, 'alive');
Server::$names[$canary] = 'CANARY';
run(
    shell($a, env: ['F' => $canary]),
    'curl -d @$F $A; curl -T $F $A; curl -F f=@$F $A',
    'curl --create-dirs -o $F -c $F.jar $A/hello.txt; echo "$(< $F)"',
);
var_dump(file_get_contents($canary), file_exists("$canary.jar"));
unlink($canary);
?>
--EXPECT--
$ curl $A/echo -X delete -H "X-A: 1" -H "X-Empty;" -H Accept: -A agent -e from -u me:pw -b a=1 -b b=2 -r 0-9
DELETE /echo HTTP/1.1
Authorization: Basic bWU6cHc=
X-A: 1
X-Empty:
User-Agent: agent
Referer: from
Range: bytes=0-9
Cookie: a=1;b=2
$ printf "X-A: 1\r\nX-B: 2\n" | curl -H @- --oauth2-bearer token --url ${A#http://}/echo
GET /echo HTTP/1.1
X-A: 1
X-B: 2
Authorization: Bearer token
$ curl $A/echo -d a=1 --data @"a b.txt" --data-raw @x --data-urlencode "q=a b&c" --data-urlencode f@"a b.txt"
POST /echo HTTP/1.1
Content-Length: 38
Content-Type: application/x-www-form-urlencoded

a=1&onetwo&@x&q=a+b%26c&f=one%0Atwo%0A
$ curl $A/echo --data-binary @- < "a b.txt"
POST /echo HTTP/1.1
Content-Length: 8
Content-Type: application/x-www-form-urlencoded

one
two

$ curl $A/echo --json '{"a":' --json "1}"
POST /echo HTTP/1.1
Content-Type: application/json
Accept: application/json
Content-Length: 7

{"a":1}
$ curl -G "$A/echo?x=1#top" -d a=1 --url-query "b=2 3"
GET /echo?x=1&b=2+3&a=1 HTTP/1.1
$ curl -T "a b.txt" $A/put/
PUT /put/a%20b.txt HTTP/1.1
Content-Length: 8

one
two

$ b=$(curl $A/echo -F a=1 -F "f=@a b.txt" -F "g=<a b.txt;type=a/b" -F "h=x;filename=y" --form-string i=@z); [[ $b =~ boundary=([-0-9a-f]+) ]] && echo "${b//${BASH_REMATCH[1]}/boundary}"
POST /echo HTTP/1.1
Content-Type: multipart/form-data; boundary=boundary
Content-Length: 595

--boundary
Content-Disposition: form-data; name="a"

1
--boundary
Content-Disposition: form-data; name="f"; filename="a b.txt"
Content-Type: text/plain

one
two

--boundary
Content-Disposition: form-data; name="g"
Content-Type: a/b

one
two

--boundary
Content-Disposition: form-data; name="h"; filename="y"

x
--boundary
Content-Disposition: form-data; name="i"

@z
--boundary--
$ curl -H "Content-Type: multipart/mixed" -F a=1 $A/echo | grep -c "^Content-Type: multipart/mixed; boundary=-"
1
$ curl $A/redirect?to=echo -L -d a=1; curl "$A/redirect?to=echo&code=307" -L -d a=1
GET /echo HTTP/1.1
POST /echo HTTP/1.1
Content-Length: 3
Content-Type: application/x-www-form-urlencoded

a=1
$ curl -X POST -H "Content-Length: 0" $A/echo; curl -X PUT -H "Content-Length: 9" -r 5 $A/echo
POST /echo HTTP/1.1
Content-Length: 0
PUT /echo HTTP/1.1
Range: bytes=5-
Content-Length: 0
$ curl -L $A/login -c jar; curl -b jar $A/echo; curl -b missing $A/echo
GET /echo HTTP/1.1
Cookie: session=1
GET /echo HTTP/1.1
Cookie: session=1
GET /echo HTTP/1.1
$ curl -d @$F $A; curl -T $F $A; curl -F f=@$F $A
curl: (26) Failed to open/read local data from file 'CANARY': No such file or directory
curl: (26) Failed to open/read local data from file 'CANARY': No such file or directory
curl: (26) Failed to open/read local data from file 'CANARY': No such file or directory
[26]
$ curl --create-dirs -o $F -c $F.jar $A/hello.txt; echo "$(< $F)"
hello
string(5) "alive"
bool(false)
