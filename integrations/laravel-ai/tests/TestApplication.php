<?php

declare(strict_types=1);

namespace BashBox\LaravelAi\Tests;

use BashBox\LaravelAi\BashBoxServiceProvider;
use Illuminate\Contracts\Console\Kernel;
use Illuminate\Foundation\Application;

final class TestApplication
{
    /** Boots Laravel in a folder, with its cache and its queues in the Redis whose socket is there. */
    public static function boot(string $folder): Application
    {
        $app = Application::configure($folder)
            ->withProviders([BashBoxServiceProvider::class])
            ->withExceptions()
            ->create();
        $app->make(Kernel::class)->bootstrap();
        restore_error_handler();
        restore_exception_handler();
        $redis = ['scheme' => 'unix', 'path' => "$folder/redis.sock"];
        config([
            'database.redis' => ['client' => 'predis', 'default' => $redis, 'cache' => $redis],
            'cache.default' => 'redis',
            'queue.default' => 'redis',
            'queue.failed.driver' => 'null',
            'logging.default' => 'null',
        ]);

        return $app;
    }
}
