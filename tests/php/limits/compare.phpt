--TEST--
TIME-02, TIME-07, MEM-06, MEM-08, STK-04, FS-14: runaway comparisons and dumps stop, and patch loses nothing
--FILE--
<?php
use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\Exceptions\ExecutionLimitException;
use BashBox\Limits;

require __DIR__ . '/limits.inc';

$scripts = [
    'seq 150000 > a; tac a > b; diff --minimal a b' => 'Execution time',
    'yes | head -200000 > f; { echo "@@ -1,100001 +0,0 @@"; yes -- -y | head -100000; echo -x; } | patch f' => 'Execution time',
    'cmp /dev/zero <(cat /dev/zero)' => 'Execution time',
    'sha256sum /dev/zero' => 'Execution time',
    'cksum /dev/zero' => 'Execution time',
    'od /dev/zero' => 'Execution time',
    'od -j 1E /dev/zero' => 'Execution time',
    'xxd -a /dev/zero' => 'Execution time',
    'echo "7fffffffffffff: 41" | xxd -r | cat > /dev/null' => 'Execution time',
    'hexdump -e \'2000000000 "x" 2000000000 "y" /1 "%c"\' <<< a > /dev/null' => 'Execution time',
    'strings /dev/zero' => 'Execution time',
    'base64 -di /dev/zero' => 'Execution time',
    'diff /dev/zero /dev/null' => 'Memory limit',
    'patch < /dev/zero' => 'Memory limit',
    'hexdump -e \'"%2000000000d"\' <<< a' => 'Memory limit',
    'diff -E --tabsize=2000000000 <(printf "\t") /dev/null' => 'Memory limit',
    'diff --old-group-format="$(printf "%%(1=1?%.0s" {1..90000})" <(echo) /dev/null' => 'Stack depth',
];
eachStops($scripts, ['maxBraceExpansionResults' => 100000]);

// The counts in a hunk's header size nothing.
runs(new Bash(), 'echo 1 > f; printf "@@ -1,99999999999 +1,99999999999 @@\n 1\n" | patch -s f 2>&1; cat f',
    "patch: **** unexpected end of file in patch\n1\n");

// A stop between two hunks leaves the file, and nothing beside it.
$bash = new Bash(new BashOptions(limits: new Limits(maxOutputSize: 1000)));
$script = 'seq 20000 > f; sed "0~2s/$/x/" f | diff f - > p; patch --verbose f p';
throws(ExecutionLimitException::class, 'Output', fn () => $bash->exec($script));
runs($bash, 'ls -A; seq 20000 | cmp - f', "f\np\n");

// So does a full disk.
$bash = new Bash(new BashOptions(limits: new Limits(maxFilesystemBytes: 1000)));
runs($bash, 'seq 200 > f; seq 201 | diff f - | patch -b f; ls -A; seq 200 | cmp - f', "patching file f\nf\n",
    "patch: **** Can't create file f : No space left on device\n");
echo "done\n";
?>
--EXPECT--
done
