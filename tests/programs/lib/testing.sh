# Runs each function named test_* in a subshell under errexit, and reports in TAP.

testing::fail() {
    printf '%s\n' "$@"
    echo "at ${BASH_SOURCE[2]##*/}:${BASH_LINENO[1]}, in ${FUNCNAME[2]}"
    exit 1
} >&3

assert_equal() { [[ $1 == "$2" ]] || testing::fail "wanted ${1@Q}" "   got ${2@Q}"; }
assert_like() { [[ $2 == $1 ]] || testing::fail "${2@Q} is not like $1"; }
assert_array() {
    local all="$1[@]"
    local -a actual=("${!all}")
    shift
    [[ ${actual[*]@Q} == "${*@Q}" ]] || testing::fail "wanted ${*@Q}" "   got ${actual[*]@Q}"
}

skip() {
    echo "$*" >&3
    exit 77
}

# Sets status, output, errors and lines.
run() {
    status=0
    output=$(
        trap - ERR
        "$@" 2>"$SCRATCH/errors"
    ) || status=$?
    errors=$(<"$SCRATCH/errors")
    mapfile -t lines <<<"$output"
}

mock() {
    eval "$1() { echo \"\${*@Q}\" >>\"\$SCRATCH/calls.$1\"; ${2:-:}; }"
}

defer() {
    DEFERRED=("${*@Q}" "${DEFERRED[@]}")
}

testing::finish() {
    local status=$? command
    for command in "${DEFERRED[@]}"; do
        eval "$command"
    done
    rm -rf "$SCRATCH"
    exit $status
}

testing::one() (
    SCRATCH=$(mktemp -d) DEFERRED=()
    trap testing::finish EXIT
    trap 'echo "status $? from \`$BASH_COMMAND\` at line $LINENO" >&3' ERR
    set -eEuo pipefail
    ! declare -F set_up >/dev/null || set_up
    "$@"
)

testing::main() {
    local -a tests
    local -i number=0 failures=0
    local name notes title
    readarray -t tests < <(declare -F | while read -r _ _ name; do
        [[ $name == test_${1:-*} ]] && (
            shopt -s extdebug
            declare -F "$name"
        )
    done | sort -k2n | cut -d' ' -f1)
    echo "1..${#tests[@]}"
    for name in "${tests[@]}"; do
        title=${name#test_} number+=1
        notes=$(testing::one "$name" 3>&1)
        case $? in
        0) echo "ok $number ${title//_/ }" ;;
        77) echo "ok $number ${title//_/ } # SKIP $notes" && continue ;;
        *) echo "not ok $number ${title//_/ }" && failures+=1 ;;
        esac
        [[ -z $notes ]] || echo "# ${notes//$'\n'/$'\n'# }"
    done
    return $failures
}
