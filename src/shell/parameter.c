#include "shell/parameter.h"

#include "base/utf8.h"
#include "shell/arithmetic.h"
#include "shell/characters.h"
#include "shell/describe.h"
#include "shell/expand.h"
#include "shell/pathname.h"
#include "shell/place.h"
#include "shell/strings.h"

/* What a parameter's name stands for. */
typedef struct {
    bb_shell *shell;
    const bb_param *param;
    bb_str special; /* digits or punctuation; empty for a variable */
    bb_place place;
    bb_str target_name; /* stands for the value, in ${!nameref} */
    char all;
} subject;

/* One string, or with `all` a list of them. */
typedef struct {
    bb_str text; /* a null pointer when it is not set */
    bb_fields list;
} value;

static bool is_special_name(bb_str name)
{
    uint64_t position;
    return (name.len == 1 && bb_str_has(BB_STR("@*#?-$!"), name.ptr[0])) ||
           (name.len && bb_scan_uint(name, 10, &position, NULL) == name.len);
}

static bb_str positional(bb_shell *shell, uint64_t position)
{
    if (!position)
        return bb_work_keep(shell->work, shell->state.name);
    if (position > shell->arguments.count)
        return (bb_str){0};
    bb_str argument = shell->arguments.items[position - 1];
    bb_spend(shell->run, bb_byte_steps(argument.len));
    return shell->arguments.storage || !argument.ptr ? bb_work_copy(shell->work, argument) : argument;
}

static bb_str special_value(bb_shell *shell, bb_str name)
{
    size_t start = shell->work->scratch.len;
    uint64_t position;
    switch (name.ptr[0]) {
    case '#':
        return bb_work_number(shell->work, (int64_t)shell->arguments.count);
    case '?':
        return bb_work_number(shell->work, shell->state.status);
    case '$':
        return bb_work_number(shell->work, shell->state.top_pid);
    case '!':
        return shell->state.last_job ? bb_work_number(shell->work, shell->state.last_job) : (bb_str){0};
    case '-':
        bb_opts_add_letters(&shell->work->scratch, &shell->state.opts);
        if (shell->state.invocation)
            bb_buf_add_byte(&shell->work->scratch, shell->state.invocation);
        return bb_work_finish(shell->work, start);
    default:
        bb_scan_uint(name, 10, &position, NULL);
        return positional(shell, position);
    }
}

/* The elements from `offset` on, at most `count` of them: by index, or for an associative array by position. */
static bb_fields list_elements(const subject *s, bool keys, int64_t offset, uint64_t count)
{
    bb_workspace *work = s->shell->work;
    bb_fields list = {0};
    const bb_variable *variable = bb_variable_get(s->shell, s->place.slot);
    if (!variable || !(variable->flags & BB_VAR_ARRAY)) {
        if (bb_variable_is_set(variable))
            bb_fields_add(work, &list, keys ? BB_STR("0") : bb_variable_scalar(s->shell, variable));
        return list;
    }
    bool keyed = variable->flags & BB_VAR_KEYED;
    size_t total = bb_array_count(variable->array);
    bb_fields_reserve(work, &list, BB_MIN(total, count));
    bool has_no_holes = !keyed && (uint64_t)bb_array_last(variable->array) + 1 == total;
    const bb_element *elements = has_no_holes ? NULL : bb_array_elements(&work->arena, variable->array, keyed);
    for (size_t i = has_no_holes || keyed ? (size_t)offset : 0; i < total && list.count < count; i++) {
        bb_element element =
            elements ? elements[i] : (bb_element){(int64_t)i, {0}, bb_array_get(variable->array, (int64_t)i)};
        if (!keyed && element.index < offset)
            continue;
        bb_fields_add(work, &list,
                      !keys   ? bb_work_keep(work, element.value)
                      : keyed ? bb_work_copy(work, element.key)
                              : bb_work_number(work, element.index));
    }
    bb_spend(s->shell->run, list.count / 2);
    return list;
}

static bb_fields list_positionals(bb_shell *shell, uint64_t first, uint64_t count)
{
    bb_fields list = {0};
    for (uint64_t position = first; position <= shell->arguments.count && list.count < count; position++)
        bb_fields_add(shell->work, &list, positional(shell, position));
    return list;
}

static value fetch(const subject *s)
{
    if (s->target_name.ptr)
        return (value){.text = s->target_name};
    if (s->all)
        return (value){.list = s->special.len ? list_positionals(s->shell, 1, UINT64_MAX)
                                              : list_elements(s, false, 0, UINT64_MAX)};
    return (value){.text = s->special.len ? special_value(s->shell, s->special) : bb_place_get(s->shell, &s->place)};
}

