<?php
// Makes random bash scripts that always end, use only builtins and cat, and touch only their working directory.
// The rules steer clear of forms in which bash 5.2 itself is at fault, such as "$@${*@U}", which it splits.

declare(strict_types=1);

final class ScriptGenerator
{
    private const PRELUDE = <<<'BASH'
        p() { printf '<%s>' "$@"; echo " $#"; }; r() { return "$1"; }; f() { :; }; g() { :; }
        e= s='a b' t='  x:y  *.c ' n=3 k=s q='[ab]*' z=é9Z; a=(one 'tw o' '' '*.c'); b=([2]=x [5]='y z'); c=()
        declare -A h=([k]=v ['x y']='1 2'); set -- A 'B C' ''; echo one >a.c; printf 'x y\n z\\\nw' >b.c; : >o1 >o2
        BASH;

    private const EPILOGUE = 'echo $?; for o in o1 o2 merged piped c0 c1 c2 c3 c4; do [[ ! -s $o ]] || echo "$(<"$o")"; done';

    /**
     * Each rule has its leaves, and then its forms that may nest. «name» is a hole for that rule, and «depth»
     * is a number that no enclosing form has.
     */
    private const RULES = [
        'scalar' => [['e', 's', 't', 'n', 'k', 'q', 'z', 'u', 'v', 'w']],
        'target' => [['s', 't', 'u', 'v', 'w', 'e']],
        'array' => [['a', 'b', 'c', 'a', 'd']],
        'small' => [['0', '1', '2', '3', '1', '5']],
        'single' => [
            ['«scalar»', '«scalar»', '«scalar»', '1', '2', '3', '4', 'h[k]', 'h[x y]', 'h[no]', '«array»', 'a[-1]', '!k'],
            ['«array»[«small»]', '«array»[(«arithmetic»)&3]', 'h[$k]'],
        ],
        'list' => [['@', '*', '«array»[@]', '«array»[*]', '«array»[@]', 'h[@]']],
        'subject' => [['«single»', '«single»', '«list»']],
        'text' => [['a', 'b', 'x', 'o', 'one', 'a.c', '-', '1', '07', ':', 'é', 'Z', '=', ',', '%', '+', '.', '/x']],
        'quotable' => [[' ', 'a b', '*', '?', '[a]', '', ':', ' x ', '#', ';', '&', '(', '~', '<']],
        'pattern' => [
            ['*', '?', 'a', 'o', '[a-z]', '[!a]', '[[:space:]]', '[[:upper:]]', '\ ', ':', '\*', '"*"', '$q', '"$q"', '$e', 'é', "'a'"],
            ['«pattern»«pattern»', '«pattern»«pattern»', '"$«scalar»"', '@([a-z]«pattern»|«text»)', '+(«text»|[a-z])', '*( )', '?(«pattern»)'],
        ],
        'operand' => [['«text»', '', '«text» «text»', '"«quotable»"', "'«quotable»'", '$«scalar»', '"$«scalar»"', '*.c', '\$'], ['«parameter»', '"«parameter»"']],
        'offset' => [['«small»', '«small»', ' -«small»', 'n', 'n-2']],
        'parameter' => [
            ['$«scalar»', '${«subject»}', '${«subject»}', '$@', '$*', '$#', '$1', '$2', '$?', '${#«scalar»}', '${#«list»}', '${!«array»[@]}', '${#a[1]}'],
            [
                '${«subject»«fallback»«operand»}', '${«subject»«fallback»«operand»}', '${«target»:=«operand»}', '${«target»=«operand»}',
                '${«subject»«strip»«pattern»}', '${«subject»«strip»«pattern»}', '${«subject»«replace»«pattern»/«replacement»}',
                '${«subject»«replace»«pattern»}', '${«subject»:«offset»}', '${«single»:«offset»:«small»}', '${«list»:«offset»:2}', '${«scalar»:«small»:-«small»}',
                '${«subject»«case»}', '${«subject»«case»[a-o]}', '${«subject»@«transform»}',
            ],
        ],
        'fallback' => [['-', ':-', '+', ':+']],
        'strip' => [['#', '##', '%', '%%']],
        'replace' => [['/', '//', '/#', '/%']],
        'replacement' => [['', '_', '&', '[&]', '\&', '"&"', '$s', '"$t"', '«text»', '\\\\', "'«quotable»'"]],
        'case' => [['^', '^^', ',', ',,']],
        'transform' => [['Q', 'U', 'L', 'u', 'E', 'Q']],
        'quoted' => [
            ['«quotable»', '«text»', '«parameter»', '«parameter»', '\$', '\"', '\\\\', '\a', "'"],
            ['«quoted»«quotable»', '${«single»}«quoted»', '«parameter»', '$((«arithmetic»))', '$( «captured printer» )'],
        ],
        'piece' => [
            ['«text»', '«text»', "'«quotable»'", '"«quoted»"', '"«quoted»"', '«parameter»', '«parameter»', '\ x', '\*', '*.c', '?.c', '""', "$'\\t\\x41'", "$'a\\nb'"],
            ['«parameter»', '"«parameter»"', '$((«arithmetic»))', '$( «captured printer» )', '"$( «captured printer» )"', '`echo $«scalar»`'],
        ],
        'word' => [['«piece»', '«piece»', '«piece»«piece»'], ['«piece»«piece»«piece»']],
        'argument' => [['«word»', '«word»', '«word»', '«word»', '{«text»,«text»}«text»', 'x{1..3}', '{a..e..2}"$s"', '{08..10}']],
        'arguments' => [['«argument»', '«argument» «argument»'], ['«argument» «arguments»']],
        'number' => [['0', '1', '2', '7', '10', '-3', '010', '0x1F', '2#101', 'n', '$n', 'i', 'm', '${#s}', '$#', '9223372036854775807', 'x[1]']],
        'arithmetic' => [
            ['«number»'],
            [
                '«arithmetic» «operator» «arithmetic»', '«arithmetic» «operator» «arithmetic»', '(«arithmetic»)', '- «number»', '!«number»', '~ «number»',
                '(«arithmetic» ? «arithmetic» : «number»)', '(«counter» «assigner» «arithmetic»)', '(«counter»++)', '(--«counter»)',
                '(«arithmetic», «arithmetic»)', '(«number» ** «small»)', '(«arithmetic» / «divisor»)', '(«arithmetic» % «divisor»)',
            ],
        ],
        'operator' => [['+', '-', '*', '<', '>', '<=', '>=', '==', '!=', '&', '|', '^', '&&', '||', '<< 2 +', '>> 1 -']],
        'divisor' => [['2', '3', '-1', '-7', '2', '3', '10', '0']],
        'counter' => [['i', 'm', 'x[1]']],
        'assigner' => [['=', '+=', '-=', '*=', '|=', '^=']],
        'test' => [
            [
                '«piece» == «pattern»', '""«word» != «pattern»', '-n «word»', '-z «word»', '"«quoted»" < «text»', '-v «scalar»', '-v «array»[«small»]',
                '«number» -lt «number»', '«number» -eq «number»', '-s «file»', '-e «text»', '"«quoted»" =~ «regex»',
            ],
            ['«test» && «test»', '«test» || «test»', '! «test»', '( «test» )'],
        ],
        'regex' => [['^a', '([a-z]+)\ ?(.*)', '(o|x)+', '"a."', '[[:space:]]$', '^(a)?(b)?', '[0-9]{1,2}']],
        'file' => [['o1', 'o2']],
        'input' => [['a.c', 'b.c', 'b.c', 'b.c', 'missing']],
        'redirection' => [['«plain»', '«plain»', '«plain»', '«merging»']],
        'enclosing' => [['>c«depth»', '&>c«depth»', '2>>c«depth»', '<«input»', '>none/x', '>&2', '<<<«word»', '«merging»']],
        'merging' => [['2>&1', '2>&1 >>merged', '3>&1 1>&2 2>&3']],
        'plain' => [
            [
                '>«file»', '>>«file»', '2>«file»', '&>«file»', '>&2', '>«file» 2>&1', '2>/dev/null', '>/dev/null', '<«input»', '3>«file» >&3', '>|«file»',
                '>&7', '>none/x', '<<<«word»', '&>>«file»',
            ],
        ],
        'printer' => [['p «arguments»', 'echo «text» «arguments»', "printf '%s\\n' «arguments»"], ['«statement»; p «argument»']],
        'ifs' => [["' '", ':', "': '", "''", "$' \\t\\n'", 'o', "'x '", "$'\\n'"]],
        'option' => [['-e', '-e', '-e', '+e', '-u', '+u', '-f', '+f', '-o pipefail', '-C', '-E', '-a']],
        'shopt' => [['nullglob', 'nocasematch', 'inherit_errexit', 'lastpipe', 'nocaseglob']],
        'format' => [['%s', '%5s|', '%-4.2s|', '%q ', '%b', '%c', '%s %s\n', '[%3s]\t']],
        'assignment' => [
            [
                '«target»=«word»', '«target»=«word»', '«target»+=«word»', '«array»=(«arguments»)', '«array»+=(«arguments»)', '«array»[«small»]=«word»',
                '«array»[«small»]+=«word»', 'h[k]=«word»', '«array»=([«small»]=«word» «text»)', 'IFS=«ifs»', 'h+=([«text»]=«word»)',
            ],
        ],
        'declarer' => [['declare', 'declare', 'export', 'declare -u', 'declare -l', 'declare -g', 'declare -x', 'declare +x', 'readonly']],
        'simple' => [
            [
                'p «arguments»', 'p «arguments»', 'p «arguments»', 'p «arguments»', 'p «arguments»', 'echo «text» «arguments»', '«assignment»', '«assignment»',
                '«assignment»', 'true', 'false', 'r «small»', 'r «small»', 'p $?', 'p "${PIPESTATUS[@]}"', 'p "${BASH_REMATCH[@]}"', 'set «option»',
                'shopt -s «shopt»', 'set -- «arguments»', 'shift', 'unset «target»', "unset '«array»[«small»]'", 'unset «array»', 'unset IFS',
                "printf '«format»' «arguments»", "printf -v «target» '«format»' «arguments»", '«declarer» «target»=«word»', 'declare -p «target» «array» h',
                'read -r «target» «target» <<<«word»', 'read «target» «target» <«input»', 'IFS=«ifs» read -ra «array» <<<«word»', 'mapfile -t «array» <«input»',
                '[ "«quoted»" = "«quoted»" ]', '[ -n "«quoted»" ]', 'test $((«arithmetic»)) -gt 1', 'let "«arithmetic»"', '«target»=«word» p "$«target»"',
                'declare -i i=«small»+n', '{ declare -n ref=«scalar»; p "$ref" "${!ref}"; }', '{ OPTIND=1; getopts :a:b v -ba«word» -a; p "$v" "${OPTARG-}"; }', 'p "${«scalar»@A}" "${«array»[@]@A}"',
                "printf '%d %x|' $((«arithmetic»)) «small»", 'read -rn «small» «target» <<<«word»', 'read -d «text» «target» <«input»',
                "eval 'p \"\$s\"' '\$t'", 'nothing', 'echo "$(<«input»)"', "trap 'echo trapped \$?' «trap»",
            ],
        ],
        'trap' => [['ERR', 'EXIT']],
        'command' => [
            ['«simple»', '«simple»', '«simple»', '«simple»', '«simple»', '«simple» «redirection»', '[[ «test» ]]', '(( «arithmetic» ))', 'declare -a «array»=(«arguments»)'],
            [
                '«simple»', '«simple»', '«compound»', '«compound»', '«compound»', '«compound» «enclosing»', '«target»=$( «captured statements» )',
                '{ «captured statements»; } 2>>piped | «consumer»', '{ g() { «body»; }; g «arguments»; }',
            ],
        ],
        'consumer' => [['cat', 'while read -r v; do p "$v"; done', '{ v=$(cat); «statements»; }', 'mapfile -t d', '(cat; exit «small»)']],
        'body' => [['«statements»', 'local «target»=«word»; «statements»', '«statement»; return «small»', 'local «target»; «statement»; «statement» || return']],
        'compound' => [
            [
                '{ «statements»; }', '( :; «statements» )', '( «statement»; exit «small» )', 'if «statement»; then «statements»; fi',
                'if «statement»; then «statement»; elif «statement»; then «statement»; else «statement»; fi', 'for v in «word» «text»; do «turn»; done',
                'for _ in 1 2; do for w in x y; do «statement» && «jump» 2; p "$w"; done; p end; done', 'for ((j«depth» = 0; j«depth» < 2; j«depth»++)); do «turn»; done',
                '{ j«depth»=0; while ((j«depth»++ < 2)) && «command»; do «turn»; done; }', 'until «statement»; do «statement»; break; done',
                'case «piece» in («pattern») «statement»«ending» («pattern»|«pattern») «statement»«ending» (*) «statement»;; esac',
            ],
        ],
        'turn' => [['«statements»', '«statement» && «jump»; p "$v"', '«statement» || «jump»; p turn']],
        'jump' => [['break', 'continue']],
        'ending' => [[';;', ';;', ';&', ';;&']],
        'statement' => [['«command»'], ['«command»', '«command»', '«command»', '«command» && «command»', '«command» || «command»', '! «command»', '«command» && «command» || «command»']],
        'statements' => [['«statement»', '«statement»; «statement»']],
        'line' => [['«statement»', '«statement»', '«statement»', '«statement»', '«statement»', '«statement»; p $?', "cat <<END\n«quotable»\${«single»«fallback»«text»} \$((«arithmetic»)) \$( «captured printer» ) \\\$ \\\"\nEND"]],
    ];

