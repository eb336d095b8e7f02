--TEST--
TIME-02, TIME-05, TIME-06, MEM-01, MEM-06, STK-04, FS-14: runaway sed, bc and patterns stop, and sed -i loses nothing
--FILE--
<?php
use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\Exceptions\ExecutionLimitException;
use BashBox\Limits;

require __DIR__ . '/limits.inc';

$scripts = [
    'yes | sed -n "/x/p"' => 'Execution time',
    'yes | sed -n \'$p\'' => 'Execution time',
    'yes | sed s/y/n/ > /dev/null' => 'Execution time',
    'yes | grep -c "[xy]"' => 'Execution time',
    'printf %060d 0 | grep -E "(0*)*(0*)*\\\\1\\\\2[^0]"' => 'Execution time',
    'bc <<< "while (1) {}"' => 'Execution time',
    'bc -l <<< "scale = 90000; a(1)"' => 'Execution time',
    'sed "G;D" <<< a' => 'sed: iteration limit',
    'sed ":a;s/.*/&&/;ba" <<< a' => 'sed: buffer size limit',
    'sed ":a;H;x;ba" <<< a' => 'sed: buffer size limit',
    'bc <<< "10 ^ 99999999999"' => 'Memory limit',
    'bc <<< "scale = 2000000000; 1 / 3"' => 'Memory limit',
    'bc <<< "define f() { return f() }; f()"' => 'Stack depth',
    'printf "(%.0s" {1..90000} | bc' => 'Stack depth',
    'printf "(%.0s" {1..90000} | grep -Ef - /dev/null' => 'Stack depth',
];
eachStops($scripts, ['maxBraceExpansionResults' => 100000]);

$bash = new Bash(new BashOptions(limits: new Limits(maxSedIterations: 50)));
throws(ExecutionLimitException::class, 'sed: iteration limit', fn () => $bash->exec('seq 9000 > f; sed -i.bak "s/1/x/;8000{:a;ba}" f'));
runs($bash, 'ls -A; grep -c x f; wc -l < f', "f\n0\n9000\n");

// Each match would start before the search that found it.
$circular = 'echo aab | grep -oP "(?<=(?1))(?(DEFINE)(\Ka))"';
throws(ExecutionLimitException::class, 'Regular expression', fn () => (new Bash())->exec($circular));

// The limit on a line's length does not apply to the lines of a block together.
$bash = new Bash(new BashOptions(limits: new Limits(maxStringLength: 500)));
runs($bash, 'seq 9000 | sed "s/.*/&-&/" | tail -1', "9000-9000\n");
echo "done\n";
?>
--EXPECT--
done