static bool is_set(const subject *s, const value *v)
{
    return s->all ? v->list.count > 0 : v->text.ptr != NULL;
}

/* The parameter as it was written, for messages. */
static bb_str shown_name(const subject *s)
{
    const bb_param *param = s->param;
    bb_str subscript =
        param->subscript ? param->subscript->source : (bb_str){&param->all, param->all && !s->special.len};
    return bb_work_printf(s->shell->work, "%s%.*s%s%.*s%s", param->indirect ? "!" : "", BB_FMT(param->name.text),
                          subscript.len ? "[" : "", BB_FMT(subscript), subscript.len ? "]" : "");
}

static void require_set(const subject *s, bool set)
{
    if (!set && !s->all && bb_shell_has(s->shell, BB_OPT_NOUNSET))
        bb_shell_die(s->shell, "%s%.*s: unbound variable", s->special.len && !s->param->braced ? "$" : "",
                     BB_FMT(shown_name(s)));
}

static void follow_indirection(subject *s)
{
    value v = fetch(s);
    bb_str name = s->all ? bb_work_join(s->shell->work, v.list.items, v.list.count, BB_STR(" ")) : v.text;
    if (!is_set(s, &v)) {
        if (!s->special.len && !bb_variable_raw(s->shell, s->place.slot))
            bb_shell_fail(s->shell, "%.*s: invalid indirect expansion", BB_FMT(bb_str_drop(shown_name(s), 1)));
        *s = (subject){.shell = s->shell, .param = s->param};
        return;
    }
    s->special = is_special_name(name) ? name : (bb_str){0};
    if (!s->special.len && !bb_place_parse(s->shell, name, &s->place))
        bb_shell_fail(s->shell, "%.*s: invalid variable name", BB_FMT(name));
    s->all = (char)(bb_str_is(name, "@") || bb_str_is(name, "*") ? name.ptr[0] : s->special.len ? 0 : s->place.all);
}

/* ${!ref} of a nameref is the name that it ends at. */
static bool take_target_name(subject *s)
{
    const bb_variable *variable = bb_variable_raw(s->shell, s->param->name.slot);
    if (s->param->subscript || s->param->all || !bb_variable_is_set(variable) || !(variable->flags & BB_VAR_NAMEREF))
        return false;
    bool names_a_variable = s->place.slot && !s->place.is_element && !s->place.all;
    s->target_name = names_a_variable ? bb_slot_name(s->shell, s->place.slot) : bb_variable_scalar(s->shell, variable);
    s->all = 0;
    return true;
}

static subject identify(bb_shell *shell, bb_param *param)
{
    subject s = {.shell = shell, .param = param, .all = param->all};
    if (!param->name.slot && !bb_str_identifier_length(param->name.text)) {
        s.special = param->name.text;
    } else {
        s.place = bb_place_of(shell, bb_name_slot(shell, &param->name));
        if (param->subscript)
            bb_place_subscript(shell, &s.place, param->subscript);
        else if (param->all && (s.place.all || s.place.is_element))
            s.place = (bb_place){.slot = BB_NO_SLOT};
        else if (s.place.all)
            s.all = s.place.all;
    }
    if (param->indirect && !take_target_name(&s))
        follow_indirection(&s);
    return s;
}

/* In an assignment, bash joins the results of some operators on an @ list as it does those on a * list. */
static char joining_of(const bb_collector *collector, bb_param_op op, char all, bool quoted)
{
    if (collector->mode != BB_COLLECT_VALUE || op < BB_PARAM_STRIP_PREFIX || !bb_ifs_joiner(collector->shell).len)
        return all;
    return quoted || op <= BB_PARAM_STRIP_SUFFIX || op == BB_PARAM_TRANSFORM || op == BB_PARAM_NAMES ? (char)'*' : all;
}

static void collect(bb_collector *collector, const subject *s, value v, bool quoted)
{
    if (s->all)
        bb_collect_list(collector, v.list, joining_of(collector, s->param->op, s->all, quoted), quoted);
    else
        bb_collect(collector, v.text, quoted);
}

/* Whether its characters are bytes, if that can be told without reading it all. */
static bool is_bytewise(const subject *s)
{
    const bb_variable *variable = bb_variable_raw(s->shell, s->place.slot);
    return !bb_shell_utf8(s->shell) ||
           (!s->special.len && variable && variable->flags & BB_VAR_HAS_TEXT && bb_text_is_ascii(variable->text));
}

