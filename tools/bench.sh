# Part of ./dev: the benchmark and its rivals.

rival_packages=(
    gawk mawk ksh dash jq ripgrep bc tree xxd file patch bsdextrautils binutils zip unzip dos2unix gettext-base time
)

find_bashkit() {
    local package=@everruns/bashkit
    [[ -d .build/bashkit/node_modules/$package ]] || npm install --prefix .build/bashkit $package &>/dev/null &&
        echo "$PWD/.build/bashkit/node_modules/$package"
}

command_bench() {
    require_packages "${build_packages[@]}" "${rival_packages[@]}"
    if [[ " $* " == *" --write "* ]]; then
        echo "Building with phpize, as users do." >&2
        (build_with_phpize "$(php-config --prefix)" .build/phpize-bench >/dev/null)
        extension=$PWD/.build/phpize-bench/modules/bashbox.so
    fi
    choose_extension
    local bashkit
    bashkit=$(find_bashkit) || echo "Leaving out bashkit: npm cannot fetch it." >&2
    # Debian 12's jq is 1.6, which is much slower than the current one.
    JQ=${JQ:-$(from_conda jq)} || echo "Using the system's jq: micromamba cannot fetch a newer one." >&2
    scratch=$(mktemp -d -p /dev/shm bashbox-bench.XXXXXX)
    trap 'rm -rf "$scratch"' EXIT
    JQ=$JQ command_php tests/bench/run.php --extension "$extension" --scratch "$scratch" \
        ${bashkit:+--bashkit "$bashkit"} "$@"
}
