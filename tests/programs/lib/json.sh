# JSON, kept flat: a document is an associative array from paths such as .a.0 to values, with "type" and "keys" beside.

json::fail() {
    JSON_ERROR="$1 at offset $((${#source} - ${#rest}))"
    return 1
}

json::skip() {
    rest=${rest##+([$' \t\r\n'])}
}

json::string() {
    local plain='^[^"\\[:cntrl:]]+' code
    rest=${rest:1} REPLY=
    until [[ $rest == \"* ]]; do
        if [[ $rest =~ $plain ]]; then
            REPLY+=$BASH_REMATCH rest=${rest:${#BASH_REMATCH}}
            continue
        fi
        case $rest in
        \\u[[:xdigit:]][[:xdigit:]][[:xdigit:]][[:xdigit:]]*)
            code=$((16#${rest:2:4})) rest=${rest:6}
            if ((code >> 10 == 0x36)) && [[ $rest =~ ^\\u([dD][c-fC-F]..) ]]; then
                ((code = 0x10000 + (code & 1023) * 1024 + (0x${BASH_REMATCH[1]} & 1023)))
                rest=${rest:6}
            fi
            printf -v code '\\U%08x' $code
            REPLY+=${code@E}
            ;;
        \\[bfnrt]*) code=${rest::2} REPLY+=${code@E} rest=${rest:2} ;;
        \\[\"\\/]*) REPLY+=${rest:1:1} rest=${rest:2} ;;
        '') json::fail 'unfinished string' || return ;;
        *) json::fail 'bad character in string' || return ;;
        esac
    done
    rest=${rest:1}
}

json::members() {
    local path=$1 closer=$2 key count=0
    rest=${rest:1}
    json::skip
    while [[ ${rest::1} != "$closer" ]]; do
        if ((count)); then
            [[ $rest == ,* ]] || json::fail "expected , or $closer" || return
            rest=${rest#,}
            json::skip
        fi
        key=$((count++))
        if [[ $closer == '}' ]]; then
            [[ $rest == '"'* ]] || json::fail 'expected a key' || return
            json::string || return
            key=$REPLY
            json::skip
            [[ $rest == :* ]] || json::fail 'expected :' || return
            rest=${rest#:}
        fi
        document[keys$path]+="${key@Q} "
        json::value "$path.$key" || return
    done
    document[size$path]=$count
    rest=${rest:1}
}

json::value() {
    local path=$1 type number='^-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?'
    json::skip
    case $rest in
    \{*) type=object && json::members "$path" '}' ;;
    \[*) type=array && json::members "$path" ']' ;;
    \"*) type=string && json::string && document[value$path]=$REPLY ;;
    true* | false*) type=boolean ;;&
    null*) type=null ;;&
    true* | false* | null*)
        [[ $rest =~ ^(true|false|null) ]]
        document[value$path]=$BASH_REMATCH rest=${rest#$BASH_REMATCH}
        ;;
    *)
        [[ $rest =~ $number ]] || json::fail 'expected a value' || return
        type=number document[value$path]=${BASH_REMATCH[0]} rest=${rest#"${BASH_REMATCH[0]}"}
        ;;
    esac || return
    document[type$path]=$type
    json::skip
}

json::parse() {
    declare -gA "$1=()"
    local -n document=$1
    local source=${2-$(cat)}
    local rest=$source
    json::value '' && { [[ -z $rest ]] || json::fail 'text after the value'; }
}

json::get() {
    local reference="$1[value$2]"
    REPLY=${!reference-${3-}}
    [[ -v $reference ]] || (($# > 2))
}

json::keys() {
    local -n _document=$2
    eval "$1=(${_document[keys$3]-})"
}

json::quote() {
    local text=${1//\\/\\\\} letter control
    text=${text//\"/\\\"}
    for letter in b f n r t; do
        printf -v control "\\$letter"
        text=${text//$control/\\$letter}
    done
    REPLY=\"$text\"
}

# With an indent the output has a member on each line; without, no white space.
json::print() {
    local -n shown=$1
    local path=${2-} indent=${3-} margin=${4-} key keys separator= brackets
    case ${shown[type$path]-missing} in
    missing) return 1 ;;
    string) json::quote "${shown[value$path]}" && printf %s "$REPLY" ;;
    object) brackets={} ;&
    array)
        : "${brackets:=[]}"
        json::keys keys "$1" "$path"
        printf %c "$brackets"
        for key in "${keys[@]}"; do
            printf %s "$separator${indent:+$'\n'}$margin$indent"
            [[ $brackets == '[]' ]] || { json::quote "$key" && printf %s "$REPLY:${indent:+ }"; }
            json::print "$1" "$path.$key" "$indent" "$margin$indent"
            separator=,
        done
        printf %s "${separator:+${indent:+$'\n'}$margin}${brackets:1}"
        ;;
    *) printf %s "${shown[value$path]}" ;;
    esac
}

# Prints the paths that match a pattern, in which * stands for one key.
json::find() {
    local name=$1 pattern=$2 path=${3-} step key keys
    local -n searched=$name
    [[ $pattern ]] || {
        echo "$path"
        return
    }
    pattern=${pattern#.}
    step=${pattern%%.*}
    json::keys keys "$name" "$path"
    for key in "${keys[@]}"; do
        if [[ $key == $step ]]; then
            json::find "$name" "${pattern#"$step"}" "$path.$key"
        fi
    done
}
