<?php
// Reads and writes .cases files. tests/README.md describes the format.

declare(strict_types=1);

final class Outcome
{
    public function __construct(
        public readonly string $stdout,
        public readonly string $stderr,
        public readonly int $status,
    ) {
    }

    /** BashBox's messages start with "bash: ", name no line and do not repeat the source. */
    public static function ofRealBash(string $stdout, string $stderr, int $status): self
    {
        [$stdout, $stderr] = preg_replace(
            [
                '/^[\w.\/-]+: (?:-c: |eval: |command substitution: |\w+ trap: )?line \d+: `.*\'\n/m',
                '/(?:bash|bashbox|environment|main): (?:-c: |(eval: |command substitution: |\w+ trap: ))?line \d+: /',
                '/^([\w.\/-]+: (?:eval: )?)line \d+: /m',
            ],
            ['', 'bash: $1', '$1'],
            [$stdout, $stderr],
        );
        return new self($stdout, $stderr, $status);
    }

    public function equals(self $other): bool
    {
        return (array) $this === (array) $other;
    }

    /** The sections of a case that hold this outcome. */
    public function format(): string
    {
        return self::formatStream('stdout', $this->stdout) . self::formatStream('stderr', $this->stderr)
            . "## status $this->status\n";
    }

    public static function parse(string $sections): self
    {
        $streams = ['stdout' => '', 'stderr' => ''];
        $parts = preg_split('/^## (stdout|stderr)( escaped|)\n/m', $sections, flags: PREG_SPLIT_DELIM_CAPTURE);
        $last = array_key_last($parts);
        if (!preg_match('/\A(.*)^## status\s(\d+)\s*\z/ms', $parts[$last], $end)) {
            throw new UnexpectedValueException('it does not end with "## status N"');
        }
        $parts[$last] = $end[1];
        foreach (array_chunk(array_slice($parts, 1), 3) as [$name, $escaped, $text]) {
            $streams[$name] = $escaped ? self::unescape($text) : $text;
        }
        return new self($streams['stdout'], $streams['stderr'], (int) $end[2]);
    }

    private static function formatStream(string $name, string $bytes): string
    {
        if ($bytes === '') {
            return '';
        }
        // Invalid UTF-8 makes the match fail, which is not 0 either.
        $plain = preg_match('/[^\P{Cc}\t\n]|\x{feff}|^(#### |## (std|status|differs))|[^\n]\z/mu', $bytes) === 0;
        return $plain ? "## $name\n$bytes" : "## $name escaped\n" . self::escape($bytes);
    }

    private static function escape(string $bytes): string
    {
        $text = preg_replace_callback(
            preg_match('//u', $bytes) ? '/[^\P{Cc}\t\n]|[\x{feff}\\\\]|^#/mu' : '/[^\t\n -~]|\\\\|^#/m',
            fn (array $match): string => match ($match[0]) {
                '\\' => '\\\\',
                "\r" => '\r',
                default => '\x' . implode('\x', str_split(bin2hex($match[0]), 2)),
            },
            $bytes,
        );
        return str_ends_with($text, "\n") ? $text : "$text\\\n";
    }

    private static function unescape(string $text): string
    {
        return preg_replace_callback(
            '/\\\\(x[0-9a-f]{2}|[r\\\\\n])/',
            fn (array $match): string => $match[1] === "\n" ? '' : stripcslashes($match[0]),
            $text,
        );
    }
}

final class ScriptCase
{
    /**
     * @param string $place the file and line, for messages
     * @param ?string $difference why the expectation is written by hand, when it is
     * @param string $sections the expectation as it is written; empty before it is recorded
     */
    private function __construct(
        public readonly string $place,
        public readonly string $title,
        public readonly string $script,
        public readonly ?string $difference,
        public string $sections,
    ) {
    }

    /**
     * @param list<string> $paths files, and folders to search
     * @return list<string>
     */
    public static function findFiles(array $paths): array
    {
        $files = [];
        foreach ($paths as $path) {
            $inside = fn (): array => [...glob("$path/*.cases"), ...glob("$path/*", GLOB_ONLYDIR)];
            array_push($files, ...(is_dir($path) ? self::findFiles($inside()) : [$path]));
        }
        return $files;
    }

    /** @return array{string, list<self>} the text before the first case, and the cases */
    public static function readFile(string $file): array
    {
        if (!is_file($file)) {
            throw new UnexpectedValueException("$file: no such file");
        }
        $blocks = preg_split('/^#### /m', file_get_contents($file));
        $preamble = array_shift($blocks);
        $line = 1 + substr_count($preamble, "\n");
        $cases = [];
        foreach ($blocks as $block) {
            $cases[] = self::parse("$file:$line", $block);
            $line += substr_count($block, "\n");
        }
        return [$preamble, $cases];
    }

    public function format(): string
    {
        $marker = $this->difference === null ? '' : "## differs: $this->difference\n";
        return "#### $this->title\n$this->script\n$marker$this->sections";
    }

    private static function parse(string $place, string $block): self
    {
        [$title, $body] = explode("\n", $block, 2) + [1 => ''];
        $sectionStart = '/^(?=## (?:std(?:out|err)(?: escaped)?|status(?: \d+)?|differs: .*)$)/m';
        [$script, $sections] = preg_split($sectionStart, "\n$body", 2) + [1 => ''];
        $difference = null;
        if (preg_match('/\A## differs: (.*)\n/', $sections, $marker)) {
            [$difference, $sections] = [$marker[1], substr($sections, strlen($marker[0]))];
        }
        $sections = $sections === '' ? '' : rtrim($sections) . "\n";
        return new self($place, $title, rtrim(substr($script, 1), "\n"), $difference, $sections);
    }
}
