--TEST--
Each way to run away in the shell itself meets the limit that is meant for it
--FILE--
<?php
require __DIR__ . '/limits.inc';

$uncounted = ['maxCommandCount' => PHP_INT_MAX, 'maxLoopIterations' => PHP_INT_MAX];

// TIME-01, TIME-04, TIME-11
eachStops(['for a in {1..9999}; do for b in {1..9999}; do :; done; done' => 'Execution time'], $uncounted);
eachStops([
    'for a in {1..200}; do for b in {1..200}; do :; done; done' => 'Command count',
    'sleep infinity' => 'Deadlock',
    'touch f; tail -f f' => 'Deadlock',
    'coproc cat; read <&$COPROC' => 'Deadlock',
    'coproc cat; yes >&${COPROC[1]}' => 'Deadlock',
    'while :; do sleep 9 & done' => 'Process limit',
    'f() { f | f; }; f' => 'Process limit',
    'f() { cat <(f) <(f); }; f' => 'Process limit',
]);

// MEM-01, MEM-02, MEM-03, MEM-08, MEM-09: each value is legal, and differs from the others.
$growth = [
    'declare "v$i=$x$i"', 'eval "f$i() { $x; }"', 'alias "a$i=$x$i"', 'exec {fd}<<<$x$i', 'complete -W "$x" c$i', 'a+=("$x$i")',
    'm[$x$i]=', 'printf -v v$i %s "$x$i"', 'read -a v$i <<<$x$i', 'mapfile v$i <<<$x$i', 'set -- "$@" $x$i', '{ x+=$i; sleep 9; } & :',
];
$loop = fn (string $step): string => "printf -v x %0100000d 0; declare -A m; for i in {1..90}; do $step; done";
eachStops(array_fill_keys(array_map($loop, $growth), 'Memory limit') + [
    'printf -v x %0200000d 0; f() { local v=$x$1; f $(($1 + 1)); }; f 0' => 'Memory limit',
    'x=a; while :; do x=$x$x; done' => 'Memory limit',
    'printf -v x %03000d 0; : "${x//0/$x}"' => 'Memory limit',
    'x=$(yes)' => 'Memory limit',
    'read x < <(tr "\0" a </dev/zero)' => 'Memory limit',
    'seq inf | sort' => 'Memory limit',
    'tac /dev/zero' => 'Memory limit',
], ['maxMemoryBytes' => 4 << 20]);

// MEM-04, MEM-07
eachStops([
    ': {1..9223372036854775807}' => 'Brace expansion',
    ': {-9223372036854775807..9223372036854775807}' => 'Brace expansion',
    ': {1..4096}{1..4096}{1..4096}{1..4096}{1..4096}{1..16}' => 'Brace expansion',
    'yes' => 'Output size',
    'yes >&2' => 'Output size',
    'set -x; while :; do :; done' => 'Output size',
], ['maxOutputSize' => 1000]);

// STK-01, STK-02: first the settings stop them, and then the stack's guard alone.
$nested = fn (string $opening): string => str_repeat($opening, 30000);
$depths = [
    'f() { f; }; f' => 'Call depth',
    'echo ". ./f" >f; . ./f' => 'Substitution depth',
    'x=\'eval "$x"\'; eval "$x"' => 'Substitution depth',
    'echo f >s; f() { eval ". ./s"; }; f' => 'Substitution depth',
] + array_fill_keys(array_map($nested, ['( ', '{ ', 'if ', '$(', '${a:-']), 'Nesting depth');
eachStops($depths);
$unbounded = array_fill_keys(['maxCallDepth', 'maxSubstitutionDepth', 'maxAstDepth'], PHP_INT_MAX);
eachStops(array_map(fn () => 'Stack depth', $depths), $unbounded + $uncounted);
echo "done\n";
?>
--EXPECT--
done
