--TEST--
NET-15 NET-16 PHP-10: sizes, counts and deadlines
--EXTENSIONS--
pcntl
--FILE--
<?php
require __DIR__ . '/network.inc';

use BashBox\Limits;

$a = new Server();
run(
    shell($a, config($a, maxResponseSize: 100000, maxRequests: 3, maxUploadSize: 10)),
    'curl -o /dev/null $A/endless',
    'curl -o /dev/null --compressed $A/zeros?size=20000000',
    'curl $A/headers',
    'curl -s -o /dev/null -m 0.1 $A/drip',
    'timeout 0.1 curl -o /dev/null $A/drip',
    'curl -s $A/drip | { read -n 3; echo $REPLY; }',
    'for i in 1 2 3 4; do curl $A/hello.txt; done',
    'for i in 1 2 3; do curl -d four $A/hello.txt; done',
);
run(shell($a, config($a, timeout: 1)), 'curl -s -o /dev/null $A/drip');

$bash = shell($a, limits: new Limits(maxExecutionTimeMs: 1000));
attempt(fn () => $bash->exec('curl -o /dev/null $A/drip'));
attempt(fn () => $bash->exec('sleep 100; curl $A/hello.txt'));
$start = hrtime(true);
run(shell($a), 'sleep 0.2; curl $A/hello.txt');
var_dump(hrtime(true) - $start >= 0.19e9);

// A server that hangs up during an upload must not kill the process with SIGPIPE.
pcntl_signal(SIGPIPE, SIG_DFL);
$bash = shell($a);
$bash->writeFile('/large', str_repeat('x', 20 << 20));
var_dump(in_array($bash->exec('curl -H Expect: -T /large $A/hang-up')->exitCode, [52, 55, 56]));
?>
--EXPECT--
$ curl -o /dev/null $A/endless
curl: (63) Response exceeded maximum size of 100000 bytes
[63]
$ curl -o /dev/null --compressed $A/zeros?size=20000000
curl: (63) Response exceeded maximum size of 100000 bytes
[63]
$ curl $A/headers
curl: (63) Response headers exceeded maximum size of 262144 bytes
[63]
$ curl -s -o /dev/null -m 0.1 $A/drip
[28]
$ timeout 0.1 curl -o /dev/null $A/drip
[124]
$ curl -s $A/drip | { read -n 3; echo $REPLY; }
...
$ for i in 1 2 3 4; do curl $A/hello.txt; done
hello
hello
hello
curl: (6) Access denied: Request limit exceeded (3)
[6]
$ for i in 1 2 3; do curl -d four $A/hello.txt; done
hello
hello
curl: (6) Access denied: Upload size limit exceeded (10 bytes)
[6]
$ curl -s -o /dev/null $A/drip
[28]
ExecutionLimitException 0: Execution time limit exceeded (1000 ms)
ExecutionLimitException 0: Execution time limit exceeded (1000 ms)
$ sleep 0.2; curl $A/hello.txt
hello
bool(true)
bool(true)
