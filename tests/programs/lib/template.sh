# Templates over a JSON document. Each is compiled to a function:
# {{ path | filter }}, {% if path %}, {% else %}, {% for name in path %}, {% include name %}, {% end %} and {# ... #}.

import json

filter::upper() { REPLY=${1^^}; }
filter::title() {
    local IFS=" " words
    read -ra words <<<"$1"
    REPLY=${words[*]^}
}
filter::slug() { str::slug "$1"; }
filter::url() { str::urlencode "$1"; }
filter::length() { REPLY=${#1}; }
filter::default() { REPLY=${1:-$2}; }
filter::cut() { ((${#1} > $2)) && REPLY=${1::$2-1}… || REPLY=$1; }
filter::money() {
    printf -v REPLY %.2f "$1"
    while [[ $REPLY =~ ^(-?[0-9]+)([0-9]{3}.*) ]]; do
        REPLY=${BASH_REMATCH[1]},${BASH_REMATCH[2]}
    done
}
filter::html() {
    REPLY=${1//&/\&amp;}
    REPLY=${REPLY//</\&lt;}
    REPLY=${REPLY//>/"&gt;"}
    REPLY=${REPLY//'"'/'&quot;'}
}

template::resolve() {
    local head=${1%%.*}
    local bound=bound_$head
    if [[ -v $bound ]]; then
        REPLY=${!bound}${1#"$head"}
    else
        REPLY=.$1
    fi
}

template::show() {
    local IFS=" " filter words
    case $1 in
    loop.index) REPLY=$((loop_index + 1)) ;;
    *) template::resolve "$1" && json::get "$data" "$REPLY" '' ;;
    esac
    for filter in "${@:2}"; do
        words=($filter)
        "filter::$words" "$REPLY" "${words[@]:1}"
    done
    printf %s "$REPLY"
}

template::holds() {
    local -n facts=$data
    case $1 in
    '!'*) ! template::holds "${1#!}" ;;
    loop.first) ((loop_index == 0)) ;;
    loop.last) ((loop_index + 1 == loop_count)) ;;
    *)
        template::resolve "$1"
        [[ ${facts[value$REPLY]-${facts[size$REPLY]-0}} != @(|0|false|null) ]]
        ;;
    esac
}

template::each() {
    local name=$1 body=$3 path key keys
    template::resolve "$2"
    path=$REPLY
    json::keys keys "$data" "$path"
    local -i loop_index=0 loop_count=${#keys[@]}
    for key in "${keys[@]}"; do
        local "bound_$name=$path.$key"
        $body
        loop_index+=1
    done
}

template::directive() {
    case $1 in
    if) code+="if template::holds ${2@Q}; then :"$'\n' open+=(fi) ;;
    else) code+=$'else :\n' ;;
    for)
        [[ $# == 4 && $3 == in ]] || die "bad loop: $*"
        local body=template_${name}_$((++serial))
        code+="$body() { :"$'\n'
        open+=("}; template::each ${2@Q} ${4@Q} $body")
        ;;
    include) code+="template_$2"$'\n' ;;
    end)
        ((${#open[@]})) || die 'end without a start'
        code+=${open[-1]}$'\n'
        open=("${open[@]::${#open[@]}-1}")
        ;;
    *) die "unknown directive $1" ;;
    esac
}

template::compile() {
    local name=$1 text code= literal tag serial=0
    local -a open=() parts
    IFS= read -rd '' text || :
    while [[ $text == *\{[\{%#]* ]]; do
        literal=${text%%\{[\{%#]*}
        text=${text:${#literal}}
        [[ -z $literal ]] || printf -v code '%sprintf %%s %q\n' "$code" "$literal"
        tag=${text%%[\}%#]\}*}
        [[ $tag != "$text" ]] || die "unclosed tag in $name"
        text=${text:${#tag}+2}
        case ${tag:1:1} in
        '{')
            IFS='|' read -ra parts <<<"${tag:2}"
            list::map parts str::trim
            str::join " " template::show "${parts[@]@Q}"
            code+=$REPLY$'\n'
            ;;
        %) template::directive ${tag:2} ;&
        *) text=${text#$'\n'} ;;
        esac
    done
    ((!${#open[@]})) || die "missing end in $name"
    eval "template_$name() { $code printf %s ${text@Q}; }"
}

template::render() {
    data=$2 "template_$1"
}
