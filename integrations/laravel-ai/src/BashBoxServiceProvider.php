<?php

declare(strict_types=1);

namespace BashBox\LaravelAi;

use BashBox\Limits;
use Illuminate\Contracts\Cache\Factory as Caches;
use Illuminate\Contracts\Cache\LockProvider;
use Illuminate\Contracts\Config\Repository as Config;
use Illuminate\Support\ServiceProvider;
use InvalidArgumentException;

final class BashBoxServiceProvider extends ServiceProvider
{
    private const CONFIG = __DIR__ . '/../config/bashbox.php';

    public function register(): void
    {
        $this->mergeConfigFrom(self::CONFIG, 'bashbox');
        $this->app->bindIf(ShellFactory::class, fn (): ShellFactory => new ConfiguredShellFactory(
            $this->setting('env'),
            new Limits(...$this->setting('limits')),
        ));
        $this->app->bind(ShellStore::class, $this->makeStore(...));
        $this->app->when(BashTool::class)->needs('$maxOutputBytes')->giveConfig('bashbox.max_output_bytes');
    }

    public function boot(): void
    {
        $this->publishes([self::CONFIG => $this->app->configPath('bashbox.php')], 'bashbox-config');
    }

    private function makeStore(): ShellStore
    {
        $cache = $this->app->make(Caches::class)->store($this->setting('store'))->getStore();
        if (!$cache instanceof LockProvider) {
            throw new InvalidArgumentException('bashbox.store must have locks, and ' . $cache::class . ' has none');
        }

        return new ShellStore(
            $cache,
            $this->app->make(ShellFactory::class),
            $this->setting('keep_seconds'),
            $this->setting('hold_seconds'),
            $this->setting('wait_seconds'),
        );
    }

    private function setting(string $name): mixed
    {
        return $this->app->make(Config::class)->get("bashbox.$name");
    }
}
