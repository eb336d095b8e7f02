<?php

declare(strict_types=1);

namespace BashBox\LaravelAi\Tests;

use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\LaravelAi\BashTool;
use BashBox\LaravelAi\ShellFactory;
use BashBox\LaravelAi\ShellStore;
use BashBox\LaravelAi\ShellUnavailable;
use DomainException;
use Illuminate\Cache\ArrayStore;
use Illuminate\Filesystem\Filesystem;
use Illuminate\JsonSchema\JsonSchemaTypeFactory;
use Illuminate\Support\Facades\Artisan;
use Illuminate\Support\Facades\Cache;
use Illuminate\Support\Facades\Exceptions;
use Illuminate\Support\Facades\Queue;
use Illuminate\Support\Facades\Redis;
use PHPUnit\Framework\TestCase;
use Symfony\Component\Process\Process;

final class BashToolTest extends TestCase
{
    private static string $folder;
    private static Process $redis;

    public static function setUpBeforeClass(): void
    {
        self::$folder = sys_get_temp_dir() . '/bashbox-laravel-' . bin2hex(random_bytes(4));
        mkdir(self::$folder . '/bootstrap/cache', 0700, recursive: true);
        $options = ['--port', '0', '--unixsocket', 'redis.sock', '--save', ''];
        self::$redis = new Process(['redis-server', ...$options], self::$folder);
        self::$redis->start();
        self::$redis->waitUntil(fn (string $stream, string $log) => stripos($log, 'ready to accept') !== false);
    }

    public static function tearDownAfterClass(): void
    {
        self::$redis->stop();
        (new Filesystem())->deleteDirectory(self::$folder);
    }

    protected function setUp(): void
    {
        TestApplication::boot(self::$folder);
        Redis::flushall();
    }

    public function testAConversationKeepsItsShellAndSharesItWithNoOther(): void
    {
        self::call('mkdir work; cd work; printf "\xff\0" > bytes; list=(a b); greet() { echo "hi ${list[1]}"; }');

        self::assertSame("hi b\n/home/user/work\n ff 00\n", self::call('greet; pwd; od -An -tx1 bytes'));
        self::assertSame("0\n", self::call('ls | wc -l', 'One'));
    }

    public function testTwoQueueWorkersCarryOnOneConversation(): void
    {
        $workers = [];
        foreach (['left', 'right'] as $queue) {
            Queue::bulk(array_fill(0, 40, new ToolCall("((++turn)); echo $queue >> turns")), queue: $queue);
            $extension = '-dextension=' . getenv('BASHBOX_EXTENSION');
            $arguments = [PHPUNIT_COMPOSER_INSTALL, self::$folder, $queue];
            $workers[] = new Process([PHP_BINARY, $extension, __DIR__ . '/worker.php', ...$arguments]);
        }
        array_map(fn (Process $worker) => $worker->start(), $workers);
        foreach ($workers as $worker) {
            self::assertSame(0, $worker->wait(), $worker->getOutput() . $worker->getErrorOutput());
        }

        self::assertSame("80\n     40 left\n     40 right\n", self::call('echo $turn; sort turns | uniq -c'));
    }

    public function testItDescribesItselfToTheModel(): void
    {
        $tool = BashTool::for('one');
        $types = new JsonSchemaTypeFactory();
        $schema = $types->object($tool->schema($types))->toArray();

        self::assertSame('bash', $tool->name());
        self::assertStringContainsString('grep', $tool->description());
        self::assertSame([['script'], 'string'], [$schema['required'], $schema['properties']['script']['type']]);
    }

    public function testBadCallsAndBadOutputComeBackAsText(): void
    {
        self::assertStringStartsWith('Nothing was run', self::call(['ls']));
        self::assertStringStartsWith('Nothing was run', self::call(null));
        self::assertStringContainsString('syntax error', self::call('if then'));
        self::assertJson(json_encode(self::call('printf "\xff"'), JSON_THROW_ON_ERROR));
    }

