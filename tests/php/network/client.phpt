--TEST--
SecureHttpClient, alone and as a command's fetch
--FILE--
<?php
require __DIR__ . '/network.inc';

use BashBox\Commands\{AbstractCommand, CommandContext};
use BashBox\ExecResult;
use BashBox\Network\SecureHttpClient;

$a = new Server();
$client = new SecureHttpClient(config($a, maxResponseSize: 200, maxRedirects: 2));
attempt(fn () => $client->request('get', "$a->url/hello.txt"));
attempt(fn () => $client->request('GET', "$a->url/status?code=404")['statusCode']);
attempt(fn () => $client->request('PUT', "$a->url/echo", ['X-One' => '1', 'Content-Type' => 'a/b'], "x\0y")['body']);
attempt(fn () => $client->request('GET', "$a->url/redirect?to=hello.txt")['body']);
attempt(fn () => $client->request('GET', "$a->url/redirect?to=hello.txt", followRedirects: false)['statusCode']);
attempt(fn () => $client->request('GET', "$a->url/loop"));
attempt(fn () => $client->request('GET', "$a->url/endless"));
attempt(fn () => $client->request('GET', "$a->url/hang-up"));
attempt(fn () => $client->request('GET', $a->url, ['X-One' => 1]));
attempt(fn () => (new SecureHttpClient())->request('GET', $a->url));

$bash = shell($a);
$bash->registerCommand($command = new class extends AbstractCommand {
    public $curl;

    public function getName(): string
    {
        return 'get';
    }

    public function execute(array $args, CommandContext $ctx): ExecResult
    {
        $this->curl = $ctx->registry->get('curl');
        return $this->success($ctx->fetch->request('GET', $args[0])['body'] . $this->curl->execute($args, $ctx)->stdout);
    }
});
run($bash, 'get $A/hello.txt');

// The command outlives its Bash, with its policy.
unset($bash);
$context = new CommandContext(new BashBox\Filesystem\InMemoryFs(), '/', [], '', new BashBox\Limits(), fn () => null);
echo $command->curl->execute(["$a->url/hello.txt"], $context)->stdout;
?>
--EXPECT--
{"statusCode":200,"headers":{"content-type":"text/plain","x-twice":"2","content-length":"6","connection":"close"},"body":"hello\n"}
404
"PUT /echo HTTP/1.1\nX-One: 1\nContent-Type: a/b\nContent-Length: 3\n\nx\u0000y\n"
"hello\n"
302
RuntimeException 47: Maximum (2) redirects followed
ResponseTooLargeException 0: Response exceeded maximum size of 200 bytes
RuntimeException 52: Empty reply from server
TypeError 0: Each value of $headers must be of type string, int given
NetworkAccessDeniedException 0: URL "http://A" is not in the allowed URL prefixes. Set `dangerouslyAllowFullInternetAccess: true` to allow all URLs (security risk).
$ get $A/hello.txt
hello
hello
hello
