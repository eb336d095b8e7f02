<?php
// Prints docs/commands.md from the help of the loaded extension's commands: php generate-commands.php

declare(strict_types=1);

use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\Network\NetworkConfig;

function output(string $script): string
{
    $result = (new Bash(new BashOptions(network: new NetworkConfig())))->exec($script);
    return $result->exitCode === 0 ? rtrim($result->stdout) : throw new RuntimeException("$script: $result->stderr");
}

/** @return list<string> */
function names(string $kind): array
{
    return explode("\n", output("compgen -A $kind | sort -u"));
}

/**
 * An index, then each command's help.
 *
 * @param list<string> $names
 * @param string $request the script that asks for help, with %s for the name
 */
function chapter(string $title, array $names, string $request): string
{
    $links = $sections = [];
    foreach ($names as $name) {
        $links[] = preg_match('/\w/', $name) ? "[$name](#$name)" : "`$name`";
        $sections[] = "### `$name`\n\n```\n" . output(sprintf($request, escapeshellarg($name))) . "\n```\n";
    }
    return "\n## $title\n\n" . wordwrap(implode(', ', $links), 120) . "\n\n" . implode("\n", $sections);
}

echo <<<'MARKDOWN'
    # Commands

    This is the help that each command prints in the sandbox, made from the table that its option parser reads.
    `./dev generate` writes this page. `curl` exists only in a `Bash` that has a [network](network.md).

    MARKDOWN;
echo chapter('Programs', array_values(array_diff(names('command'), names('builtin'), names('keyword'))), '%s --help');
echo chapter('Builtins', names('builtin'), 'help %s');
