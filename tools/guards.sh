# Part of ./dev: the checks of safety that need a build of their own, take long, or inspect the object files.

command_threads() {
    variant=tsan command_unit threads network
}

command_runaways() {
    command_php -d extension=posix tests/bench/runaways.php "$@"
}

# Prints the files from the least covered on, and fails below 90%. .build/coverage/index.html shows each line.
command_coverage() {
    require_packages "${build_packages[@]}" "${test_packages[@]}" gcovr
    local variant=coverage
    find .build/coverage -name '*.gcda' -delete 2>/dev/null || true
    build extension unit-tests
    summed test_variant coverage || true
    gcovr .build/coverage --filter '(src|ext)/' --exclude ext/arginfo/ --gcov-ignore-parse-errors --sort-percentage \
        --html-details .build/coverage/index.html --txt - --fail-under-line 90 | cut -c1-100
}

# The core has no way to start a process, send a signal, or change or read the state of its host.
check_imports() {
    local banned='v?fork|clone|exec[lv]p?e?|posix_spawnp?|system|popen|kill|raise|signal|sigaction|_?exit|(get|set|put)env'
    banned+='|f?chdir|umask|setlocale|strtok|s?rand(om)?|getopt(_long)?|localtime(_r)?|tzset'
    ! find .build/release/src -name '*.o' -exec nm -uA {} + | grep -E " ($banned)\$"
}

# The core has no variable that threads could share.
check_globals() {
    ! find .build/release/src -name '*.o' -exec objdump -t {} + | grep -E ' O \.t?(data|bss)' | grep -v "\.rel\.ro\|DW\.ref"
}
