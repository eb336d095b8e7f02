<?php

declare(strict_types=1);

namespace BashBox\LaravelAi;

use BashBox\Agent\BashTool as NativeTool;
use BashBox\Bash;
use Illuminate\Container\Container;
use Illuminate\Contracts\Debug\ExceptionHandler;
use Illuminate\Contracts\JsonSchema\JsonSchema;
use Illuminate\JsonSchema\Types\Type;
use Laravel\Ai\Contracts\Tool;
use Laravel\Ai\Tools\Request;

/** Lets an agent run scripts in the lasting shell of one conversation. */
final readonly class BashTool implements Tool
{
    public function __construct(
        private string $conversation,
        private ShellStore $shells,
        private ShellFactory $factory,
        private ExceptionHandler $exceptions,
        private int $maxOutputBytes,
    ) {
    }

    /** Tools with the same `$conversation` share a shell, so it must come from the application and not the model. */
    public static function for(string $conversation): self
    {
        return Container::getInstance()->make(self::class, ['conversation' => $conversation]);
    }

    public function name(): string
    {
        return 'bash';
    }

    public function description(): string
    {
        return $this->toolFor($this->factory->make($this->conversation, null))->description();
    }

    /** @return array<string, Type> */
    public function schema(JsonSchema $schema): array
    {
        return ['script' => $schema->string()->description('The bash script to run.')->required()];
    }

    /** An exception would end the agent's run, so what the model can react to comes back as text. */
    public function handle(Request $request): string
    {
        $script = $request->all()['script'] ?? null;
        if (!is_string($script)) {
            return 'Nothing was run: "script" must be a string that holds the script.';
        }
        try {
            return $this->shells->with($this->conversation, fn (Bash $bash) => $this->toolFor($bash)->run($script));
        } catch (ShellUnavailable $failure) {
            $this->exceptions->report($failure);

            return $failure->getMessage();
        }
    }

    private function toolFor(Bash $bash): NativeTool
    {
        return new NativeTool($bash, $this->maxOutputBytes);
    }
}
