# Part of ./dev: the files that are made from others, and the source package.

command_stubs() {
    require_packages php-dev php-parser
    php tools/generate-arginfo.php "$(php-config --extension-dir)/build/gen_stub.php" "${1:-ext/arginfo}"
}

# Takes a file and the command that prints it, which may read the file.
rewrite() {
    local text
    text=$("${@:2}") && printf '%s\n' "$text" >"$1"
}

# Calls its argument as rewrite is called.
each_generated_file() {
    "$1" package.xml php -n tools/generate-package.php &&
        "$1" docs/commands.md command_php tools/generate-commands.php
}

command_generate() {
    command_stubs
    each_generated_file rewrite
}

is_current() {
    "${@:2}" | diff "$1" - || ! echo "$1 is out of date: run ./dev generate"
}

check_arginfo() {
    rm -rf .build/arginfo && mkdir -p .build/arginfo && command_stubs .build/arginfo &&
        diff <(grep -rh 'Stub hash' ext/arginfo | sort) <(grep -rh 'Stub hash' .build/arginfo | sort)
}

# Prints the path of the package.
command_package() {
    require_packages php-cli php-pear
    rewrite package.xml php -n tools/generate-package.php
    mkdir -p .build && rm -f .build/bashbox-*.tgz && (cd .build && pecl package ../package.xml >&2) &&
        echo "$PWD"/.build/bashbox-*.tgz
}
