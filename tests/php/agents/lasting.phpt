--TEST--
ISO-10: a lasting shell keeps its state from one script to the next
--FILE--
<?php
require __DIR__ . '/agents.inc';

use BashBox\{Bash, ExecOptions, Limits};
use BashBox\Exceptions\ExecutionLimitException;

// Each pair is what one call sets up and what shows it; the second must print what it prints straight after the first.
$pairs = [
    ['x=1 y="a b" z=; declare -i n=4; declare -rx r=1; declare -l low; declare -n ref=y', 'low=AB n+=1; declare -p x y z n r low ref; echo $ref'],
    ['a=(1 "" 3); a[5000000]=far; declare -A m=([b]=1 [a b]=2 [c]=3); unset m[b]; m[b]=4; e=(); declare -a d', 'declare -p a m e d'],
    ["v=\$'\\xff\\n 3:x\\n'", 'printf %q "$v"'],
    ["f() { local x=\$1; cat <<END\n\$x \$(echo in)\nEND\n} 2>&1; g() ( cd /; pwd ); function a=b { :; }; export -f g; readonly -f f", 'f 1; bash -c g; declare -f; declare -F'],
    ['set -o pipefail -u +B; shopt -s nullglob; shopt -u sourcepath', 'echo $SHELLOPTS $BASHOPTS $- {a,b}'],
    ['set -o posix; shopt -s extdebug; set +E; shopt -u expand_aliases', 'echo $SHELLOPTS $BASHOPTS'],
    ['mkdir -p a/b; ln -s a/b l; cd l; pushd /tmp >/dev/null; pushd / >/dev/null; popd >/dev/null', 'dirs; popd; pwd -P; cd -; echo $OLDPWD'],
    ['set -- a "b c" ""; shift; BASH_ARGV0=me; umask 027; ulimit -Sn 99; enable -n times', 'echo "$0 $# $*"; umask; ulimit -n -Hn; enable -n'],
    ['trap "echo failed" ERR; trap "" INT; trap "echo usr" USR1', 'trap -p; false; kill -USR1 $$'],
    ['unset HOME IFS RANDOM OPTERR; RANDOM=plain; export SHELLOPTS; PS4=">"', 'echo ${HOME-none} ${IFS-none} $RANDOM ${OPTERR-none} $PS4; env | sort'],
    ['RANDOM=7; : $RANDOM', 'echo $RANDOM $RANDOM'],
    ['set -- -ab; getopts ab o', 'getopts ab o; echo $o $OPTIND'],
    ['f() { return 7; }; f last', 'echo $? $_'],
];
foreach ($pairs as [$first, $second]) {
    $whole = lasting()->exec("$first\n$second");
    $bash = lasting();
    $bash->exec($first);
    $parted = $bash->exec($second);
    same([$parted->stdout, $parted->stderr, $parted->env], [$whole->stdout, '', $whole->env]);
}

$bash = lasting(cwd: '/work', env: ['A' => '1', 'PATH' => '/nowhere']);
runs($bash, 'alias hi="echo hello"; A+=2', '');
runs($bash, 'hi $A $PWD | cat; unset A; sleep 1000', "hello 12 /work\n");
runs($bash, 'echo ${A-none} $((SECONDS / 100))', "none 10\n");

// Only the call ends with exit, errexit and set -n. Locals, descriptors and the EXIT trap end with it.
$bash = lasting();
runs($bash, 'x=1; trap "echo bye; y=2" EXIT; exec 3>f >/dev/stderr; f() { local x=9; exit 3; }; z=3 f', '', "bye\n", 3);
runs($bash, 'echo $? $x $y $z; echo >&3', "3 1 2\n", "bash: 3: Bad file descriptor\n", 1);
runs($bash, 'set -e; x=2; false; x=3', '', '', 1);
runs($bash, 'set +e -n', '');
runs($bash, 'fi', '', "bash: syntax error near unexpected token `fi'\n", 2);
runs($bash, 'echo $x; mkdir gone; cd gone; rmdir ../gone', "2\n");
runs($bash, 'pwd; cd; pwd', "/home/user/gone\n/home/user\n");

// The directory and variables of one call last only if its script changes them.
$call = new ExecOptions(cwd: '/once', env: ['x' => 'once', 'token' => 'secret', 'y' => 'a']);
same($bash->exec('echo $x $token $PWD; y+=b', $call)->stdout, "once secret /once\n");
runs($bash, 'echo $x ${token-none} $y $PWD; pwd; printenv x', "2 none ab /home/user\n/home/user\n", '', 1);
$bash->exec('cd /tmp; (sleep 1; echo $x > late) &', $call);
runs($bash, 'pwd; echo $PWD $x; cat late', "/tmp\n/tmp 2\nonce\n");
$odd = lasting();
$odd->exec('PWD=(a b)');
$odd->exec('cd /tmp', $call);
runs($odd, 'echo $PWD', "/tmp\n");

// A run that is stopped leaves its files, and the shell as it was.
foreach (['while :; do :; done', 'f() { local x; f; }; f', 'while :; do x+=$x; done', 'yes >&2'] as $runaway) {
    throws(ExecutionLimitException::class, 'limit exceeded', fn () => $bash->exec("x=5; cd /; echo -n . >> /tmp/dots; $runaway"));
    runs($bash, 'echo $x $PWD ${FUNCNAME-none}; declare -F | wc -l', "2 /tmp none\n1\n");
}
same($bash->readFile('/tmp/dots'), '....');

// What earlier runs built is not judged again by tighter limits.
$bash->exec('a=({1..100}); g() { if :; then echo ${#a[@]}; fi; }');
$tight = new Limits(maxArrayElements: 5, maxTokens: 3, maxAstDepth: 1, maxInputSize: 5);
same($bash->exec('g', new ExecOptions(limits: $tight))->stdout, "100\n");

// MEM-02: however the state grows, there is always memory to run a script that shrinks it.
$growths = ['v%d=$(printf %%30000s)', 'a%d=({1..2000})', 'declare -A m%1$d; for k in {1..500}; do m%1$d[$k]=; done', 'f%d() { ' . str_repeat('a ', 2000) . '; }'];
foreach ($growths as $growth) {
    $bash = lasting(limits: new Limits(maxMemoryBytes: 4 << 20));
    throws(ExecutionLimitException::class, 'a quarter of maxMemoryBytes', function () use ($bash, $growth): void {
        for ($i = 0; $i < 1000; $i++) {
            $bash->exec(sprintf($growth, $i));
        }
    });
    runs($bash, 'echo alive', "alive\n");
}

$bash = new Bash();
$bash->exec('x=1; cd /');
runs($bash, 'echo $x $PWD', "/home/user\n");
echo "done\n";
?>
--EXPECT--
done
