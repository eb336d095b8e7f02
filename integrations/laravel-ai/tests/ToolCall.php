<?php

declare(strict_types=1);

namespace BashBox\LaravelAi\Tests;

use BashBox\LaravelAi\BashTool;
use Illuminate\Contracts\Queue\ShouldQueue;
use Laravel\Ai\Tools\Request;

/** What the SDK does when a model calls the tool, as a job that can be queued. */
final readonly class ToolCall implements ShouldQueue
{
    public function __construct(private mixed $script, private string $conversation = 'one')
    {
    }

    public function handle(): string
    {
        return BashTool::for($this->conversation)->handle(new Request(['script' => $this->script]));
    }
}
