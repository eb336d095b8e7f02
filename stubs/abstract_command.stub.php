<?php

/** @generate-class-entries */

namespace BashBox\Commands;

/** A base for custom commands, with helpers that make them behave like the GNU tools. */
abstract class AbstractCommand implements CommandInterface
{
    protected function success(string $stdout = "", string $stderr = ""): \BashBox\ExecResult {}

    protected function failure(string $stderr = "", int $exitCode = 1, string $stdout = ""): \BashBox\ExecResult {}

    /** "NAME: message", and the line that points to --help. */
    protected function usageError(string $message, int $status = 1): \BashBox\ExecResult {}

    /**
     * As Getopt::parse(), but bad usage gives the result to return.
     *
     * @param list<string> $args
     * @param array<string, array{string, bool|null}> $long
     * @return array{array<string, string>, list<string>}|ExecResult each key's last argument, and the operands
     */
    protected function getopt(
        array $args,
        string $short,
        array $long = [],
        int $status = 1,
        bool $numbers = false,
    ): array|\BashBox\ExecResult {}

    /** @throws \BashBox\Exceptions\ExecutionLimitException when the size passes maxOutputSize */
    protected function checkOutputSize(CommandContext $commandContext, int $size): void {}

    /**
     * Runs a command or a script file, with literal arguments.
     *
     * @param list<string> $argv
     * @param array<string, string>|null $env
     * @return ExecResult|array{string, int} the result, or why it cannot run and the status for that
     */
    protected function spawn(
        CommandContext $commandContext,
        array $argv,
        ?array $env = null,
        \BashBox\Interpreter\StdinStream|string|null $stdin = null,
    ): \BashBox\ExecResult|array {}

    protected function resolvePath(CommandContext $commandContext, string $path): string {}

    /** The contents of a file, where "-" is stdin. */
    protected function readOperand(CommandContext $commandContext, string $file): string {}

    /**
     * @param list<string> $files none means stdin
     * @param string $errorFormat for sprintf(), with the operand and the error's text
     * @param bool|null $alwaysQuote false quotes the operand when it needs it, and null never does
     * @return array{array<int, string>, string} the contents by operand index, and the messages
     */
    protected function readFiles(
        CommandContext $commandContext,
        array $files,
        string $errorFormat,
        ?bool $alwaysQuote = false,
    ): array {}

    /** Does not create parent directories. */
    protected function writeOutputFile(
        CommandContext $commandContext,
        string $file,
        string $content,
        bool $append = false,
    ): void {}

    /** A filesystem's error in the words of the GNU tools. */
    protected function describeError(\RuntimeException $runtimeException): string {}

    /**
     * @param string $octal a regular expression for the digits of an octal escape, such as "0[0-7]{0,3}"
     * @return array{string, bool} the text, and whether \c stopped it
     */
    protected function expandEscapes(string $str, string $octal, bool $honorStop = true): array {}

    /** Quotes a name as the GNU tools do in messages. */
    protected function shellEscape(string $arg, bool $always = false): string {}

    /** @return array{lines: list<string>, trailingNewline: bool} */
    protected function splitLines(string $input): array {}
}
