# Part of ./dev: the test runners. Each ends its output with "N passed, N failed".

# The names of the tests in a folder that have the given ending.
names_in() {
    find "tests/$1" -maxdepth 1 -name "*.$2" -printf '%f\n' | sed "s/\.$2\$//" | sort
}

command_cases() {
    command_php tests/support/run-cases.php "${@:-tests/cases}"
}

command_phpt() {
    choose_extension
    local runner passed failed results=.build/phpt-results.txt
    runner=$(find "$("$php-config" --extension-dir)/build" "$("$php-config" --prefix)/lib/php/build" \
        -name run-tests.php 2>/dev/null | head -1 || true)
    mkdir -p .build/phpt
    rm -f "$results"
    NO_INTERACTION=1 TEST_PHP_EXECUTABLE=$(command -v "$php") with_runtime "$php" -n "$runner" -q -n -j"$(nproc)" \
        -d extension="$extension" -g FAIL,BORK,WARN,LEAK --show-diff --no-color --no-progress -W "$results" \
        --set-timeout "${TEST_TIMEOUT:-300}" --temp-source "$PWD/tests" --temp-target "$PWD/.build/phpt" \
        "${@:-tests/php}" |
        sed -n '/^=*DIFF=*$/,/^=*DONE=*$/p; /^\(FAIL\|BORK\|WARN\|LEAK\) /p' || true
    passed=$(grep -c ^PASSED "$results" || true)
    failed=$(grep -vc '^PASSED\|^SKIPPED' "$results" || true)
    ((passed + failed)) || failed=1
    echo "$passed passed, $failed failed"
    ((failed == 0))
}

run_unit_tests() {
    local name
    for name; do
        start "$variant: unit/$name" ".build/$variant/tests/unit/$name"
    done
}

command_unit() {
    require_packages "${build_packages[@]}"
    (($#)) || set -- $(names_in unit c)
    build "${@/#/.build/$variant/tests/unit/}" && summed run_unit_tests "$@"
}

run_property_tests() {
    local name
    for name; do
        start "$variant: property/$name" command_php "tests/property/$name.php"
    done
}

command_property() {
    choose_extension
    (($#)) || set -- $(names_in property php)
    summed run_property_tests "$@"
}

# Takes the target's name, and options for libFuzzer.
run_fuzzer() {
    local name=$1 corpus=.build/fuzz/corpus/$1 options=("${@:2}")
    mkdir -p "$corpus"
    [[ $name != script ]] || php -n tests/support/export-scripts.php "$corpus"
    [[ ! -f tests/fuzz/$name.dict ]] || options+=("-dict=tests/fuzz/$name.dict")
    [[ ! -d tests/fuzz/$name ]] || cp "tests/fuzz/$name"/* "$corpus"
    ".build/fuzz/tests/fuzz/$name" -max_len=4096 -len_control=0 -timeout=20 -rss_limit_mb=4096 \
        -artifact_prefix=".build/fuzz/$name-" "${options[@]}" "$corpus"
}

command_fuzz() {
    local name=${1:-script} seconds=${2:-60}
    require_packages "${build_packages[@]}" "${fuzz_packages[@]}"
    variant=fuzz build ".build/fuzz/tests/fuzz/$name" && run_fuzzer "$name" -max_total_time="$seconds"
}

build_with_phpize() {
    local prefix=$1 folder=$2 package
    package=$(command_package) && rm -rf "$folder" && mkdir "$folder" && cd "$folder" &&
        tar xf "$package" --strip-components=1 &&
        "$prefix/bin/phpize" && ./configure --with-php-config="$prefix/bin/php-config" && make -s -j"$(nproc)"
}

# Only one run of the phpt tests may go on at a time: each writes files beside the tests.
test_extension() {
    check "$1: phpt" command_phpt
    start "$1: cases" command_cases
}

test_with_phpize() {
    local php=$1/bin/php title folder
    title="PHP $("$php" -n -r 'echo PHP_VERSION;')"
    folder=$PWD/.build/phpize-${title#PHP }
    local extension=$folder/modules/bashbox.so
    check "$title: phpize and make" build_with_phpize "$1" "$folder"
    test_extension "$title"
    require_packages "${laravel_packages[@]}"
    start "$title: Laravel" command_laravel
}

command_phpize() {
    require_packages "${build_packages[@]}" "${test_packages[@]}"
    summed test_with_phpize "${1:?name the folder that holds bin/phpize}"
}

test_variant() {
    local variant=$1 extension=$PWD/.build/$1/bashbox.so
    check "$variant: build" build extension unit-tests
    [[ -f $extension ]] || return 0
    test_extension "$variant"
    run_property_tests $(names_in property php)
    run_unit_tests $(names_in unit c)
}

# Each run tries the same inputs: it ends by count, and learns nothing from comparisons, which may be of addresses.
test_fuzzers() {
    local variant=fuzz name
    check "fuzz: build" build fuzzers
    rm -rf .build/fuzz/corpus
    for name in $(names_in fuzz c); do
        start "fuzz: $name" run_fuzzer "$name" -seed=1 -runs=3000 -use_cmp=0 -reload=0 -verbosity=0 -print_funcs=0
    done
}

run_all_tests() {
    local phpstan prefix
    check lint command_lint
    if phpstan=$(find_phpstan); then
        start PHPStan "$phpstan" analyse -c tools/phpstan.neon --no-progress
    else
        echo "skip PHPStan: Composer cannot fetch it"
    fi
    [[ $(php -n -r 'echo PHP_VERSION;') != 8.2.* ]] || start "arginfo matches the stubs" check_arginfo
    test_variant release
    start "release: imports" check_imports
    start "release: globals" check_globals
    check "generated files" each_generated_file is_current
    test_variant asan
    test_fuzzers
    for prefix; do
        test_with_phpize "$prefix"
    done
}

# Each argument is the prefix of another PHP to build for and test.
command_test() {
    require_packages "${build_packages[@]}" "${lint_packages[@]}" "${fuzz_packages[@]}" "${test_packages[@]}"
    summed run_all_tests "$@"
}

test_laravel() {
    local package=integrations/laravel-ai folder=$1 phpstan
    BASHBOX_EXTENSION=$extension check "${folder##*/}: tests" "$php" -d extension="$extension" \
        "$folder/vendor/bin/phpunit" --no-configuration --do-not-cache-result --fail-on-warning $package/tests
    ! phpstan=$(find_phpstan) || check "${folder##*/}: PHPStan" "$php" "$phpstan" analyse --no-progress \
        --memory-limit=1G -c $package/phpstan.neon -a "$folder/vendor/autoload.php"
}

# Composer picks the newest Laravel that runs on this PHP.
command_laravel() {
    local folder
    folder=.build/laravel-on-$("$php" -n -r 'echo PHP_VERSION;')
    require_packages "${laravel_packages[@]}"
    choose_extension
    mkdir -p "$folder" && cp integrations/laravel-ai/tests/composer.json "$folder"
    if [[ -x $folder/vendor/bin/phpunit ]] || composer_update "$folder"; then
        summed test_laravel "$folder"
    else
        printf '%s\n' "Composer cannot fetch Laravel" "0 passed, 0 failed"
    fi
}
