<?php

declare(strict_types=1);

namespace BashBox\LaravelAi;

use BashBox\Bash;
use BashBox\Exceptions\BashException;
use Closure;
use Illuminate\Cache\Lock;
use Illuminate\Contracts\Cache\LockProvider;
use Illuminate\Contracts\Cache\LockTimeoutException;
use Illuminate\Contracts\Cache\Store;

/** Keeps each conversation's shell in the cache, and lends it to one worker at a time. */
final readonly class ShellStore
{
    private const MILLISECONDS_BETWEEN_TRIES = 25;

    public function __construct(
        private Store&LockProvider $cache,
        private ShellFactory $factory,
        private int $keepSeconds,
        private int $holdSeconds,
        private int $waitSeconds,
    ) {
    }

    /**
     * Calls `$work` with the conversation's shell, then saves the shell. If `$work` throws, nothing is saved.
     *
     * @template T
     * @param Closure(Bash): T $work
     * @return T
     * @throws ShellUnavailable
     */
    public function with(string $conversation, Closure $work): mixed
    {
        return $this->locked($conversation, function (Lock $lock) use ($conversation, $work): mixed {
            $bash = $this->load($conversation);
            $result = $work($bash);
            $this->save($conversation, $bash, $lock);

            return $result;
        });
    }

    /** @throws ShellUnavailable */
    public function forget(string $conversation): void
    {
        $this->locked($conversation, fn (): bool => $this->cache->forget(self::key('shell', $conversation)));
    }

    /**
     * @template T
     * @param Closure(Lock): T $work
     * @return T
     */
    private function locked(string $conversation, Closure $work): mixed
    {
        $lock = $this->cache->lock(self::key('lock', $conversation), $this->holdSeconds);
        assert($lock instanceof Lock);
        try {
            $lock->betweenBlockedAttemptsSleepFor(self::MILLISECONDS_BETWEEN_TRIES)->block($this->waitSeconds);
        } catch (LockTimeoutException $cause) {
            throw new ShellUnavailable('The shell is busy with another call, so nothing was run.', previous: $cause);
        }
        try {
            return $work($lock);
        } finally {
            $lock->release();
        }
    }

    private function load(string $conversation): Bash
    {
        $stored = $this->cache->get(self::key('shell', $conversation));
        try {
            return $this->factory->make($conversation, is_string($stored) ? base64_decode($stored) : null);
        } catch (BashException $cause) {
            throw new ShellUnavailable('The shell cannot be restored, so nothing was run.', previous: $cause);
        }
    }

    private function save(string $conversation, Bash $bash, Lock $lock): void
    {
        // The database store keeps its values in a text column.
        $snapshot = base64_encode($bash->snapshot());
        if (!$lock->isOwnedByCurrentProcess()) {
            throw new ShellUnavailable('The script ran, but took so long that its changes to the shell were dropped.');
        }
        if (!$this->cache->put(self::key('shell', $conversation), $snapshot, $this->keepSeconds)) {
            throw new ShellUnavailable('The script ran, but its changes to the shell could not be saved.');
        }
    }

    /** Stores limit the length and the characters of a key, and some ignore its case. */
    private static function key(string $kind, string $conversation): string
    {
        return "bashbox:$kind:" . hash('sha256', $conversation);
    }
}