static bb_text *scalar_text(const subject *s)
{
    const bb_variable *variable = bb_variable_raw(s->shell, s->place.slot);
    return variable ? variable->text : NULL;
}

static int64_t count_characters(const subject *s, bb_str text, bool bytewise)
{
    return (int64_t)(bytewise ? text.len : bb_characters_count(s->shell, text, scalar_text(s)));
}

static int64_t length_of(const subject *s)
{
    if (s->all && s->special.len)
        return (int64_t)s->shell->arguments.count;
    const bb_variable *variable = s->all || s->place.is_element ? bb_variable_get(s->shell, s->place.slot) : NULL;
    if ((s->all || s->place.is_element) && !(variable && variable->array) && bb_shell_has(s->shell, BB_OPT_NOUNSET))
        bb_shell_fail(s->shell, "%.*s: unbound variable", BB_FMT(s->param->name.text));
    if (!s->all) {
        bb_str text = fetch(s).text;
        require_set(s, text.ptr || s->place.is_element);
        return count_characters(s, text, is_bytewise(s));
    }
    return variable && variable->array ? (int64_t)variable->array->count : bb_variable_is_set(variable);
}

bool bb_parameter_number(bb_shell *shell, const bb_param *param, int64_t *number)
{
    bb_variable *variable = bb_variable_raw(shell, param->name.slot);
    if (!variable || variable->flags & BB_VAR_SLOW_READ || param->indirect || param->subscript || param->all)
        return false;
    if (param->op == BB_PARAM_PLAIN && bb_variable_has_number(variable))
        *number = variable->number;
    else if (param->op == BB_PARAM_LENGTH && variable->flags & BB_VAR_HAS_TEXT && bb_text_is_ascii(variable->text))
        *number = (int64_t)variable->text->len;
    else
        return false;
    return true;
}

static bool is_missing(const subject *s, const value *v, bool quoted)
{
    if (!is_set(s, v) || !s->param->colon)
        return !is_set(s, v);
    if (!s->all || s->param->indirect)
        return !s->all && !v->text.len;
    bool has_joiner = s->all == '@' || !quoted || bb_ifs_joiner(s->shell).len;
    for (size_t i = 0; i < v->list.count; i++) {
        if (v->list.items[i].len || (i && has_joiner))
            return false;
    }
    return true;
}

static bb_str operand_string(const subject *s, bool quoted)
{
    bb_collector operand = bb_collector_new(s->shell, BB_COLLECT_STRING, NULL);
    bb_expand_parts(&operand, s->param->word->parts, quoted ? BB_QUOTED : BB_UNQUOTED);
    return bb_collector_string(&operand);
}

static void assign_default(subject *s, bool quoted)
{
    if (s->special.len)
        bb_shell_fail(s->shell, "$%.*s: cannot assign in this way", BB_FMT(s->special));
    s->place.all = s->all;
    if (!bb_place_set(s->shell, &s->place, operand_string(s, quoted), false))
        bb_shell_abandon(s->shell);
}

static void expand_fallback(bb_collector *collector, subject *s, bool quoted)
{
    const bb_param *param = s->param;
    value v = fetch(s);
    bool missing = is_missing(s, &v, quoted);
    if (param->op == BB_PARAM_ALTERNATIVE ? !missing : missing && param->op == BB_PARAM_DEFAULT) {
        bool saw_empty_list = collector->saw_empty_list;
        bb_expand_parts(collector, param->word->parts, quoted ? BB_QUOTED : BB_UNQUOTED_OPERAND);
        collector->saw_empty_list = saw_empty_list;
        return;
    }
    if (missing && param->op == BB_PARAM_ERROR) {
        bb_str usual = bb_str_of(param->colon ? "parameter null or not set" : "parameter not set");
        bb_str message = param->word->parts ? operand_string(s, quoted) : usual;
        bb_shell_die(s->shell, "%.*s: %.*s", BB_FMT(shown_name(s)), BB_FMT(message));
    }
    if (missing && param->op == BB_PARAM_ASSIGN) {
        assign_default(s, quoted);
        v = fetch(s);
    }
    collect(collector, s, v, quoted);
}

BB_NORETURN static void refuse_length(const subject *s)
{
    bb_shell_warn(s->shell, "%.*s: substring expression < 0", BB_FMT(s->param->second->source));
    bb_shell_abandon(s->shell);
}

