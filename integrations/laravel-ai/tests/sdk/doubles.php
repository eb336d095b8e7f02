<?php
// Stand-ins for the two types of the Laravel AI SDK that the package uses. All else in the tests is Laravel's own.

declare(strict_types=1);

namespace Laravel\Ai\Tools {
    final readonly class Request
    {
        /** @param array<string, mixed> $arguments */
        public function __construct(private array $arguments)
        {
        }

        /** @return array<string, mixed> */
        public function all(): array
        {
            return $this->arguments;
        }
    }
}

namespace Laravel\Ai\Contracts {
    use Illuminate\Contracts\JsonSchema\JsonSchema;
    use Illuminate\JsonSchema\Types\Type;
    use Laravel\Ai\Tools\Request;
    use Stringable;

    interface Tool
    {
        public function description(): Stringable|string;

        public function handle(Request $request): Stringable|string;

        /** @return array<string, Type> */
        public function schema(JsonSchema $schema): array;
    }
}
