<?php

/** @generate-class-entries */

namespace BashBox\Agent;

/**
 * A Bash as a tool for a language model, for any framework or API.
 *
 * @strict-properties
 * @not-serializable
 */
final readonly class BashTool
{
    public readonly \BashBox\Bash $bash;
    public readonly int $maxOutputBytes;
    public readonly string $name;

    /** @param int $maxOutputBytes the longest text that run() returns; at least 1,000 */
    public function __construct(\BashBox\Bash $bash, int $maxOutputBytes = 30000, string $name = "bash") {}

    public function name(): string {}

    /** Tells the model the commands, mounts, limits and network policy that the Bash has now. */
    public function description(): string {}

    /**
     * The JSON Schema of the arguments of run().
     *
     * @return array{type: 'object', properties: array{script: array{type: 'string', description: string}}, required: list<string>, additionalProperties: false}
     */
    public function schema(): array {}

    /** Gives stdout, stderr, a status that is not 0 and a limit that was passed, as valid UTF-8. */
    public function run(string $script): string {}
}
