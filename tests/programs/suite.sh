#!/bin/bash
# The test framework, at work on all the other libraries. The last tests fail on purpose.

source "$(dirname "$0")/lib/core.sh"
import testing json template options lisp

test_strings() {
    str::trim $' \t a b \n' && assert_equal 'a b' "$REPLY"
    str::pad é 4 center && assert_equal ' é  ' "$REPLY"
    str::split pieces 'a::b*::::c' :: && assert_array pieces a 'b*' '' c
    str::join '&' x '' 'y z' && assert_equal 'x&&y z' "$REPLY"
    str::slug '  Hello, World! 2 ' && assert_equal hello-world-2 "$REPLY"
    str::urlencode 'a b/é~' && assert_equal a%20b%2F%C3%A9~ "$REPLY"
    str::urldecode "$REPLY+x" && assert_equal 'a b/é~ x' "$REPLY"
    run str::wrap 9 'one * three four five'
    assert_array lines 'one *' three 'four five'
}

test_lists() {
    RANDOM=3
    local -a numbers=()
    for _ in {1..40}; do numbers+=($((RANDOM % 100 - 50))); done
    local expected=$(printf '%s\n' "${numbers[@]}" | sort -n)
    list::sort numbers list::by_number
    assert_array numbers $expected
    local words=(pear 'b c' '' Apple)
    list::sort words && assert_array words '' Apple 'b c' pear
    list::has 'b c' "${words[@]}" && ! list::has b "${words[@]}"
}

test_objects() {
    new Table prices item cost
    prices add tea 3.5
    prices add 'crème brûlée' 12
    prices print >&3
    run prices explode
    assert_like $'error: Table has no method explode\n  in prices*' "$errors"
}

test_json_round_trip() {
    local text='{"a":[1,-2.5e3,true,null,{}],"b c":"q\"\\\n","":[[]],"it'\''s":"$(x)"}'
    json::parse parsed "$text"
    assert_equal "$text" "$(json::print parsed)"
    json::print parsed .a '  ' | json::parse piped
    assert_equal "" "${!piped*}"
    json::parse again < <(json::print parsed '' $'\t')
    assert_equal "$text" "$(json::print again)"
}

test_json_escapes() {
    json::parse parsed '["\u00e9\ud83d\ude00\t\/"]'
    json::get parsed .0 && assert_equal $'é😀\t/' "$REPLY"
    json::get parsed .1 none && assert_equal none "$REPLY"
}

test_json_errors() {
    local text
    for text in '' '[1,]' '[1 2]' '{"a" 1}' '{1:2}' '"abc' '"\x"' '01' '[tru]'; do
        json::parse parsed "$text" || printf '%-8s %s\n' "$text" "$JSON_ERROR" >&3
    done
}

test_json_find() {
    json::parse parsed '{"x": [{"id": 1}, {"no": 2}, {"id": 3, "idle": 4}]}'
    run json::find parsed '.x.*.id*'
    assert_array lines .x.0.id .x.2.id .x.2.idle
}

test_templates() {
    json::parse page '{"who": "<a & b>", "rows": [{"cells": [1, 2]}, {"cells": []}], "sum": 1234567.891}'
    template::compile grid <<'END'
{{ who | html }} {{ who | upper | cut 4 }} {{ nobody | default n/a }} {{ sum | money }} {# unseen #}$HOME `x` \
{% for row in rows %}
{{ loop.index }}:{% if !row.cells %} empty{% else %}{% for c in row.cells %} {{ c }}{% if !loop.last %},{% end %}{% end %}{% end %}.
{% end %}
END
    run template::render grid page
    assert_array lines '&lt;a &amp; b&gt; <A … n/a 1,234,567.89 $HOME `x` \' '1: 1, 2.' '2: empty.'
}

test_bad_templates() {
    local text
    for text in '{{ a' '{% end %}' '{% if a %}' '{% for a b %}' '{% what %}'; do
        run template::compile bad <<<"$text"
        echo "$status ${errors%%$'\n'*}" >&3
    done
}

set_up() {
    options::define <<-END
		v,verbose            say more
		version              show the version
		n,count=NUMBER:1     how many
		f,format=text|json   how to print
		t,tag=LIST           may be repeated
	END
}

test_options() {
    options::parse -vvn 08 one --form=json -ta --tag 'b c' --verb two -- -v
    assert_array OPERANDS one two -v
    assert_equal '3 8 json a,b c' "${OPTION[verbose]} ${OPTION[count]} ${OPTION[format]} ${OPTION[tag]}"
    options::parse --no-verbose && assert_equal '' "${OPTION[verbose]}"
    options::help FILE >&3
}

test_bad_options() {
    local line
    for line in --ver -x -n '--count x' --format=xml --tag --nothing; do
        run options::parse $line
        echo "$status $errors" >&3
    done
}

test_lisp() {
    local source expected
    while IFS='→' read -r source expected; do
        lisp::run "$source" || :
        assert_equal "${expected# }" "$R"
    done <<'END'
(+ 1 (* 2 3) (- 4 -5)) → 16
(map (lambda (x) (* x x)) (range 0 6)) → (0 1 4 9 16 25)
(let ((a 1) (b "two")) `(a ,a (,b))) → (a 1 ("two"))
(cons 1 2) → (1 . 2)
(define count (let ((n 0)) (lambda () (set! n (+ n 1))))) (count) (count) → 2
(define loop (lambda (n sum) (if (= n 0) sum (loop (- n 1) (+ sum n))))) (loop 300 0) → 45150
((lambda all (reverse all)) 1 'b (concat "c" 4)) → ("c4" b 1)
(unless (> 1 2) 'fine) → fine
(/ 1 0) → error: division by zero
(+ 1 'a) → error: + wants numbers
(nope) → error: unbound: nope
(1 2) → error: not a function: 1
(car (1 → error: unexpected end
END
}

test_mocks_and_deferred_calls() {
    mock date 'echo today'
    defer echo 'second, with  spaces'
    defer cat "$SCRATCH/calls.date"
    assert_equal today "$(date +%F 'a b')"
}

test_skipping() {
    skip 'not on' this machine
    false
}

test_a_failed_assertion() {
    assert_equal $'one\ntwo' "it's"
}

test_a_failed_command() {
    helper() { grep -q needle <<<haystack; }
    helper
    echo 'not reached'
}

test_a_failed_pipeline() {
    (exit 3) | cat
}

testing::main "$@"
echo "$? failed"
