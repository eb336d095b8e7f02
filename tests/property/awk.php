<?php
// Random programs on random records must give what the real gawk gives. Skipped unless gawk 5.2 is installed.

declare(strict_types=1);

use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\Exceptions\ExecutionLimitException;
use BashBox\Limits;

require __DIR__ . '/../support/property.php';

if (!str_starts_with((string) shell_exec('gawk --version 2>/dev/null'), 'GNU Awk 5.2')) {
    skip('gawk 5.2 is not installed');
}

/** In a form, each capital letter that stands alone is replaced by one of its own forms. */
const GRAMMAR = [
    'V' => [['x', 'y', 'z', '$1', '$2', '$4', '$0', '$NF', 'a[1]', 'b["k"]'], ['a[E]', 'b[E, E]', '$(length(E) % 5)', 'n[1][E]']],
    'R' => [[
        '/a/', '/b*/', '/^ +/', '/[0-9]+/', '/(a|é)(.)?/', '/./', '/,/', '/ /', '/[ ,]/', '/[ ,:]+/', '/$/', '/\./', '/^a|b$/',
        '/[^a-c]/', '/[[:upper:]]/', '"a+"', '","', '" "', '"1"', '/a{2}|ab/',
    ]],
    'C' => [['/[0-9]+/', '/./', '/[^,]*/', '"a+|é"']],
    'T' => [['"-"', '""', '"[&]"', '"\\\\&"', '"\\\\\\\\&"', '"é&&"']],
    'F' => [[
        '"%d"', '"%5s|"', '"%-4.2s|"', '"%.2f"', '"%05d"', '"%x"', '"%g"', '"%+.1e"', '"%i%%"', '"%o"', '"% 3d"', '"%.3d"', '"%#.3g"',
    ]],
    'E' => [[
        'V', 'V', 'V', 'V', 'NF', 'NR', '0', '1', '2', '3', '0.5', '10', '1e3', '0x1F', '1234567.891', '""', '"a"', '"1"', '"02"',
        '"a b"', '"é,B"', '" 3 "', '"1e1x"', 'length(a)', 'RSTART', 'RLENGTH', 'RT',
    ], [
        'E + E', 'E - E', 'E * E', 'E / (length(E) + 1)', 'E % (length(E) + 2)', 'E ^ 2', '- E', '+ E', '! E', 'E E', 'E " " E',
        'E < E', 'E <= E', 'E == E', 'E != E', 'E > E', 'E >= E', 'E && E', 'E || E', 'E ? E : E', 'E ~ R', 'E !~ R', 'E in a',
        '(E, E) in b', 'V = E', 'V += E', 'V -= E', 'V *= E', 'V++', '++V', 'V--', 'length(E)', 'substr(E, E)', 'substr(E, E, E)',
        'index(E, E)', 'toupper(E)', 'tolower(E)', 'int(E)', 'sprintf(F, E)', 'match(E, R)', 'sub(R, T, V)', 'gsub(R, T, V)',
        'gsub(R, T)', 'gensub(R, "<\\\\0\\\\1>", "g", E "")', 'gensub(R, T, 2, E "")', 'split(E, a)', 'split(E, a, R)', 'swap(E, E)',
        'bump(a, E)', 'down(3, E)', 'getline', 'getline V', 'strtonum(E)', 'and(length(E), 6)',
    ]],
    'S' => [[
        'print', 'print E', 'print E, E', 'print E, E', 'print E, E, E', 'printf F, E', 'V = E', 'V = E', 'V = E', 'E', 'delete a[E ""]',
        'delete b', 'NF = length(E) % 5', 'OFS = T', 'FS = D', 'CONVFMT = "%.2g"', 'OFMT = "%.3f"', 'IGNORECASE = E > 0', 'show(a)',
        'show(b)', 'split(E, c, R, d); show(c); show(d)', 'patsplit(E, c, C, d); show(c); show(d)', 'match(E, R, c); show(c)',
        'split(E, c); asort(c, d); show(d)', 'asorti(a, d); show(d)',
    ], [
        'if (E) { S }', 'if (E) { S } else { S }', 'for (i = 0; i++ < 2;) { S; if (E) continue; S }', 'for (k in a) { S; if (E) break }',
        'j = 0; do { S } while (++j < 2 && E)', 'switch (E) { case 1: S; case "a": S; break; case /b/: S; break; default: S }', 'S; S',
    ]],
    'D' => [['","', '"[,:]"', '", *"', '""', '"a"', '"|"', '"[ :]+"']],
    'B' => [[
        '', '', '', 'FS = D', 'FS = D', 'RS = ""; FS = ","', 'RS = ""; FS = ":+"', 'RS = ","', 'RS = "[,\n]+"', 'FPAT = "[a-z0-9]+"',
        'FPAT = "[^,]*"', 'FIELDWIDTHS = "2 1:3 *"',
    ]],
    'P' => [['{ S; S }', '{ S; S }', 'E', 'E { S }', 'E, E { S }', '/a/ { S; next }']],
];

