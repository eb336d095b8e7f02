/* Fails each allocation of a script in turn. The run must stop with a limit, report an error or give the right
 * output, and leave nothing behind, which test_execute and the sanitizers check. Other builds inject no faults, and run
 * each script once. */
#include "support/unit.h"

typedef struct {
    bb_str expected;
    bool completed;
} attempt;

static void inspect(const bb_outcome *outcome, void *argument)
{
    attempt *current = argument;
    current->completed = outcome->stop.kind == BB_STOP_NONE && !outcome->errors.len;
    if (current->completed)
        CHECK_STR(outcome->output, current->expected);
    else if (outcome->stop.kind != BB_STOP_NONE)
        CHECK_INT(outcome->stop.limit, BB_LIMIT_MEMORY_BYTES);
}

static void fail_each_allocation(const char *script, const char *output)
{
    attempt current = {bb_str_of(output), false};
    bb_request request = {.script = bb_str_of(script)};
    test_faults faults = {0};
    do {
        faults.allocation++;
        test_inject(faults);
        test_execute(request, inspect, &current);
    } while (test_fault_sites().allocation == faults.allocation);
    CHECK(current.completed && (!BB_SANITIZE || faults.allocation > 10));
}

TEST(variables_and_expansions)
{
    fail_each_allocation("a=(1 2 3); declare -A m=([k]=v); a+=(4); s=abc; s+=${s^^}; declare -n r=s\n"
                         "echo \"${a[@]:1}\" ${!m[*]} ${r//b/--} {x,y}{1..2} $((a[1] ** 3)); unset a m\n"
                         "[[ $s =~ (b)(c) ]] && echo ${BASH_REMATCH[2]}",
                         "2 3 4 k a--cABC x1 x2 y1 y2 8\nc\n");
}

TEST(functions_and_subshells)
{
    fail_each_allocation("trap 'echo end' EXIT; f() { local n=$1; ((n)) && f $((n - 1)); echo -n $n; }\n"
                         "x=$(f 2); (x=0; eval 'f() { :; }'); for w in a b; do case $w in a*) echo $x;; esac; done\n"
                         "bash -c 'echo $1' - child",
                         "012\nchild\nend\n");
}

TEST(pipes_jobs_and_redirections)
{
    fail_each_allocation("exec 3>log; { sleep 1; echo job >&3; } & wait; cat log <(echo sub) - <<END | tr a-z A-Z\n"
                         "here $HOME\nEND\n"
                         "yes | head -2 | while read -r line; do echo $line; done; mapfile -t l <<<x; echo $l",
                         "JOB\nSUB\nHERE /HOME/USER\ny\ny\nx\n");
}

TEST(files)
{
    fail_each_allocation("mkdir -p d/e; echo 1 >d/e/f; ln -s e d/l; cp -r d c; mv c/e c/g; sed -i s/1/2/ c/g/f\n"
                         "echo */*/f; find c -type f | xargs cat; rm -r d; ls",
                         "c/g/f d/e/f d/l/f\n2\nc\n");
}

TEST(text_tools)
{
    fail_each_allocation("seq 12 | grep -E '1+' | sort -rn | uniq -c | cut -c9- | paste -sd, | sed -E 's/(1)\\1/x/'\n"
                         "diff <(echo a) <(echo b) | wc -l; printf '%5s\\n' x | tail -n1",
                         "12,x,10,1\n4\n    x\n");
}

TEST(interpreters)
{
    fail_each_allocation("echo 'a 1' | awk '{ n[$1] += $2; sub(/a/, \"b\") } END { for (k in n) print k, n[k], $0 }'\n"
                         "echo '{\"a\":[1,2]}' | jq -c '.a | map(. * 2) | {b: .}'; echo '2^70' | bc",
                         "a 1 b 1\n{\"b\":[2,4]}\n1180591620717411303424\n");
}

TEST(libraries)
{
    fail_each_allocation("echo data >f; tar czf f.tgz f; tar xzOf f.tgz | gzip | gunzip | md5sum | cut -c1-8",
                         "6137cde4\n");
    fail_each_allocation("echo data >f; for o in -j -J --zstd; do tar c $o f | tar xO $o; done", "data\ndata\ndata\n");
}
