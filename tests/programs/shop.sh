#!/usr/bin/env bash
# A command-line tool in strict mode: it prices orders by rules in Lisp, and prints them as a table, JSON or HTML.

set -euo pipefail
IFS=$'\n\t '
. "${BASH_SOURCE%/*}/lib/core.sh"
import options json template lisp

options::define <<'END'
h,help                            show this help
f,format=table|json|html:table    how to print the priced orders
r,rule=TEXT                       a Lisp function from a quantity and a price in cents to what the line costs
m,minimum=NUMBER:0                leave out the lines that cost fewer cents than this
v,verbose                         trace the pricing on stderr
END

readonly ORDERS='{"shop": "tea & cake", "orders": [
    {"item": "green tea, loose", "quantity": 12, "cents": 450},
    {"item": "\"Sacher\" <torte>", "quantity": 1, "cents": 389900},
    {"item": "cr\u00e8me", "quantity": 3, "cents": 75}]}'

log() { ((${OPTION[verbose]:-0} == 0)) || printf '[%s] %s\n' "${FUNCNAME[1]}" "$*" >&2; }

dearer() ((${1%% *} > ${2%% *}))

price() {
    local path field item quantity cents
    lisp::run "(define rule ${OPTION[rule]:-*})" || die "${R#error: }"
    while read -r path; do
        for field in item quantity cents; do
            json::get input "$path.$field"
            printf -v "$field" %s "$REPLY"
        done
        lisp::run "(rule $quantity $cents)" || DIE_STATUS=65 die "${R#error: }"
        log "$item: $quantity × $cents → $R"
        ((R < OPTION[minimum])) || priced+=("$R $quantity $item")
    done < <(json::find input '.orders.*')
    list::sort priced dearer
}

as_json() {
    local line cost quantity item members=() total=0
    for line in ${priced[@]+"${priced[@]}"}; do
        read -r cost quantity item <<<"$line"
        json::quote "$item"
        members+=("{\"item\": $REPLY, \"quantity\": $quantity, \"cost\": $((cost / 100)).$(printf %02d $((cost % 100)))}")
        ((total += cost))
    done
    json::get input .shop
    json::quote "$REPLY"
    local IFS=,
    echo "{\"shop\": $REPLY, \"lines\": [${members[*]}], \"total\": ${total}e-2}"
}

show_json() {
    json::print result '' '  '
    echo
}

show_table() {
    local path
    new Table table {item,quantity,cost}
    for path in $(json::find result '.lines.*'); do
        table add "${result[value$path.item]}" "${result[value$path.quantity]}" "${result[value$path.cost]}"
    done
    table print
}

show_html() {
    template::compile line <<<'  <li id="{{ line.item | slug }}"><a href="?q={{ line.item | url }}">{{ line.item | title | html }}</a> {{ line.cost | money }}</li>'
    template::compile page <<-'END'
		<h1>{{ shop | title | html }}</h1>
		{% for line in lines %}
		{% include line %}
		{% end %}
		{% if lines %}<p>{{ total | money }}</p>{% else %}<p>Nothing.</p>{% end %}

	END
    template::render page result
}

main() {
    local -a priced=()
    trap 'echo "-- status $?"' EXIT
    options::parse "$@"
    if [[ ${OPTION[help]} ]]; then
        options::help ''
        return
    fi
    json::parse input "$ORDERS"
    price
    json::parse result "$(as_json)"
    "show_${OPTION[format]}"
}

if (($#)); then
    main "$@"
    exit
fi
bulk='(lambda (n cents) (let ((full (* n cents))) (if (> n 9) (/ (* full 9) 10) full)))'
for line in -h -v '--format json -m 1000' '-fhtml --rule "$bulk"' '-f html -m 999999' '-f pdf' '-r "(lambda (n) n)"'; do
    echo "\$ shop $line"
    eval "bash \"\$0\" $line" 2>&1 || :
done
