<?php

declare(strict_types=1);

namespace BashBox\LaravelAi;

use RuntimeException;

/** A shell could not be taken or saved, and its stored state is as it was. The message may be shown to a model. */
final class ShellUnavailable extends RuntimeException
{
}
