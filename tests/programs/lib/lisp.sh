# A small Lisp with closures, macros and tail calls. A value is a tag and a payload: n42, sname, tText, p7 for a pair,
# f3 for a closure, m3 for a macro, bname for a builtin, or nil.

declare -ga CAR=() CDR=() PARENT=(-1) CLOSURES=()
declare -gA BINDINGS=()

lisp::error() {
    LISP_ERROR=$*
    return 1
}

lisp::cons() {
    R=p${#CAR[@]}
    CAR+=("$1") CDR+=("$2")
}

lisp::list() {
    local -i i
    R=nil
    for ((i = $#; i; i--)); do
        lisp::cons "${!i}" "$R"
    done
}

lisp::items() {
    local -n _into=$1
    local cell=$2
    _into=()
    while [[ $cell == p* ]]; do
        _into+=("${CAR[${cell#p}]}")
        cell=${CDR[${cell#p}]}
    done
}

lisp::tokenize() {
    local text=$1 token=$'^[[:space:]]*(;[^\n]*|[()\'`,]|"[^"]*"|[^[:space:]()\'`,";]+)'
    TOKENS=() AT=0
    while [[ $text =~ $token ]]; do
        [[ ${BASH_REMATCH[1]} == \;* ]] || TOKENS+=("${BASH_REMATCH[1]}")
        text=${text:${#BASH_REMATCH}}
    done
}

lisp::read() {
    local token=${TOKENS[AT]-}
    local -a items=()
    local -rA marks=(["'"]=quote ['`']=quasiquote [,]=unquote)
    AT=$((AT + 1))
    case $token in
    '') lisp::error 'unexpected end' ;;
    \)) lisp::error 'unexpected )' ;;
    \()
        until [[ ${TOKENS[AT]-} == \) ]]; do
            lisp::read || return
            items+=("$R")
        done
        : $((AT++))
        lisp::list "${items[@]}"
        ;;
    [\'\`,]) lisp::read && lisp::list "s${marks[$token]}" "$R" ;;
    \"*) R=t${token:1:-1} ;;
    ?(-)+([0-9])) R=n$token ;;
    nil) R=nil ;;
    *) R=s$token ;;
    esac
}

lisp::show() {
    local value=$1 text=
    case $value in
    nil) R='()' ;;
    [ns]*) R=${value:1} ;;
    t*) R=\"${value:1}\" ;;
    p*)
        while [[ $value == p* ]]; do
            lisp::show "${CAR[${value:1}]}"
            text+=" $R" value=${CDR[${value:1}]}
        done
        [[ $value == nil ]] || { lisp::show "$value" && text+=" . $R"; }
        R="(${text# })"
        ;;
    *) R='#<function>' ;;
    esac
}

# Sets R to the key under which the name is bound.
lisp::find() {
    local -i scope
    for ((scope = $2; scope >= 0; scope = PARENT[scope])); do
        R="$scope $1"
        [[ ${BINDINGS[$R]+bound} ]] && return
    done
    lisp::error "unbound: ${1:1}"
}

lisp::quasiquote() {
    local -a items
    local i
    [[ $1 == p* ]] || { R=$1 && return; }
    lisp::items items "$1"
    if [[ $items == sunquote ]]; then
        lisp::eval "${items[1]}" "$2"
        return
    fi
    for i in ${!items[*]}; do
        lisp::quasiquote "${items[i]}" "$2" && items[i]=$R || return
    done
    lisp::list "${items[@]}"
}

