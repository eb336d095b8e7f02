<?php

declare(strict_types=1);

return [
    // The cache store that holds the shells; null for the default. It must have locks, and all workers must share it.
    'store' => env('BASHBOX_STORE'),

    // How long a shell is kept after its last use.
    'keep_seconds' => 24 * 60 * 60,

    // How long one call may hold a shell. Keep this above the limit maxExecutionTimeMs, which is 60 seconds by default.
    'hold_seconds' => 120,

    // How long a call waits for a shell that another holds.
    'wait_seconds' => 65,

    // The model is shown the start and the end of a longer output.
    'max_output_bytes' => 30_000,

    // The exported variables of a new shell.
    'env' => [],

    // Arguments of BashBox\Limits by name, such as 'maxExecutionTimeMs' => 10_000.
    'limits' => [],
];
