<?php

declare(strict_types=1);

namespace BashBox\LaravelAi;

use BashBox\Bash;

/** Decides what a conversation's shell can reach. Bind your own to add files, mounts, a network or commands. */
interface ShellFactory
{
    /** Returns a new shell with `persistState`, or the one that the snapshot holds. */
    public function make(string $conversation, ?string $snapshot): Bash;
}
