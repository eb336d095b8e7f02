<?php
// Checks for the phpt tests. They print only what goes wrong, so each test expects just "done".

declare(strict_types=1);

use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\Commands\CommandContext;
use BashBox\Commands\CommandInterface;
use BashBox\ExecResult;
use BashBox\Filesystem\FileSystemInterface;

// PHP does not collect cycles at exit, and the leak checker would report them. This runs last of all.
register_shutdown_function(register_shutdown_function(...), function (): void {
    foreach (array_keys($GLOBALS) as $name) {
        unset($GLOBALS[$name]);
    }
    gc_collect_cycles();
});

function fail(string $message): void
{
    $frames = debug_backtrace(DEBUG_BACKTRACE_IGNORE_ARGS);
    $outside = array_filter($frames, fn (array $frame): bool => ($frame['file'] ?? __FILE__) !== __FILE__);
    echo 'line ', reset($outside)['line'], ": $message\n";
}

function same(mixed $actual, mixed $expected): void
{
    if ($actual !== $expected) {
        $show = fn (mixed $value): string => substr((string) json_encode($value, JSON_INVALID_UTF8_SUBSTITUTE), 0, 1000);
        fail("expected {$show($expected)}, got {$show($actual)}");
    }
}

/** The message must contain `$text`. */
function throws(string $class, string $text, Closure $action): ?Throwable
{
    try {
        $action();
    } catch (Throwable $thrown) {
        if ($thrown::class !== $class || !str_contains($thrown->getMessage(), $text)) {
            fail("expected $class: $text, got " . $thrown::class . ": {$thrown->getMessage()}");
        }
        return $thrown;
    }
    fail("expected $class: $text, but nothing was thrown");
    return null;
}

function runs(Bash $bash, string $script, string $stdout, string $stderr = '', int $status = 0): void
{
    $result = $bash->exec($script);
    same([$result->stdout, $result->stderr, $result->exitCode], [$stdout, $stderr, $status]);
}

function bashOn(FileSystemInterface $fs, string $cwd = '/'): Bash
{
    return new Bash(new BashOptions(fs: $fs, cwd: $cwd));
}

/** A command whose body returns an ExecResult, or just its stdout. */
function command(string $name, Closure $body): CommandInterface
{
    return new class ($name, $body) implements CommandInterface {
        public function __construct(private string $name, private Closure $body)
        {
        }

        public function getName(): string
        {
            return $this->name;
        }

        public function execute(array $args, CommandContext $ctx): ExecResult
        {
            $result = ($this->body)($args, $ctx);
            return $result instanceof ExecResult ? $result : new ExecResult((string) $result);
        }
    };
}

/** @param array<string, Closure> $bodies by command name */
function bashWith(array $bodies, BashOptions $options = new BashOptions()): Bash
{
    $bash = new Bash($options);
    foreach ($bodies as $name => $body) {
        $bash->registerCommand(command((string) $name, $body));
    }
    return $bash;
}

function removeTree(string $path): void
{
    if (is_link($path) || !is_dir($path)) {
        unlink($path);
        return;
    }
    chmod($path, 0700);
    foreach (array_diff(scandir($path), ['.', '..']) as $name) {
        removeTree("$path/$name");
    }
    rmdir($path);
}

/**
 * A new real directory, which is removed when the test ends.
 *
 * @param array<string, string> $files contents by relative path
 */
function realDirectory(array $files = []): string
{
    $root = realpath(sys_get_temp_dir()) . '/bashbox-test-' . bin2hex(random_bytes(8));
    mkdir($root);
    register_shutdown_function(removeTree(...), $root);
    foreach ($files as $path => $content) {
        is_dir(dirname("$root/$path")) || mkdir(dirname("$root/$path"), recursive: true);
        file_put_contents("$root/$path", $content);
    }
    return $root;
}