const LIBRARY = '
    function show(array,   key) { for (key in array) printf "%s=%s;", key, array[key]; print "" }
    function swap(p, q,   t) { t = p; p = q; q = t; return p ":" q }
    function bump(array, key) { return ++array[key] }
    function down(depth, text) { return depth ? depth down(depth - 1, text) : text }
    BEGIN { PROCINFO["sorted_in"] = "@ind_str_asc"; split("", a); split("", b) }';

function expand(string $form, int $depth): string
{
    return preg_replace_callback('/\b[VRCTFESDBP]\b(?!")/', function (array $hole) use ($depth): string {
        $kinds = GRAMMAR[$hole[0]];
        $nests = isset($kinds[1]) && $depth > 0 && mt_rand(0, $hole[0] === 'E' ? 3 : 1) > 0;
        $text = expand(pick($kinds[(int) $nests]), $depth - (int) $nests);
        return $hole[0] === 'E' ? "($text)" : $text;
    }, $form);
}

function records(): string
{
    $pieces = ['a', 'b', 'ab', 'B', 'é', '1', '2', '10', '0', '-1.50', '1e2', '.', ' ', ' ', ' ', '  ', "\t", ',', ',', ':', "\n", "\n"];
    return implode(array_map(fn () => mt_rand(0, 60) ? pick($pieces) : str_repeat(pick($pieces), 40), range(0, mt_rand(5, 40))));
}

/** @return array{string, string, int} */
function real(string $program, string $input): array
{
    $streams = [['pipe', 'r'], ['pipe', 'w'], ['pipe', 'w']];
    $process = proc_open(['gawk', $program], $streams, $pipes, null, ['LC_ALL' => 'C.UTF-8', 'PATH' => getenv('PATH')]);
    @fwrite($pipes[0], $input);
    fclose($pipes[0]);
    return [stream_get_contents($pipes[1]), stream_get_contents($pipes[2]), proc_close($process)];
}

mt_srand((int) ($argv[1] ?? 1));
$bash = new Bash(new BashOptions(limits: new Limits(maxOutputSize: 100000, maxMemoryBytes: 4000000)));
$failures = $compared = 0;
for ($left = $total = (int) ($argv[2] ?? 400); $left--;) {
    $rules = expand("BEGIN { B }\nP\nP\nEND { S; print x, y, z, NR }", 2);
    $input = records();
    // Under IGNORECASE gawk puts other characters before ASCII, and at an empty match it cuts them in two.
    if (preg_match('~IGNORECASE|/b\*/|/\$/~', $rules)) {
        [$rules, $input] = str_replace('é', 'c', [$rules, $input]);
    }
    $bash->writeFile('/tmp/input', $input);
    $bash->writeFile('/tmp/program', LIBRARY . "\n$rules");
    try {
        $result = $bash->exec('awk -f /tmp/program < /tmp/input');
    } catch (ExecutionLimitException) {
        continue; // it would run away in gawk too
    }
    [$wanted, $messages, $status] = real(LIBRARY . "\n$rules", $input);
    $compared += (int) ($status === 0);
    if ($status <= 2 && [$wanted, $status] !== [$result->stdout, $result->exitCode]) {
        $failures++;
        $same = max(0, strspn($wanted ^ $result->stdout, "\0") - 20);
        $show = fn (string $text): string => json_encode($text, JSON_UNESCAPED_UNICODE | JSON_INVALID_UTF8_SUBSTITUTE);
        echo "$rules\n  on   {$show($input)}\n  gawk $status {$show(substr($wanted, $same, 80))} $messages\n",
            "  got  $result->exitCode {$show(substr($result->stdout, $same, 80))} $result->stderr\n";
    }
}
exit($failures || $compared < $total * 0.8 ? 1 : 0);
