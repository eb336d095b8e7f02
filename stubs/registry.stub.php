<?php

/** @generate-class-entries */

namespace BashBox\Commands;

interface CommandInterface
{
    public function getName(): string;

    /** @param list<string> $args the expanded arguments, without the command's name */
    public function execute(array $args, CommandContext $commandContext): \BashBox\ExecResult;
}

/**
 * Commands by name.
 *
 * @strict-properties
 * @not-serializable
 */
final class CommandRegistry
{
    /** Adds a command, or replaces the one of the same name. */
    public function register(CommandInterface $command): void {}

    public function get(string $name): ?CommandInterface {}

    public function has(string $name): bool {}

    /** Adds the bundled commands. */
    public function registerDefaults(): void {}
}
