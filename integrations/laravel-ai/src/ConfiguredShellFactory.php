<?php

declare(strict_types=1);

namespace BashBox\LaravelAi;

use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\Limits;

/** Shells with files in memory and no network. */
final readonly class ConfiguredShellFactory implements ShellFactory
{
    /** @param array<string, string> $env */
    public function __construct(private array $env, private Limits $limits)
    {
    }

    public function make(string $conversation, ?string $snapshot): Bash
    {
        $options = new BashOptions(env: $this->env, limits: $this->limits, persistState: true);

        return $snapshot === null ? new Bash($options) : Bash::restore($snapshot, $options);
    }
}