# Makes the scope of a call, and sets the caller's `form` and `scope` to what is left to do.
lisp::enter() {
    local parameters parent names i
    read -r parameters form parent <<<"${CLOSURES[${1:1}]}"
    shift
    scope=${#PARENT[*]}
    PARENT[scope]=$parent
    if [[ $parameters == s* ]]; then
        lisp::list "$@"
        BINDINGS[$scope $parameters]=$R
        return
    fi
    lisp::items names "$parameters"
    ((${#names[@]} == $#)) || lisp::error "wanted ${#names[@]} arguments, got $#" || return
    for i in "${names[@]}"; do
        BINDINGS["$scope $i"]=$1
        shift
    done
}

lisp::closure() {
    lisp::list sbegin "${@:4}"
    CLOSURES+=("$3 $R $2")
    R=$1$((${#CLOSURES[@]} - 1))
}

lisp::eval() {
    local form=$1 scope=$2 callee item outer
    local -a items arguments
    while :; do
        case $form in
        s*)
            lisp::find "$form" "$scope" && R=${BINDINGS[$R]}
            return
            ;;
        [!p]*)
            R=$form
            return 0
            ;;
        esac
        lisp::items items "$form"
        set -- "${items[@]}"
        case ${1#s} in
        quote) R=$2 ;;
        quasiquote) lisp::quasiquote "$2" "$scope" ;;
        lambda) lisp::closure f "$scope" "${@:2}" ;;
        macro) lisp::closure m "$scope" "${@:2}" ;;
        define) lisp::eval "$3" "$scope" && BINDINGS[$scope $2]=$R ;;
        set!) lisp::find "$2" "$scope" && item=$R && lisp::eval "$3" "$scope" && BINDINGS[$item]=$R ;;
        if)
            lisp::eval "$2" "$scope" || return
            [[ $R != nil ]] && form=$3 || form=${4:-nil}
            continue
            ;;
        begin)
            for item in "${@:2:$#-2}"; do
                lisp::eval "$item" "$scope" || return
            done
            form=${*: -1}
            continue
            ;;
        *)
            lisp::eval "$1" "$scope" || return
            callee=$R arguments=()
            shift
            if [[ $callee == m* ]]; then
                outer=$scope
                lisp::enter "$callee" "$@" && lisp::eval "$form" "$scope" || return
                form=$R scope=$outer
                continue
            fi
            for item; do
                lisp::eval "$item" "$scope" || return
                arguments+=("$R")
            done
            case $callee in
            f*) lisp::enter "$callee" "${arguments[@]}" && continue ;;
            b*) lisp::builtin "${callee:1}" "${arguments[@]}" ;;
            *) lisp::show "$callee" && lisp::error "not a function: $R" ;;
            esac
            ;;
        esac
        return
    done
}

lisp::truth() {
    if "$@"; then R=st; else R=nil; fi
}

lisp::builtin() {
    local name=$1 IFS
    shift
    case $name in
    [-+*/%\<\>]) [[ " $*" != *\ [!n]* && $* != *nil* ]] || lisp::error "$name wants numbers" || return ;;&
    [/%]) [[ $2 != n0 ]] || lisp::error 'division by zero' || return ;;&
    [-+*/%])
        IFS=$name
        set -- "${@/#n/ }"
        R=n$(($*))
        ;;
    [\<\>]) lisp::truth let "${1:1} $name ${2:1}" ;;
    =) lisp::truth test "$1" = "$2" ;;
    cons) lisp::cons "$@" ;;
    list) lisp::list "$@" ;;
    car | cdr)
        [[ $1 == p* ]] || lisp::error "$name wants a pair" || return
        local -n half=${name^^}
        R=${half[${1#p}]}
        ;;
    concat) printf -v R %s t "${@#?}" ;;
    print) lisp::show "$1" && echo "$R" && R=$1 ;;
    esac
}

lisp::run() {
    lisp::tokenize "$1"
    while ((AT < ${#TOKENS[@]})); do
        lisp::read && lisp::eval "$R" 0 || {
            R="error: $LISP_ERROR"
            return 1
        }
    done
    lisp::show "$R"
}

for name in + - '*' / % '<' '>' = cons list car cdr concat print; do
    BINDINGS["0 s$name"]=b$name
done
unset name

lisp::run "$(
    cat <<'PRELUDE'
(define not (lambda (x) (if x nil 't)))
(define map (lambda (f xs) (if xs (cons (f (car xs)) (map f (cdr xs))))))
(define fold (lambda (f sum xs) (if xs (fold f (f sum (car xs)) (cdr xs)) sum)))
(define reverse (lambda (xs) (fold (lambda (ys x) (cons x ys)) nil xs)))
(define append (lambda (xs ys) (fold (lambda (zs x) (cons x zs)) ys (reverse xs))))
(define keep (lambda (f xs) (reverse (fold (lambda (ys x) (if (f x) (cons x ys) ys)) nil xs))))
(define range (lambda (a b) (if (< a b) (cons a (range (+ a 1) b)))))
; (let ((name value) ...) body)
(define let (macro (pairs body)
  (cons `(lambda ,(map car pairs) ,body) (map (lambda (pair) (car (cdr pair))) pairs))))
(define unless (macro (test body) `(if ,test nil ,body)))
PRELUDE
)"
