# Part of ./dev: the linters.

# The files of the project with these endings, leaving out what is generated.
sources() {
    local ending
    for ending; do
        find src ext stubs tests tools integrations -name "*.$ending" ! -path 'ext/arginfo/*'
    done | sort
}

# The arguments after the first that match it, a regular expression.
matching() {
    printf '%s\n' "${@:2}" | grep -E "$1" || true
}

without_lines() {
    grep -vE "$1" || true
}

# Reads the names of files, and takes the compiler's flags as arguments.
tidy() {
    xargs -r -n 8 -P "$(nproc)" sh -c 'clang-tidy --quiet "$@" -- $0 2>&1' "$*" |
        without_lines '^[0-9]*( warnings? generated\.)*$'
}

# A layer of src/ includes only itself and the layers before it, and never PHP.
check_layers() {
    awk -v order='base task pattern fs io net syntax commands shell' '
        BEGIN { for (i = split(order, names); i > 0; i--) rank[names[i]] = i }
        /^#include/ {
            split(FILENAME, own, "/")
            split($2, included, /["<\/]/)
            if ($2 ~ /^"/ ? !(included[2] in rank) || rank[included[2]] > rank[own[2]] : $2 ~ /php|[Zz]end/) {
                print FILENAME ":" FNR ": " own[2] " may not include " $2
                failed = 1
            }
        }
        END { exit failed }' "$@" /dev/null
}

# PHPStan is not among Debian's packages, so it runs only where Composer can fetch it.
find_phpstan() {
    local folder=.build/phpstan
    [[ -x $folder/vendor/bin/phpstan ]] || {
        mkdir -p $folder && echo '{"require": {"phpstan/phpstan": "^2"}}' >$folder/composer.json &&
            composer_update $folder &>/dev/null
    } && echo $folder/vendor/bin/phpstan
}

command_format() {
    require_packages clang-format
    (($#)) || set -- $(sources c cc h)
    clang-format -i "$@"
}

lint_c() {
    local status=0 flags
    flags=$(build core-flags)
    matching '\.(c|cc|h)$' "$@" | xargs -r clang-format --dry-run -Werror || status=1
    matching '^(src|tests|tools)/.*\.c$' "$@" | tidy -std=gnu11 "$flags" || status=1
    matching '^ext/.*\.c$' "$@" | tidy -std=gnu11 "$flags" "$(build php-flags)" || status=1
    matching '\.cc$' "$@" | tidy -std=c++17 "$flags" || status=1
    return $status
}

# Each version of clang-format lays code out in its own way. The sources follow that of Debian 12.
has_usual_linters() {
    [[ $(clang-format --version) == *'version 14.'* ]]
}

command_lint() {
    require_packages "${build_packages[@]}" "${lint_packages[@]}"
    (($#)) || set -- $(sources c cc h php inc)
    local status=0
    if has_usual_linters; then
        lint_c "$@" || status=1
    else
        echo "skip clang-format and clang-tidy: they are not version 14"
    fi
    matching '\.php$|^tests/.*\.inc$' "$@" | xargs -r -n 1 php -n -l | without_lines '^No syntax errors' || status=1
    check_layers $(matching '^src/' "$@") || status=1
    return $status
}
