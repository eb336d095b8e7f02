--TEST--
TIME-02, TIME-03, MEM-01, MEM-05, MEM-06, MEM-08, STK-04, STK-05: runaway awk programs stop, and line-by-line work takes no more memory
--FILE--
<?php
use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\Limits;

require __DIR__ . '/limits.inc';

$long = 's = "é1"; while (n++ < 19) s = s s';
$programs = [
    'BEGIN { while (1); }' => 'Execution time',
    'BEGIN { for (;;) { ' . str_repeat('x++; ', 20000) . '} }' => 'Execution time',
    'function f(n) { return n ? f(n - 1) + f(n - 1) : 0 } BEGIN { f(99) }' => 'Execution time',
    'BEGIN { ARGC = 1e18 } 1' => 'Execution time',
    "BEGIN { $long; for (;;) t = toupper(s) }" => 'Execution time',
    "BEGIN { $long; for (;;) { \$0 = s; index(s, \"x\"); a[s]; s < \$0 } }" => 'Execution time',
    'BEGIN { system("awk \'BEGIN { for (;;); }\'") }' => 'Execution time',
    'BEGIN { while (("yes" | getline) > 0); }' => 'Execution time',
    'BEGIN { for (;;) system(":") }' => 'Command count',
    'BEGIN { for (;;) print "flood" }' => 'Output size',
    'BEGIN { for (s = "x";;) s = s s }' => 'Memory limit',
    'BEGIN { for (s = "xx";;) gsub(/x/, s, s) }' => 'Memory limit',
    'BEGIN { for (;;) a[n++ "key"] }' => 'Memory limit',
    'function f(a) { f(a[1]) } BEGIN { f() }' => 'Memory limit',
    'BEGIN { $1e9 = 1 }' => 'Memory limit',
    'BEGIN { NF = 1e300 }' => 'Memory limit',
    'BEGIN { printf "%*d", 2e9, 1 }' => 'Memory limit',
    'BEGIN { printf "%.2000000000f", 1 }' => 'Memory limit',
    'BEGIN { getline < "/dev/zero" }' => 'Memory limit',
    'function f(i, x, j, y,   copy) { asort(a, copy, "f") } BEGIN { a[1]; a[2]; f() }' => 'Stack depth',
    'BEGIN { x = ' . str_repeat('(', 90000) . ' }' => 'Stack depth',
    'BEGIN { x = 1' . str_repeat('+1', 90000) . ' }' => 'Token limit',
];
$limits = ['maxCommandCount' => 100, 'maxOutputSize' => 100000];
$growing = array_intersect($programs, ['Memory limit']);
eachStops($growing, $limits + ['maxMemoryBytes' => 8 << 20], 'awk -f');
eachStops(array_diff_key($programs, $growing), $limits + ['maxMemoryBytes' => 64 << 20], 'awk -f');

$bash = new Bash(new BashOptions(limits: new Limits(maxMemoryBytes: 1500000)));
runs($bash, "awk 'BEGIN { a[1e15] = \$1e15; print length(a), substr(\"ab\", -1e300, 1e300) }'", "1 ab\n");
$program = 'function first(text,   parts) { split(text, parts, "1"); if (NR % 2) next; return parts[1] }
    { window[NR] = $0; delete window[NR - 3]; recent["k" NR]; delete recent["k" NR - 3]; $3 = sprintf("%" NR % 9 "d", $1) }
    { gsub(NR % 7, "x"); match($0, /(.)x/, groups); print > "/dev/null"; close("/dev/null"); for (k in window) first(k) }
    END { print NR, length(window), length(recent) }';
runs($bash, "seq 60000 | awk '$program'", "60000 3 3\n");
echo "done\n";
?>
--EXPECT--
done