    public function testTheConfigurationApplies(): void
    {
        config([
            'bashbox.env' => ['TEAM' => 'red'],
            'bashbox.limits' => ['maxLoopIterations' => 5],
            'bashbox.max_output_bytes' => 2000,
            'bashbox.keep_seconds' => 500,
        ]);

        self::assertStringContainsString('maxLoopIterations', self::call('while :; do :; done'));
        self::assertSame("red\n", self::call('printenv TEAM'));
        self::assertLessThanOrEqual(2000, strlen(self::call('seq 9000')));
        self::assertEqualsWithDelta(500, Redis::ttl(Cache::getPrefix() . self::key('shell')), 100);
    }

    public function testTheConfigurationCanBePublished(): void
    {
        Artisan::call('vendor:publish', ['--tag' => 'bashbox-config']);

        self::assertFileEquals(__DIR__ . '/../config/bashbox.php', self::$folder . '/config/bashbox.php');
    }

    public function testAnApplicationCanMakeTheShells(): void
    {
        app()->instance(ShellFactory::class, new class () implements ShellFactory {
            public function make(string $conversation, ?string $snapshot): Bash
            {
                return new Bash(new BashOptions(initialFiles: ['/owner' => "$conversation\n"]));
            }
        });

        self::assertSame("seven\n", self::call('cat /owner', 'seven'));
    }

    public function testAnApplicationCanUseAndForgetAShell(): void
    {
        $shells = app(ShellStore::class);
        $shells->with('one', fn (Bash $bash) => $bash->writeFile('/tmp/upload', 'abc'));
        self::call('tr a-z A-Z < /tmp/upload > /tmp/result');
        self::assertSame('ABC', $shells->with('one', fn (Bash $bash) => $bash->readFile('/tmp/result')));

        $shells->forget('one');
        self::assertSame("0\n", self::call('ls /tmp | wc -l'));
    }

    public function testAnExceptionSavesNothingAndFreesTheShell(): void
    {
        config(['bashbox.wait_seconds' => 0]);
        $work = fn (Bash $bash) => throw new DomainException($bash->exec('x=1; echo $x')->stdout);

        $failure = rescue(fn () => app(ShellStore::class)->with('one', $work), fn ($e) => $e);
        self::assertSame("1\n", $failure->getMessage());
        self::assertSame("unset\n", self::call('echo ${x-unset}'));
    }

    public function testABusyShellRunsNothing(): void
    {
        config(['bashbox.wait_seconds' => 0]);
        Exceptions::fake();

        self::assertStringContainsString('busy', app(ShellStore::class)->with('one', fn () => self::call('x=1')));
        self::assertSame("unset\n", self::call('echo ${x-unset}'));
        Exceptions::assertReported(ShellUnavailable::class);
    }

    public function testAWorkerWhoseLockRanOutOverwritesNothing(): void
    {
        $slowWork = function (Bash $bash): void {
            $bash->exec('x=slow');
            Cache::lock(self::key('lock'))->forceRelease();
            self::call('x=quick');
        };

        $failure = rescue(fn () => app(ShellStore::class)->with('one', $slowWork), fn ($e) => $e);
        self::assertInstanceOf(ShellUnavailable::class, $failure);
        self::assertSame("quick\n", self::call('echo $x'));
    }

    public function testADamagedSnapshotIsReportedAndKept(): void
    {
        self::call('x=1');
        Cache::put(self::key('shell'), $damaged = substr(Cache::get(self::key('shell')), 0, -8));

        self::assertStringContainsString('cannot be restored', self::call('x=2'));
        self::assertSame($damaged, Cache::get(self::key('shell')));
    }

    public function testAStoreThatRefusesTheSnapshotIsReported(): void
    {
        $full = new class () extends ArrayStore {
            public function put($key, $value, $seconds): bool
            {
                return false;
            }
        };
        Cache::extend('full', fn () => Cache::repository($full));
        config(['cache.stores.full.driver' => 'full', 'bashbox.store' => 'full']);

        self::assertStringContainsString('could not be saved', self::call('x=1'));
    }

    private static function call(mixed $script, string $conversation = 'one'): string
    {
        return (new ToolCall($script, $conversation))->handle();
    }

    private static function key(string $kind): string
    {
        return "bashbox:$kind:" . hash('sha256', 'one');
    }
}
