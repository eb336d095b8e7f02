# Part of ./dev: runs checks, side by side where it can, and adds up their results.

# Runs a function that calls `check` and `start`, and ends the output with "N passed, N failed".
summed() (
    counts=$(mktemp)
    trap 'rm "$counts"' EXIT
    "$@"
    wait
    awk '{ good += $1; bad += $2 } END { print good + 0 " passed, " bad + 0 " failed"; exit bad > 0 }' "$counts"
)

# Takes a title and a command. The result is that of the command's last line if that is "N passed, N failed", and
# otherwise counts as one test. The output is shown only if it fails, or skips all its tests.
check() {
    local title=$1 output status=0 TIMEFORMAT=$'\n%0R %0U %0S' elapsed user system good bad verdict=ok
    output=$({ time ("${@:2}"); } 2>&1 </dev/null) || status=$?
    read -r elapsed user system <<<"${output##*$'\n'}"
    output=$(sed '$d' <<<"$output")
    if [[ ${output##*$'\n'} =~ ^([0-9]+)\ passed,\ ([0-9]+)\ failed$ ]]; then
        good=${BASH_REMATCH[1]} bad=${BASH_REMATCH[2]}
    else
        good=$((status == 0)) bad=0
    fi
    bad=$((status != 0 && bad == 0 ? 1 : bad))
    if ((bad)); then
        verdict=FAIL
    elif ((good)); then
        output=
    else
        verdict=skip output=$(sed '$d' <<<"$output")
    fi
    printf '%s%-4s %s: %d of %d, %d s, %d s of CPU\n' "${output:+$output$'\n'}" $verdict "$title" $good \
        $((good + bad)) "$elapsed" $((user + system))
    echo $good $bad >>"$counts"
}

# The same in the background, as soon as a processor is free.
start() {
    while (($(jobs -rp | wc -l) >= $(nproc))); do
        wait -n || true
    done
    check "$@" &
}