    private const LINES = 6;
    private const DEPTH = 5;

    private Random\Randomizer $random;

    /** @return list<string> the lines of the script that has this seed, without the prelude */
    public function lines(int $seed): array
    {
        $this->random = new Random\Randomizer(new Random\Engine\Xoshiro256StarStar($seed));
        return array_map(fn (): string => $this->expand('line', $this->random->getInt(1, self::DEPTH)), range(1, self::LINES));
    }

    /** @param list<string> $lines */
    public static function script(array $lines): string
    {
        return "shopt -s extglob\n" . self::PRELUDE . "\n" . implode("\n", $lines) . "\n" . self::EPILOGUE;
    }

    private function expand(string $rule, int $depth, bool $captured = false): string
    {
        // Bash's messages name a line and ours do not, so they must not become data.
        $rule = $captured && $rule === 'merging' ? 'plain' : $rule;
        [$leaves, $forms] = self::RULES[$rule] + [1 => []];
        $nests = $forms !== [] && $depth > 0 && $this->random->getInt(0, 9) < 6;
        $choices = $nests ? $forms : $leaves;
        return preg_replace_callback(
            '/«(captured )?(\w+)»/',
            fn (array $hole): string => $hole[2] === 'depth'
                ? (string) $depth
                : $this->expand($hole[2], $depth - (int) $nests, $captured || $hole[1] !== ''),
            $choices[$this->random->getInt(0, count($choices) - 1)],
        );
    }
}
