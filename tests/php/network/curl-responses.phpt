--TEST--
What curl does with responses, and its exit statuses
--FILE--
<?php
require __DIR__ . '/network.inc';

$a = new Server();
run(
    shell($a),
    'curl -i $A/hello.txt; curl -I $A/status?code=404',
    'curl -D - -o /dev/null -L $A/redirect?to=status?code=201',
    'curl -O $A/hello.txt?x -o d/out $A/status?code=200 $A/status?code=202 --create-dirs; echo "$(< hello.txt) $(< d/out)"',
    'curl -f $A/status?code=404 -o none; echo $?; echo no*; curl -fs $A/status?code=500',
    'curl -sS --fail-with-body $A/status?code=403',
    'curl -sL -o /dev/null $A/redirect?to=hello.txt -w "%{http_code} %{content_type} %{size_download} %{num_redirects} ' .
        '%{url_effective} %header{x-twice} %{method} 100%%\n%{onerror}never"',
    'curl -o /dev/null -A a -w "%{time_redirect} %{size_request}" $A/echo | sed "s/ $((58 + ${#A} - 7))$/ right\n/"',
    'curl $A/redirect?to=x -w "%{redirect_url}\n%{nothing}"',
    'curl -s $A/hang-up -w "%{http_code} %{exitcode} %{errormsg}\n"',
    'curl -v -A test $A/status?code=200',
    'curl --compressed $A/zeros?size=5; echo',
    'curl --retry 2 -f $A/flaky',
    'curl -o missing/out $A/hello.txt; curl $A/hello.txt > /dev/full; curl -O $A',
    'curl --max-filesize 3 $A/hello.txt; curl -L --max-redirs 0 $A/loop',
    'curl; curl -o; curl -m soon $A; curl -I -d a $A',
);
?>
--EXPECT--
$ curl -i $A/hello.txt; curl -I $A/status?code=404
HTTP/1.1 200 Status
Content-Type: text/plain
X-Twice: 1
X-Twice:  2 
Content-Length: 6
Connection: close

hello
HTTP/1.1 404 Status
Content-Length: 11
Connection: close

$ curl -D - -o /dev/null -L $A/redirect?to=status?code=201
HTTP/1.1 302 Status
Location: status?code=201
Content-Length: 6
Connection: close

HTTP/1.1 201 Status
Content-Length: 11
Connection: close

$ curl -O $A/hello.txt?x -o d/out $A/status?code=200 $A/status?code=202 --create-dirs; echo "$(< hello.txt) $(< d/out)"
status 202
hello status 200
$ curl -f $A/status?code=404 -o none; echo $?; echo no*; curl -fs $A/status?code=500
22
no*
curl: (22) The requested URL returned error: 404
[22]
$ curl -sS --fail-with-body $A/status?code=403
status 403
curl: (22) The requested URL returned error: 403
[22]
$ curl -sL -o /dev/null $A/redirect?to=hello.txt -w "%{http_code} %{content_type} %{size_download} %{num_redirects} %{url_effective} %header{x-twice} %{method} 100%%\n%{onerror}never"
200 text/plain 6 1 http://A/hello.txt 1 GET 100%
$ curl -o /dev/null -A a -w "%{time_redirect} %{size_request}" $A/echo | sed "s/ $((58 + ${#A} - 7))$/ right\n/"
0.000000 right
$ curl $A/redirect?to=x -w "%{redirect_url}\n%{nothing}"
moved
http://A/x
curl: unknown --write-out variable: 'nothing'
$ curl -s $A/hang-up -w "%{http_code} %{exitcode} %{errormsg}\n"
000 52 Empty reply from server
[52]
$ curl -v -A test $A/status?code=200
status 200
> GET /status?code=200 HTTP/1.1
> Host: A
> Accept: */*
> User-Agent: test
> 
< HTTP/1.1 200 Status
< Content-Length: 11
< Connection: close
< 
$ curl --compressed $A/zeros?size=5; echo
00000
$ curl --retry 2 -f $A/flaky
try 2
curl: (22) The requested URL returned error: 503
Warning: Problem : HTTP error. Will retry in 1 seconds. 2 retries left.
$ curl -o missing/out $A/hello.txt; curl $A/hello.txt > /dev/full; curl -O $A
Warning: Failed to open the file missing/out: No such file or directory
curl: (23) Failure writing output to destination
curl: (23) Failure writing output to destination
curl: (23) Remote file name has no length
[23]
$ curl --max-filesize 3 $A/hello.txt; curl -L --max-redirs 0 $A/loop
curl: (63) Response exceeded maximum size of 3 bytes
curl: (47) Maximum (0) redirects followed
[47]
$ curl; curl -o; curl -m soon $A; curl -I -d a $A
curl: no URL specified
curl: option -o: requires parameter
curl: option --max-time: expected a proper numerical parameter
curl: You can only select one HTTP request method
[2]
