<?php
// Random programs on random values must give what the real jq gives. Skipped unless $JQ names a jq 1.8.

declare(strict_types=1);

require __DIR__ . '/../support/property.php';

const BATCHES = 12;
const PROGRAMS_PER_BATCH = 100;

$jq = (string) getenv('JQ');
if (!is_executable($jq) || !str_starts_with((string) shell_exec(escapeshellarg($jq) . ' --version'), 'jq-1.8')) {
    skip('$JQ does not name a jq 1.8');
}

function json(int $depth): string
{
    $items = fn (Closure $item): string => implode(',', array_map($item, array_fill(0, mt_rand(0, 4), null)));
    return match ($depth > 0 ? mt_rand(0, 4) : 0) {
        0 => pick(['null', 'true', 'false', '0', '1', '2', '-1', '2.5', '1.50', '1e2', '""', '"a"', '"b"', '"a,b"', '"é 1"', '"12"']),
        1, 2 => '[' . $items(fn () => json($depth - 1)) . ']',
        3, 4 => '{' . $items(fn () => pick(['"a"', '"b"', '"c"']) . ':' . json($depth - 1)) . '}',
    };
}

/** In a form, F stands for a filter, P for a path expression and J for a value. */
function expand(string $form, int $depth): string
{
    return preg_replace_callback('/\b[FPJ]\b/', fn (array $hole): string => match ($hole[0]) {
        'F' => filter($depth - 1),
        'P' => path($depth - 1),
        'J' => json(1),
    }, $form);
}

function path(int $depth): string
{
    $leaves = ['.', '.a', '.b', '.a?', '.[0]', '.[1]?', '.[-1]', '.[]', '.[]?', '.[1:]', '..', 'getpath(["a","b"])'];
    $forms = ['P | P', 'P, P', 'P // P', 'P | select(F)', 'if F then P else P end', 'first(P)', 'limit(2; P)', 'P?'];
    return '(' . ($depth > 0 && mt_rand(0, 1) ? expand(pick($forms), $depth) : pick($leaves)) . ')';
}

function filter(int $depth): string
{
    $leaves = [
        'P', 'P', 'P', 'P', 'J', 'J', 'J', '$v', 'empty', 'length', 'type', 'not', 'keys', 'add', 'any', 'all', 'flatten',
        'sort', 'unique', 'min', 'max', 'reverse', 'to_entries', 'tojson', 'tostring', 'tonumber', 'floor', 'abs', 'first',
        'last', 'values', 'scalars', 'paths', 'tostream', 'explode', 'ascii_upcase', 'trim', 'transpose', 'error', '@csv',
        '@sh', '@base64', '@uri', 'range(3)', 'split(",")', 'test("a")', '[match("[a-z]"; "g").offset]',
    ];
    // A key starts with a binding because jq refuses a constant one that is no string while it compiles.
    // ?// is inside brackets because jq, unlike BashBox, takes the early end of first() or limit() for an error there.
    $forms = [
        'F | F', 'F | F', 'F | F', 'F, F', 'F + F', 'F - F', 'F * F', 'F / F', 'F % F', 'F == F', 'F < F', 'F >= F',
        'F and F', 'F or F', 'F // F', 'F?', 'try F catch .', 'if F then F else F end', '[F]', '[F]', '{a: F, b: F}',
        '{($v as $v | F): F}', '"x\(F)"', '.[F]', '.[F:F]', 'F as $v | F', '[F as [$v] ?// {a: $v} ?// $v | F]',
        'reduce F as $v (J; F)', 'foreach F as $v (J; F; F)', 'def g(h): h | h; g(F)', 'def g($v): F; g(F)',
        'P = F', 'P |= F', 'P += F', 'P //= F', 'del(P)', 'path(P)', 'pick(P)', 'map(F)', 'map_values(F)', 'select(F)',
        'sort_by(F)', 'group_by(F)', 'unique_by(F)', 'min_by(F)', 'max_by(F)', 'with_entries(.value |= F)', 'walk(F)',
        'has(F)', 'contains(F)', 'index(F)', 'join(F)', 'ltrimstr(F)', 'limit(2; F)', 'first(F)', 'last(F)', 'isempty(F)',
        'any(F; F)', 'all(F)', 'add(F)', 'IN(F)', 'paths(F)', 'fromstream(F | tostream)', 'gsub("a"; F)',
    ];
    return '(' . expand(pick($depth > 0 && mt_rand(0, 5) ? $forms : $leaves), $depth) . ')';
}

function real(string $jq, string $program, string $input): string
{
    $file = tmpfile();
    fwrite($file, $program);
    $command = ['prlimit', '--as=500000000', '--cpu=10', $jq, '-cf', stream_get_meta_data($file)['uri']];
    $process = proc_open($command, [['pipe', 'r'], ['pipe', 'w']], $pipes, env_vars: ['LC_ALL' => 'C.UTF-8']);
    fwrite($pipes[0], $input);
    fclose($pipes[0]);
    return stream_get_contents($pipes[1]);
}

// With some seeds the real jq gives up a whole batch, for lack of memory.
mt_srand((int) ($argv[1] ?? 2));
$failures = 0;
for ($batch = 0; $batch < BATCHES; $batch++) {
    $inputs = array_map(fn () => json(3), range(1, 6));
    $filters = array_map(fn () => filter(3), range(1, PROGRAMS_PER_BATCH));
    $programs = array_map(fn (string $filter): string => "1 as \$v | [try $filter catch {error: .}]", $filters);
    $expected = explode("\n", real($jq, '(' . implode('), (', $programs) . ')', implode("\n", $inputs)));
    // Here each runs by itself, since what is built of the input depends on the program.
    $bash = new BashBox\Bash();
    $bash->writeFile('/tmp/inputs', implode("\n", $inputs));
    foreach ($programs as $number => $program) {
        $actual = explode("\n", $bash->exec('jq -c ' . escapeshellarg($program) . ' /tmp/inputs')->stdout);
        foreach ($inputs as $row => $input) {
            [$wanted, $got] = [$expected[$row * PROGRAMS_PER_BATCH + $number] ?? '', $actual[$row] ?? ''];
            if ($wanted !== $got) {
                echo "$filters[$number]\n  on  $input\n  jq  $wanted\n  got $got\n";
                $failures++;
                break;
            }
        }
    }
}
exit($failures ? 1 : 0);
