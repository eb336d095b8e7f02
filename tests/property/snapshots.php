<?php
// A random script gives the same in one lasting shell, through a snapshot after each piece, through a fork after each
// piece, and run whole. And the script of each recorded case, made a function, comes back as it was.

declare(strict_types=1);

require __DIR__ . '/../php/agents/agents.inc';
require __DIR__ . '/../support/property.php';
require __DIR__ . '/../support/ScriptCase.php';

use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\Filesystem\OverlayFs;

// {V} stands for a variable, {P} for a path and {W} for a word. {N} is a digit, and {a,b} one of those.
const STEPS = [
    '{V}={W}', '{V}+={W}', '{V}=({W} {W} [9]={W})', '{V}[{N}]={W}', 'unset {V}', 'unset "{V}[{N}]"', 'export {V}',
    'export -n {V}', 'declare -{l,u,t,a,A,x} {V}', 'declare +{l,u,t,x} {V}', 'declare -i n; n+={N}', 'declare -n r={V}',
    'declare -A m; m[k{W}]={W}', 'unset "m[k{N}]"', 'declare -r c{N}={W}', 'read {V} {V} <<< {W}', '[[ {W} =~ (.)(.*) ]]',
    'f{N}() { local {V}={W}; echo "$1" {W} "${V}"; {V}={N}; } 2>&1', "f{N}() ( cat <<END\n\${V} \$(echo {N})\nEND\n)",
    'f{N}() for i in 1 2; do case $i in 1) echo {W} ;& *) : ;; esac; done', 'f{N} {W}', 'unset -f f{N}', 'export -f f{N}',
    'alias a{N}="echo {N}"', 'unalias a{N}', 'a{N} x', 'set {-,+}o {pipefail,noclobber,noglob,allexport,physical,errtrace}',
    'shopt -{s,u} {dotglob,nullglob,globstar,nocasematch,lastpipe}', 'set -- {W} {W} -ab', 'shift', 'getopts ab o; echo $o',
    'IFS={W}', 'unset IFS', 'umask 0{N}{N}', 'ulimit -S{n,c,s} {N}', 'RANDOM={N}', 'echo $RANDOM', 'enable {-n,} pwd',
    "trap {'echo trapped',-,''} {ERR,USR1,RETURN}", 'false', 'echo $? $_', 'cd {P}', 'cd -', 'pushd {P}', 'popd',
    'mkdir -p {P}/{P}', 'echo {W} > {P}', 'echo {W} >> {P}', 'rm -rf {P}', 'mv {P} {P}', 'cp -a {P} {P}', 'ln {P} {P}',
    'ln -s {P} {P}', 'chmod {700,755,640,4711} {P}', 'cat {P}', 'ls -A {P}', 'echo *',
    '({V}={W}; cd {P})', 'read {V} <<< {W} | cat', 'echo {W} | read {V}', '{V}={W} f{N}', '{V}={W} & wait',
];

const INSPECTION = <<<'BASH'
    declare -p x y z m n r o ${!c*} BASH_REMATCH OPTIND IFS; declare -f; alias; trap; dirs; umask; ulimit -a; env | sort
    echo "$-" "$SHELLOPTS" "$BASHOPTS" "$@"; pwd -P; enable -n
    find /home /project -printf '%p %y %m %l\n' -type f -printf '%n\n' -exec cat {} \;
    BASH;

function fill(string $template): string
{
    return preg_replace_callback('/\{([VPWN]|[^{} ]*,[^{}]*)\}/', fn (array $hole): string => match ($hole[1]) {
        'V' => pick(['x', 'y', 'z']),
        'N' => (string) mt_rand(0, 3),
        'P' => pick(['a', 'b', 'a/b', '"c d"', '/project', '/project/old', '/project/dir', '/project/dir/old', '/home/user/a']),
        'W' => pick(['1', 'Word', '""', '"a b"', "'\"\\'", "\$'\\n 2:\\xff'", '"$x"', '"${y[*]}"', 'é']),
        default => pick(explode(',', $hole[1])),
    }, $template);
}

/**
 * @param list<string> $pieces
 * @param Closure(Bash): Bash $between
 */
function transcript(Bash $bash, array $pieces, Closure $between): array
{
    $stdout = $stderr = '';
    foreach ($pieces as $piece) {
        $result = $bash->exec($piece);
        $stdout .= $result->stdout;
        $stderr .= $result->stderr;
        $bash = $between($bash);
    }
    return [$stdout, $stderr, $result->exitCode, $result->env, $bash->getMounts()['/project']->changes()];
}

$project = realDirectory(['old' => "old\n", 'dir/old' => "older\n"]);
$options = fn (): BashOptions => new BashOptions(fs: tree(['/project' => new OverlayFs($project, false)]), persistState: true);
$ways = [
    'snapshot' => fn (Bash $bash): Bash => Bash::restore($bash->snapshot(), $options()),
    'fork' => fn (Bash $bash): Bash => $bash->fork(),
    'whole' => fn (Bash $bash): Bash => $bash,
];
for ($seed = 1; $seed <= 300; $seed++) {
    mt_srand($seed);
    $pieces = ['RANDOM=1', ...array_map(fn (): string => fill(pick(STEPS)), range(1, 40)), INSPECTION];
    $expected = transcript(new Bash($options()), $pieces, $ways['whole']);
    foreach ($ways as $way => $between) {
        $actual = transcript(new Bash($options()), $way === 'whole' ? [implode("\n", $pieces)] : $pieces, $between);
        if ($actual !== $expected) {
            echo "seed $seed differs by $way:\n", implode("\n", $pieces), "\n";
            $bash = new Bash(new BashOptions(initialFiles: ['/a' => print_r($expected, true), '/b' => print_r($actual, true)]));
            echo $bash->exec('diff -a /a /b')->stdout;
            exit(1);
        }
    }
}

$defined = 0;
foreach (ScriptCase::findFiles([__DIR__ . '/../cases']) as $file) {
    foreach (ScriptCase::readFile($file)[1] as $case) {
        $bash = lasting();
        $before = $bash->exec("wrapper() {\n$case->script\n}\ndeclare -f wrapper")->stdout;
        if (str_starts_with($before, 'wrapper') && ++$defined && Bash::restore($bash->snapshot())->exec('declare -f wrapper')->stdout !== $before) {
            echo "this function came back changed:\n$before";
            exit(1);
        }
    }
}
exit($defined > 100 ? 0 : 1);
