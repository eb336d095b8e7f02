<?php

/** @generate-class-entries */

namespace BashBox\Commands;

/**
 * What CommandRegistry::get() returns for a bundled command.
 *
 * @internal
 * @strict-properties
 * @not-serializable
 */
final class BundledCommand implements CommandInterface
{
    private function __construct() {}

    public function getName(): string {}

    public function execute(array $args, CommandContext $commandContext): \BashBox\ExecResult {}
}
