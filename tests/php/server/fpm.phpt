--TEST--
PHP-02, PHP-03, PHP-07, PHP-10, ISO-09: one php-fpm worker outlives any request, stays flat, and keeps requests apart
--SKIPIF--
<?php require __DIR__ . '/Fpm.inc'; echo Fpm::binary() && is_dir('/proc/self') ? '' : 'skip needs php-fpm and /proc'; ?>
--FILE--
<?php
// BASHBOX_REQUESTS=100000 TEST_TIMEOUT=3600 ./dev phpt tests/php/server makes it a long test.
require __DIR__ . '/../helpers.inc';
require __DIR__ . '/Fpm.inc';

$sanitized = getenv('USE_ZEND_ALLOC') === '0';
$requests = (int) getenv('BASHBOX_REQUESTS') ?: ($sanitized ? 150 : 1500);
$root = realDirectory(['d/f' => "one\ntwo\n"]);
$fpm = new Fpm($root);
$busy = 'yes | gzip | grep -E "(a|b)+c$ID" | tar t &';
// A script, and a pattern for the page.
$rows = [
    ['cat d/f | upper | sort -r; cat mark', 'TWO\nONE\nID\n'],
    ['grep -rE "t.o|x$ID" d | sed -E "s/(.)w/\1$ID/" | awk -F: "{ print \$2 }"', 'tIDo\n'],
    ['tar cz d | tar xzO | jq -Rr "sub(\"o\"; env.ID)"; TZ=Asia/Tokyo date -d @0 +%H', 'IDne\ntwID\n09\n'],
    ['rm -r d; nested "echo \$ID | sha1sum | wc -c"; ls d', '44\n'],
    ['while :; do sleep 9 & done', 'maxCommandCount'],
    ['printf -v x %1000000s; f() { a+=("$x."); f; }; f', 'maxMemoryBytes'],
    ['yes | cat >/dev/null', 'maxExecutionTimeMs', 'DEADLINE' => '1'],
    ['jq -n "def f: 1 + f; f"', 'maxMemoryBytes|maxCallDepth'],
    ["$busy cat d/f | nested throw", 'thrown'],
    ["$busy x=\$(nested 'quit | cat')", 'quit'],
    ["$busy cat <(hoard)", '\nFatal error: Allowed memory size.*'],
    ["$busy pause | cat", ''],
    // AddressSanitizer cannot follow a bailout on a Fiber.
    ...$sanitized ? [] : [["$busy nested pause # then hoard", '\nFatal error: Allowed memory size.*']],
];
$ask = function (int $id, array $row) use ($fpm, $root): void {
    $page = $fpm->request(__DIR__ . '/page.inc', ['SCRIPT' => $row[0], 'ID' => "$id", 'ROOT' => $root]
        + array_slice($row, 2) + ['SECONDS' => '0', 'DEADLINE' => '5000']);
    preg_match('/\A(' . str_replace('ID', "$id", $row[1]) . ')\z/s', $page) || fail("$row[0] gave $page");
};
$serve = function (int $count) use ($fpm, $rows, $ask): array {
    for ($id = 0; $id < $count; $id++) {
        $ask($id, $rows[$id % count($rows)]);
        if ($id % 10000 === 100) {
            $ask($id, ['yes | cat >/dev/null', '\nFatal error: Maximum execution time.*', 'SECONDS' => '1']);
        }
    }
    return json_decode($fpm->request(__DIR__ . '/page.inc', []));
};

// The first part fills the pools and the cache of patterns.
[$worker, $descriptors, $mappings, $kibibytes] = $serve($sanitized ? 24 : max(1500, intdiv($requests, 10)));
$after = $serve($requests);
same([$after[0], $after[1]], [$worker, $descriptors]);
if (!$sanitized && ($after[2] > $mappings + 8 || $after[3] > $kibibytes + 4096)) {
    fail("$mappings mappings and $kibibytes KiB grew to $after[2] and $after[3]");
}
same(preg_grep('/said into stderr: "NOTICE: PHP message/', file("$root/fpm.log"), PREG_GREP_INVERT), []);
unset($ask, $serve, $fpm);
echo "done\n";
?>
--EXPECT--
done
