<?php

/** @generate-class-entries */

namespace BashBox\Exceptions;

class BashException extends \RuntimeException {}

/** A script passed one of its limits. */
final class ExecutionLimitException extends BashException
{
    /** The name of the setting, such as "maxCommandCount". */
    public readonly string $limit;
    /** What the script had written by then. */
    public readonly string $stdout;
    public readonly string $stderr;

    public function __construct(
        string $message = "",
        int $code = 0,
        ?\Throwable $previous = null,
        string $limit = "",
        string $stdout = "",
        string $stderr = "",
    ) {}
}

// Bash::exec() throws none of the rest. A custom command throws one to act on the shell that called it.

final class ParseException extends BashException {}

final class ArithmeticException extends BashException {}

final class AssignmentException extends BashException
{
    public static function readonly(string $name): AssignmentException {}
}

final class ExpansionException extends BashException
{
    public readonly bool $fatal;

    public function __construct(string $message, bool $fatal = false) {}
}

final class UnboundVariableException extends BashException
{
    public readonly string $variable;

    public function __construct(string $variable) {}
}

final class ExitException extends BashException
{
    public readonly int $exitCode;

    public function __construct(int $exitCode = 0) {}
}

final class ErrexitException extends BashException
{
    public readonly int $exitCode;

    public function __construct(int $exitCode = 1) {}
}

final class ReturnException extends BashException
{
    public readonly int $exitCode;

    public function __construct(int $exitCode = 0) {}
}

final class BreakException extends BashException
{
    public readonly int $levels;

    public function __construct(int $levels = 1) {}
}

final class ContinueException extends BashException
{
    public readonly int $levels;

    public function __construct(int $levels = 1) {}
}
