# What the other libraries share: imports, errors, strings, lists and objects.

[[ ${CORE_LOADED-} ]] && return
readonly CORE_LOADED=1 CORE_DIR=${BASH_SOURCE[0]%/*}
shopt -s extglob
declare -gA IMPORTED=([core]=1)

import() {
    local name
    for name; do
        ((IMPORTED[$name]++)) && continue
        source "$CORE_DIR/$name.sh" || die "cannot import $name"
    done
}

backtrace() {
    local -i frame
    for ((frame = ${1:-1}; frame < ${#FUNCNAME[@]} - 1; frame++)); do
        printf '  in %s (%s:%d)\n' "${FUNCNAME[frame]}" "${BASH_SOURCE[frame + 1]##*/}" "${BASH_LINENO[frame]}"
    done
}

die() {
    printf 'error: %s\n' "$*"
    backtrace 2
    exit "${DIE_STATUS:-1}"
} >&2

str::trim() {
    REPLY=${1#"${1%%[![:space:]]*}"}
    REPLY=${REPLY%"${REPLY##*[![:space:]]}"}
}

str::repeat() {
    printf -v REPLY '%*s' "$2" ''
    REPLY=${REPLY// /"$1"}
}

str::pad() {
    local -i missing=$2-${#1}
    str::repeat ' ' $((missing > 0 ? missing : 0))
    case ${3:-left} in
    left) REPLY=$1$REPLY ;;
    right) REPLY=$REPLY$1 ;;
    center) REPLY=${REPLY::missing/2}$1${REPLY:missing/2} ;;
    esac
}

str::split() {
    local -n _pieces=$1
    local rest=$2$3
    _pieces=()
    while [[ $rest ]]; do
        _pieces+=("${rest%%"$3"*}")
        rest=${rest#*"$3"}
    done
}

str::join() {
    local separator=$1 first=${2-}
    shift 2 || shift
    printf -v REPLY %s "$first" "${@/#/"$separator"}"
}

str::slug() {
    local -l text=${1//+([^[:alnum:]])/-}
    text=${text#-}
    REPLY=${text%-}
}

str::wrap() {
    local width=$1 line= word
    local -
    set -f
    for word in $2; do
        if ((${#line} && ${#line} + ${#word} >= width)); then
            echo "$line"
            line=
        fi
        line+=${line:+ }$word
    done
    [[ -z $line ]] || echo "$line"
}

str::urlencode() {
    local LC_ALL=C text=$1 char i
    REPLY=
    for ((i = 0; i < ${#text}; i++)); do
        case ${char:=${text:i:1}} in
        [a-zA-Z0-9.~_-]) REPLY+=$char ;;
        *) printf -v REPLY '%s%%%02X' "$REPLY" "'$char" ;;
        esac
        char=
    done
}

str::urldecode() {
    : "${1//+/ }"
    printf -v REPLY %b "${_//%/\\x}"
}

list::sort() {
    local -n _items=$1
    local before=${2:-list::by_text} pivot
    local -a stack=(0 $((${#_items[@]} - 1)))
    local -i low high i j
    while ((${#stack[@]})); do
        low=${stack[-2]} high=${stack[-1]}
        unset 'stack[-1]' 'stack[-1]'
        ((low < high)) || continue
        pivot=${_items[high]} i=low
        for ((j = low; j <= high; j++)); do
            if ((j == high)) || "$before" "${_items[j]}" "$pivot"; then
                set -- "${_items[i]}"
                _items[i++]=${_items[j]} _items[j]=$1
            fi
        done
        stack+=($low $((i - 2)) $i $high)
    done
}

list::by_text() [[ $1 < $2 ]]
list::by_number() (($1 < $2))

list::map() {
    local -n _mapped=$1
    local index
    for index in "${!_mapped[@]}"; do
        "$2" "${_mapped[index]}" "${@:3}"
        _mapped[index]=$REPLY
    done
}

list::has() {
    local wanted=$1 item
    for item in "${@:2}"; do
        [[ $item == "$wanted" ]] && return
    done
    return 1
}

# Makes NAME a command whose methods are the functions CLASS::*, and whose fields are in the array `this`.
new() {
    local class=$1 name=$2
    declare -gA "fields_$name=()"
    eval "$name() {
        local -n this=fields_$name
        declare -F $class::\"\$1\" >/dev/null || die \"$class has no method \$1\"
        $class::\"\$@\"
    }"
    "$name" init "${@:3}"
}

Table::init() {
    this=([rows]=0 [columns]=$#)
    Table::add "$@"
}

Table::add() {
    local column=0 cell
    for cell; do
        this[${this[rows]},$column]=$cell
        ((${#cell} > ${this[width$column]:-0})) && this[width$column]=${#cell}
        let ++column
    done
    ((++this[rows]))
}

Table::print() {
    local row column cells side
    for ((row = 0; row < this[rows]; row++)); do
        cells=()
        for ((column = 0; column < this[columns]; column++)); do
            [[ ${this[$row,$column]-} == ?(-)+([0-9.]) ]] && side=right || side=left
            str::pad "${this[$row,$column]-}" "${this[width$column]}" $side
            cells+=("$REPLY")
        done
        str::join ' | ' "${cells[@]}"
        echo "| $REPLY |"
        ((row)) || echo "|-${REPLY//[^|]/-}-|"
    done
}
