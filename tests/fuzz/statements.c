/* Reads the input as choices in a small grammar, and runs the script that results. Its statements share a few names, so
 * that they change, hide and remove what the others use. Set BASHBOX_SHOW=1 to see the script. */
#include <stdlib.h>

#include "support/grammar.h"
#include "support/host.h"

/* In a rule, §S is a statement, §N a name, §V a word, §E arithmetic, §O attributes and §T a trap's condition. */
// clang-format off
static const char *const statements[] = {
    ":", "§N=§V", "§N+=§V", "§N[§V]=§V", "§N[§E]+=§V", "§N=(§V §V)", "§N+=([§V]=§V §V)", "((§E))", "let '§E'", "echo §V §V",
    "declare §O §N", "declare §O §O §N=§V", "declare §O §N=(§V [§V]=§V)", "local §O §N", "local §O §N=§V", "local -",
    "export §O §N=§V", "readonly §O §N", "declare -p", "declare -f", "set", "unset §N", "unset -n §N", "unset '§N[§E]'",
    "unset -f f g", "read §N §N <<<§V", "read -a §N <<<§V", "mapfile -O §V §N <<<§V", "mapfile -c1 -C f §N <<<§V",
    "printf -v §N %s §V", "printf -v '§N[§E]' %n", "getopts a:b §N §V", "wait -n -p §N", "wait", "set -- §V §V", "shift",
    "§N=§V f §V", "§N=§V §N=§V eval \"$s\"", "§N=§V declare §O §N", "§N=§V export §N", "§N=§V bash -c 'f; §N=1'",
    "f", "g §V", "f() { §S; §S; }", "g() { §S; §S; } >&3", "export -f f", "return §V", "break", "continue 2", "exit",
    "{ §S; §S; }", "( §S; §S )", "§N=$( §S; §S )", "{ §S; } | { §S; }", "{ { §S; §S; } & }", "cat <( §S )", "coproc §N { §S; }",
    "for §N in §V §V; do §S; done", "select §N in §V; do §S; done <<<1", "while read; do §S; done <<<§V", "! { §S; }",
    "case §V in §V) §S;;& *) §S; esac", "[[ §V =~ (.)(§V) ]]", "[[ -v §N[§E] ]]", "s=$(declare -f f); eval \"$s; f\"",
    "h() { §S; }; s=$(declare -f h); unset -f h", "eval \"$s; h\"", ". <(echo \"$s; h\") §V", "trap f §T", "trap g §T",
    "trap 'eval \"$s; h\"' §T", "trap - §T", "kill -USR1 $BASHPID", "kill %%", "disown", "jobs", "sleep 1", "false",
    "exec {§N}>file", "exec 3>&1", "exec 3>&-", "exec f", "{ §S; } 3<<<§V >&§V", "alias f=§V", "unalias -a", "hash -p §V f",
    "cat </dev/null", "pushd /tmp", "popd", "cd §V", "compgen -F f §V", "caller 0", "type f", "command_not_found_handle() { §S; }",
    "set -a", "set -e", "set -u", "set -x", "set -ET", "set -o posix", "set +aeux", "shopt -s lastpipe", "shopt -s extdebug",
    "shopt -s localvar_inherit", "shopt -s localvar_unset", "shopt -s expand_aliases",
    "shopt -s expand_aliases; alias l=:", "exec 2> >(:); wait $!", "exec > >(:); wait $!", "unset §N; declare -n §N=§V",
    "/bin/bash §V", "exec -l /bin/bash §V", "trap 'exec -a f true' §T", "trap 'echo §N' §T",
    "PS4=§V; set -ex", "for i in 1 2 3; do eval \"$s; h\"; done",
};
static const char *const names[] = {
    "a", "b", "a", "b", "a", "b", "c", "IFS", "PATH", "PS4", "OPTIND", "REPLY", "RANDOM", "LINENO", "PIPESTATUS", "FUNCNAME",
    "BASH_REMATCH", "BASH_ALIASES", "BASH_CMDS", "BASH_COMMAND", "BASH_XTRACEFD", "DIRSTACK", "COMPREPLY", "LC_ALL", "PWD", "_",
};
static const char *const words[] = {
    "1", "-1", "''", "§N", "'§N[§E]'", "abcdefgh", "99999", "9223372036854775807", "é", "'§E'", "§V§V", "$§N", "\"$@\"",
    "\"${§N[@]}\"", "${!§N}", "${!§N[@]}", "${#§N[§V]}", "${§N:=§V}", "${§N[§E]:=§V}", "${§N[@]:§E:§E}", "${§N:§E}",
    "${§N//§V/§V}", "${§N[@]#§V}", "${§N@A}", "${§N[@]@K}", "${§N@P}", "$((§E))", "$( §S )", "'$(f)'", "'${§N:=§N}'",
    "'([§E]=1 2)'", "$(printf %300s x)", "$BASH_COMMAND", "'${ }'", "'§N[${ }]'", "`f`",
};
static const char *const expressions[] = {
    "0", "1", "-1", "§N", "§N=§E", "§N[§E]", "§N[§E]=§E", "§N++", "§N[§E]+=§E", "§E,§E", "$§N", "1<<40", "~(1<<63)", "1/0",
};
static const char *const attributes[] = {"--", "-a", "-A", "-i", "-n", "-g", "-x", "-u", "-r", "-I", "-t", "+n", "+i", "+a", "+A"};
static const char *const conditions[] = {"EXIT", "ERR", "DEBUG", "RETURN", "USR1", "CHLD"};
// clang-format on

static const test_symbol symbols[] = {
    {'S', statements, BB_COUNT(statements)}, {'N', names, BB_COUNT(names)},
    {'V', words, BB_COUNT(words)},           {'E', expressions, BB_COUNT(expressions)},
    {'O', attributes, BB_COUNT(attributes)}, {'T', conditions, BB_COUNT(conditions)},
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *script = test_expand(symbols, "", "§S\n", (bb_str){(const char *)data, BB_MIN(size, 200)});
    test_feed(script, data, 0);
    free(script);
    return 0;
}