static bb_str substring(const subject *s, bb_str text, bool bytewise, int64_t offset, int64_t length)
{
    bool needs_total = bytewise || offset < 0 || length < 0;
    int64_t total = needs_total ? count_characters(s, text, bytewise) : INT64_MAX;
    if (offset < 0)
        offset += total;
    if (offset < 0 || offset > total)
        return (bb_str){0};
    if (length < 0 && (length += total - offset) < 0)
        refuse_length(s);
    if (bytewise)
        return bb_str_take(bb_str_drop(text, (size_t)offset), (size_t)length);
    text = bb_str_drop(text, bb_characters_offset(s->shell, text, scalar_text(s), (size_t)offset));
    return bb_str_take(text, bb_utf8_offset(text, (size_t)length));
}

static bb_fields sublist(const subject *s, int64_t offset, int64_t length)
{
    const bb_variable *variable = s->special.len ? NULL : bb_variable_get(s->shell, s->place.slot);
    bool keyed = variable && variable->flags & BB_VAR_KEYED;
    int64_t last = !variable ? (int64_t)s->shell->arguments.count
                   : keyed   ? (int64_t)bb_array_count(variable->array)
                             : bb_array_last(variable->array);
    if (offset < 0)
        offset = offset + 1 + last;
    if (offset < 0 || offset > last || (!variable && !s->special.len))
        return (bb_fields){0};
    if (length < 0)
        refuse_length(s);
    if (!variable)
        return list_positionals(s->shell, (uint64_t)offset, (uint64_t)length);
    return list_elements(s, false, offset - (keyed && offset), (uint64_t)length);
}

static void expand_substring(bb_collector *collector, subject *s, bool quoted)
{
    const bb_variable *variable = bb_variable_raw(s->shell, s->place.slot);
    char all = s->all;
    if (!s->special.len && variable && !(variable->flags & BB_VAR_ARRAY))
        s->all = 0;
    value v = s->all ? (value){0} : fetch(s);
    bool bytewise = !s->all && is_bytewise(s);
    require_set(s, v.text.ptr);
    if (s->all || v.text.ptr) {
        const bb_param *param = s->param;
        int64_t offset = bb_arithmetic_expand(s->shell, param->word, param->name.text);
        int64_t length = param->second ? bb_arithmetic_expand(s->shell, param->second, param->name.text) : INT64_MAX;
        if (s->all)
            v.list = sublist(s, offset, length);
        else
            v.text = substring(s, v.text, bytewise, offset, length);
        collector->saw_edit |= v.text.ptr != NULL;
    }
    /* Past the end of a scalar, as of an array, "${x[@]:n}" makes no field. */
    if (!v.text.ptr)
        s->all = all;
    collect(collector, s, v, quoted);
}

static void edit_strings(bb_shell *shell, const bb_param *param, bb_str *items, size_t count)
{
    bool replaces = param->op == BB_PARAM_REPLACE;
    bool has_pattern = param->op != BB_PARAM_TRANSFORM;
    unsigned flags = bb_shell_glob_flags(shell, replaces ? BB_OPT_NOCASEMATCH : BB_OPTS);
    bb_pattern pattern =
        has_pattern ? bb_expand_pattern(shell, param->word, flags, replaces && !param->doubled) : (bb_pattern){0};
    bb_replacement replacement = replaces ? bb_replacement_of(shell, param->second) : (bb_replacement){0};
    for (bb_str *item = items; item < items + count; item++) {
        bb_tick_bytes(shell->run, item->len);
        if (param->op == BB_PARAM_STRIP_PREFIX || param->op == BB_PARAM_STRIP_SUFFIX)
            *item = bb_string_strip(shell, *item, pattern.glob, param->op == BB_PARAM_STRIP_SUFFIX, param->doubled);
        else if (replaces)
            *item = bb_string_replace(shell, *item, &pattern, &replacement, param->doubled);
        else if (has_pattern)
            *item = bb_string_recase(shell, *item, param->op, param->doubled, pattern.is_empty ? NULL : pattern.glob);
        else
            *item = bb_string_transform(shell, *item, param->transform);
    }
}

/* "${a[@]@A}" gives the command, its options and the assignment as three words, unless IFS has other separators only.
 */
static bb_fields declaration_words(bb_shell *shell, bb_str text)
{
    bb_fields words = {0};
    bool splits = bb_ifs_match(bb_ifs_of(shell), BB_STR(" ")) || !bb_ifs_joiner(shell).len;
    for (bb_str word; splits && text.len && words.count < 2 && bb_str_split(&text, ' ', &word);)
        bb_fields_add(shell->work, &words, word);
    if (text.len)
        bb_fields_add(shell->work, &words, text);
    return words;
}

