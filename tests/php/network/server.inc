<?php
/* A small HTTP server on loopback, for the tests of this folder: php server.inc LOG [CERTIFICATE].
 * It prints its port, adds a line to LOG for each connection, and ends when its stdin closes. */

function respond($client, int $status, string $body = '', array $headers = []): void
{
    $head = implode("\r\n", ["HTTP/1.1 $status Status", ...$headers, 'Content-Length: ' . strlen($body)]);
    @fwrite($client, "$head\r\nConnection: close\r\n\r\n$body");
}

/* Writes until the client hangs up. */
function flood($client, string $start, string $piece, int $pause = 0): void
{
    for ($bytes = $start; @fwrite($client, $bytes); $bytes = $piece) {
        usleep($pause);
    }
}

function serve($client): void
{
    static $failures = 0;
    $head = stream_get_line($client, 1 << 20, "\r\n\r\n");
    if (!preg_match('~^\S+ ([^? ]*)\??(\S*)~', (string) $head, $target)) {
        return;
    }
    [, $path] = $target;
    parse_str($target[2], $query);
    if ($path === '/hang-up') {
        return;
    }
    if (stripos($head, 'Expect: 100-continue')) {
        fwrite($client, "HTTP/1.1 100 Continue\r\n\r\n");
    }
    $body = preg_match('/^Content-Length: ([1-9]\d*)/mi', $head, $length) ? stream_get_contents($client, $length[1]) : '';
    $shown = preg_replace(['/\r/', '~^(Host|User-Agent: curl/|Accept: \*/\*).*\n~m'], '', "$head\n");
    match ($path) {
        '/hello.txt' => respond($client, 200, "hello\n", ['Content-Type: text/plain', 'X-Twice: 1', 'X-Twice:  2 ']),
        '/status' => respond($client, $query['code'], "status {$query['code']}\n"),
        '/redirect' => respond($client, $query['code'] ?? 302, "moved\n", ["Location: {$query['to']}"]),
        '/loop' => respond($client, 302, '', ['Location: /loop']),
        '/login' => respond($client, 302, '', ['Set-Cookie: session=1', 'Location: /echo']),
        '/flaky' => respond($client, ++$failures % 2 ? 503 : 200, "try $failures\n"),
        '/zeros' => respond($client, 200, gzencode(str_repeat('0', $query['size'])), ['Content-Encoding: gzip']),
        '/has-key' => respond($client, 200, str_contains($head, 'X-Key: secret') ? "key\n" : "no key\n"),
        '/endless' => flood($client, "HTTP/1.1 200 OK\r\n\r\n", str_repeat("line\n", 1000)),
        '/drip' => flood($client, "HTTP/1.1 200 OK\r\n\r\n", '.', 20000),
        '/headers' => flood($client, "HTTP/1.1 200 OK\r\n", 'X-Filler: ' . str_repeat('x', 1000) . "\r\n"),
        default => respond($client, 200, $shown . ($body === '' ? '' : "\n$body\n")),
    };
}

[, $log] = $argv;
$context = stream_context_create(['ssl' => ['local_cert' => $argv[2] ?? '']]);
$listener = stream_socket_server('tcp://127.0.0.1:0', context: $context);
echo parse_url('tcp://' . stream_socket_get_name($listener, false), PHP_URL_PORT), "\n";
for (;;) {
    $ready = [STDIN, $listener];
    $none = null;
    stream_select($ready, $none, $none, null);
    if (in_array(STDIN, $ready, true)) {
        exit;
    }
    $client = stream_socket_accept($listener);
    file_put_contents($log, "connection\n", FILE_APPEND);
    if (!isset($argv[2]) || @stream_socket_enable_crypto($client, true, STREAM_CRYPTO_METHOD_TLS_SERVER)) {
        serve($client);
    }
    fclose($client);
}
