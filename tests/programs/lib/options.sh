# Command lines, from a table. A row is "s,long=TYPE:default  help"; without a TYPE it is a flag that counts.

declare -ga OPTION_ORDER=() OPERANDS=()
declare -gA OPTION_OF_LETTER=() OPTION_TYPE=() OPTION_HELP=() OPTION=()

options::define() {
    local spec help long
    while read -r spec help; do
        [[ $spec && $spec != '#'* ]] || continue
        [[ $spec =~ ^((.),)?([a-z-]+)(=([^:]+)(:(.*))?)?$ ]] || die "bad option: $spec"
        long=${BASH_REMATCH[3]}
        OPTION_ORDER+=("$long")
        [[ -z ${BASH_REMATCH[2]} ]] || OPTION_OF_LETTER[${BASH_REMATCH[2]}]=$long
        OPTION_TYPE[$long]=${BASH_REMATCH[5]:-flag}
        OPTION_HELP[$long]=$help${BASH_REMATCH[6]:+ (default ${BASH_REMATCH[7]})}
        OPTION[$long]=${BASH_REMATCH[7]}
    done
}

options::refuse() {
    echo "${0##*/}: $*" >&2
    return 64
}

options::complete() {
    local -a matches
    [[ -v OPTION_TYPE[$1] ]] && REPLY=$1 && return
    mapfile -t matches < <(compgen -W "${OPTION_ORDER[*]}" -- "$1")
    case ${#matches[@]} in
    0) options::refuse "unknown option --$1" ;;
    1) REPLY=$matches ;;
    *) options::refuse "--$1 could be ${matches[*]/#/--}" ;;
    esac
}

options::store() {
    local long=$1 value=${2-} type=${OPTION_TYPE[$1]}
    case $type in
    flag) value=$((${OPTION[$long]:-0} + 1)) ;;
    NUMBER) [[ $value == +([0-9]) ]] && value=$((10#$value)) ;;
    FILE) [[ $value == - || -r $value ]] ;;
    LIST) value=${OPTION[$long]:+${OPTION[$long]},}$value ;;
    *\|*) [[ $value == @($type) ]] ;;
    esac || options::refuse "--$long wants $type, not '$value'" || return
    OPTION[$long]=$value
}

options::letters() {
    local letter long letters=: OPTIND=1 OPTARG
    for letter in "${!OPTION_OF_LETTER[@]}"; do
        long=${OPTION_OF_LETTER[$letter]}
        letters+=$letter
        [[ ${OPTION_TYPE[$long]} == flag ]] || letters+=:
    done
    while ((OPTIND == 1)) && getopts "$letters" letter; do
        case $letter in
        \?) options::refuse "unknown option -$OPTARG" ;;
        :) options::refuse "-$OPTARG needs a value" ;;
        *) options::store "${OPTION_OF_LETTER[$letter]}" "${OPTARG-}" ;;
        esac || return
    done
    REPLY=$((OPTIND - 1))
}

options::parse() {
    local name
    OPERANDS=()
    while (($#)); do
        case $1 in
        --) OPERANDS+=("${@:2}") && break ;;
        --*=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
        --no-*) options::complete "${1#--no-}" && OPTION[$REPLY]= && shift ;;
        --*)
            options::complete "${1:2}" || return
            name=$REPLY
            shift
            if [[ ${OPTION_TYPE[$name]} == flag ]]; then
                options::store "$name"
            elif (($# == 0)); then
                options::refuse "--$name needs a value"
            else
                options::store "$name" "$1" && shift
            fi
            ;;
        -?*) options::letters "$@" && shift "$REPLY" ;;
        *) OPERANDS+=("$1") && shift ;;
        esac || return
    done
}

options::help() {
    local long letter label line
    local -A letter_of
    for letter in "${!OPTION_OF_LETTER[@]}"; do
        letter_of[${OPTION_OF_LETTER[$letter]}]=$letter
    done
    cat <<-USAGE
		usage: ${0##*/} [OPTION]... $1
	USAGE
    for long in "${OPTION_ORDER[@]}"; do
        printf -v label '%4s--%s %s' "${letter_of[$long]+-${letter_of[$long]}, }" "$long" "${OPTION_TYPE[$long]#flag}"
        while IFS= read -r line; do
            printf '  %-30s %s\n' "$label" "$line"
            label=
        done < <(str::wrap 40 "${OPTION_HELP[$long]}")
    done
}
