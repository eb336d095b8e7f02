<?php
// Works off one queue: php worker.php AUTOLOADER FOLDER QUEUE

declare(strict_types=1);

use BashBox\LaravelAi\Tests\TestApplication;
use Illuminate\Support\Facades\Artisan;

[, $autoloader, $folder, $queue] = $argv;
require $autoloader;
TestApplication::boot($folder);
exit(Artisan::call('queue:work', ['--queue' => $queue, '--stop-when-empty' => true, '--sleep' => 0]));
