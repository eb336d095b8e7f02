<?php
// A php-fpm with one worker that is never replaced, on loopback, and the client for it.

declare(strict_types=1);

final class Fpm
{
    private const BEGIN = 1, END = 3, PARAMS = 4, STDIN = 5, STDOUT = 6;

    private $process;
    private $connection;

    /** The one that belongs to the running PHP. */
    public static function binary(): ?string
    {
        return glob(dirname(PHP_BINARY, 2) . '/sbin/php-fpm' . substr(basename(PHP_BINARY), 3))[0] ?? null;
    }

    public function __construct(string $directory)
    {
        $address = stream_socket_get_name(stream_socket_server('tcp://127.0.0.1:0'), false);
        file_put_contents("$directory/fpm.conf", "[global]\nerror_log = $directory/fpm.log\nlog_level = warning\n"
            . "[test]\nlisten = $address\npm = static\npm.max_children = 1\nclear_env = no\ncatch_workers_output = yes\n"
            . "security.limit_extensions = .inc\n");
        preg_match('/extension=([^\'" ]*bashbox\.so)/', getenv('TEST_PHP_EXTRA_ARGS'), $extension);
        $command = [self::binary(), '-n', '-F', '-R', '-y', "$directory/fpm.conf", '-d', "extension=$extension[1]"];
        $environment = ['USE_TRACKED_ALLOC' => '1'] + getenv();
        $this->process = proc_open($command, [], $pipes, null, $environment);
        while (!($this->connection = @stream_socket_client("tcp://$address"))) {
            proc_get_status($this->process)['running'] || throw new RuntimeException('php-fpm did not start');
            usleep(10000);
        }
    }

    public function __destruct()
    {
        proc_terminate($this->process);
        proc_close($this->process);
    }

    /** @param array<string, string> $parameters */
    public function request(string $file, array $parameters): string
    {
        $pairs = '';
        foreach (['SCRIPT_FILENAME' => $file, 'REQUEST_METHOD' => 'GET'] + $parameters as $name => $value) {
            $pairs .= pack('NN', strlen($name) | 1 << 31, strlen($value) | 1 << 31) . $name . $value;
        }
        $record = fn (int $type, string $body = ''): string => pack('CCnnxx', 1, $type, 1, strlen($body)) . $body;
        $responderThatKeepsTheConnection = pack('nCx5', 1, 1);
        fwrite($this->connection, $record(self::BEGIN, $responderThatKeepsTheConnection) . $record(self::PARAMS, $pairs)
            . $record(self::PARAMS) . $record(self::STDIN));
        $response = '';
        do {
            $head = stream_get_contents($this->connection, 8) ?: throw new RuntimeException('The worker died');
            ['type' => $type, 'length' => $length, 'padding' => $padding] = unpack('x/Ctype/x2/nlength/Cpadding', $head);
            $body = stream_get_contents($this->connection, $length + $padding);
            $response .= $type === self::STDOUT ? substr($body, 0, $length) : '';
        } while ($type !== self::END);
        return explode("\r\n\r\n", $response, 2)[1];
    }
}