/* ${x@a}, ${x@A}, ${x[@]@K} and ${x[@]@k} speak of the variable, not just of its value. */
static value describe(subject *s, value v)
{
    bb_shell *shell = s->shell;
    char letter = s->param->transform;
    const bb_variable *variable = s->special.len ? NULL : bb_variable_get(shell, s->place.slot);
    size_t start = shell->work->scratch.len;
    bb_buf *out = &shell->work->scratch;
    if (letter == 'k') {
        bb_fields keys = list_elements(s, true, 0, UINT64_MAX), pairs = {0};
        for (size_t i = 0; i < keys.count && i < v.list.count; i++) {
            bb_fields_add(shell->work, &pairs, keys.items[i]);
            bb_fields_add(shell->work, &pairs, v.list.items[i]);
        }
        return (value){.list = pairs};
    }
    if (letter == 'a' && variable)
        bb_describe_attributes(out, variable);
    else if (letter == 'K')
        bb_describe_pairs(shell, out, variable);
    else if (letter == 'A' && s->special.len && v.list.count)
        bb_describe_arguments(shell, out, v.list);
    else if (letter == 'A' && variable && s->all && variable->flags & BB_VAR_ARRAY)
        bb_describe_declaration(shell, out, s->place.slot);
    else if (letter == 'A' && variable)
        bb_describe_assignment(shell, out, s->place.slot, s->all && v.list.count ? v.list.items[0] : v.text);
    v.text = bb_work_finish(shell->work, start);
    if (letter == 'A' && s->all == '@' && !s->special.len && (!variable || variable->flags & BB_VAR_ARRAY))
        return (value){.list = declaration_words(shell, v.text)};
    for (size_t i = 0; i < v.list.count; i++)
        v.list.items[i] = v.text;
    if (letter != 'a' || (!v.list.count && variable && !variable->array))
        s->all = 0;
    return v;
}

static bool describes_variable(const subject *s)
{
    if (s->param->op != BB_PARAM_TRANSFORM)
        return false;
    char letter = bb_to_lower(s->param->transform);
    const bb_variable *variable = bb_variable_raw(s->shell, s->place.slot);
    return letter == 'a' || (letter == 'k' && s->all && !s->special.len && variable && variable->array);
}

static void expand_edit(bb_collector *collector, subject *s, bool quoted)
{
    value v = fetch(s);
    bool describes = describes_variable(s);
    require_set(s, is_set(s, &v) ||
                       (describes && !s->special.len && bb_variable_is_set(bb_variable_raw(s->shell, s->place.slot))));
    collector->saw_edit |= s->param->op > BB_PARAM_STRIP_SUFFIX ? v.text.ptr != NULL : v.text.len > 0;
    if (describes)
        v = describe(s, v);
    else if (s->param->op != BB_PARAM_PLAIN && is_set(s, &v))
        edit_strings(s->shell, s->param, s->all ? v.list.items : &v.text, s->all ? v.list.count : 1);
    collect(collector, s, v, quoted);
}

static bb_fields names_of_set_variables(bb_shell *shell, bb_str prefix)
{
    bb_fields names = bb_variable_names(shell, prefix);
    size_t kept = 0;
    for (size_t i = 0; i < names.count; i++) {
        const bb_variable *variable = bb_variable_raw(shell, bb_slot_find(shell, names.items[i]));
        if (bb_variable_is_set(variable) || variable->flags & BB_VAR_COMPUTED)
            names.items[kept++] = names.items[i];
    }
    names.count = kept;
    return names;
}

void bb_expand_parameter(bb_collector *collector, bb_param *param, bool quoted)
{
    bb_shell *shell = collector->shell;
    bb_stack_check(shell->run);
    if (param->op == BB_PARAM_NAMES) {
        bb_fields names = names_of_set_variables(shell, param->name.text);
        bb_collect_list(collector, names, joining_of(collector, param->op, param->all, quoted),
                        quoted || (param->all == '*' && names.count && !bb_ifs_joiner(shell).len));
        return;
    }
    subject s = identify(shell, param);
    switch (param->op) {
    case BB_PARAM_KEYS:
        collect(collector, &s, (value){.list = list_elements(&s, true, 0, UINT64_MAX)}, quoted);
        break;
    case BB_PARAM_LENGTH:
        bb_collect(collector, bb_work_number(shell->work, length_of(&s)), quoted);
        break;
    case BB_PARAM_DEFAULT:
    case BB_PARAM_ASSIGN:
    case BB_PARAM_ERROR:
    case BB_PARAM_ALTERNATIVE:
        expand_fallback(collector, &s, quoted);
        break;
    case BB_PARAM_SUBSTRING:
        expand_substring(collector, &s, quoted);
        break;
    default:
        expand_edit(collector, &s, quoted);
    }
}
