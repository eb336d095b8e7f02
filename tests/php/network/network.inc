<?php
/* Servers that a test starts on loopback, and ways to show results with their ports left out. */

use BashBox\{Bash, BashOptions, Limits};
use BashBox\Network\NetworkConfig;

final class Server
{
    /** @var array<string, string> what output shows for each port */
    public static array $names = [];
    public readonly string $url;
    public readonly ?string $certificate;
    private string $log;
    private $process;
    private array $pipes = [];

    public function __construct(string $name = 'A', bool $secure = false)
    {
        $this->log = tempnam(sys_get_temp_dir(), 'bashbox');
        $this->certificate = $secure ? self::certify("$this->log.pem") : null;
        $command = [PHP_BINARY, __DIR__ . '/server.inc', $this->log, ...array_filter([$this->certificate])];
        $this->process = proc_open($command, [['pipe', 'r'], ['pipe', 'w']], $this->pipes, null, []);
        $authority = '127.0.0.1:' . trim(fgets($this->pipes[1]));
        $this->url = ($secure ? 'https' : 'http') . "://$authority";
        self::$names[$authority] = $name;
    }

    public function __destruct()
    {
        fclose($this->pipes[0]);
        proc_close($this->process);
        array_map(unlink(...), array_filter([$this->log, $this->certificate]));
    }

    public function connections(): int
    {
        return count(file($this->log));
    }

    /** Writes a self-signed certificate for 127.0.0.1, with its key. */
    private static function certify(string $path): string
    {
        file_put_contents($path, "[req]\ndistinguished_name=name\n[name]\n[server]\nsubjectAltName=IP:127.0.0.1\n");
        $options = ['config' => $path, 'x509_extensions' => 'server', 'digest_alg' => 'sha256', 'private_key_bits' => 2048];
        $key = openssl_pkey_new($options);
        $request = openssl_csr_new(['commonName' => 'test'], $key, $options);
        openssl_x509_export(openssl_csr_sign($request, null, $key, 1, $options), $certificate);
        openssl_pkey_export($key, $secret, null, $options);
        file_put_contents($path, $certificate . $secret);
        return $path;
    }
}

/** Allows the server's origin, unless the settings say otherwise. */
function config(Server $server, mixed ...$settings): NetworkConfig
{
    return new NetworkConfig(...$settings + ['allowedUrlPrefixes' => [$server->url], 'denyPrivateRanges' => false]);
}

/** $A is the server's URL. */
function shell(Server $server, ?NetworkConfig $config = null, array $env = [], Limits $limits = new Limits()): Bash
{
    $env['A'] = $server->url;
    return new Bash(new BashOptions(env: $env, limits: $limits, network: $config ?? config($server)));
}

function show(string $text): void
{
    echo strtr($text, Server::$names + ["\r" => '']);
}

/** Shows each script, its output, and a status that is not 0. */
function run(Bash $bash, string ...$scripts): void
{
    foreach ($scripts as $script) {
        $result = $bash->exec($script);
        show("$ $script\n$result->stdout$result->stderr" . ($result->exitCode ? "[$result->exitCode]\n" : ''));
    }
}

function attempt(Closure $action): void
{
    try {
        show(json_encode($action(), JSON_UNESCAPED_SLASHES) . "\n");
    } catch (Throwable $thrown) {
        for (; $thrown; $thrown = $thrown->getPrevious()) {
            show((new ReflectionClass($thrown))->getShortName() . " {$thrown->getCode()}: {$thrown->getMessage()}\n");
        }
    }
}
