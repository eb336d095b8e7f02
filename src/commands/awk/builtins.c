/* The table of awk's built-in functions, and those for types, arrays and streams. */
#include "commands/awk/builtins.h"

#include "commands/awk/order.h"
#include "commands/awk/record.h"
#include "commands/awk/streams.h"

awk_array *awk_array_argument(awk_state *awk, const char *function, awk_value *const *arguments, size_t index)
{
    static const char *const ordinals[] = {"first", "second", "third", "fourth"};
    if (arguments[index]->kind != AWK_ARRAY && arguments[index]->kind != AWK_UNTYPED)
        awk_fatal(awk, "%s: %s argument is not an array", function, ordinals[index]);
    return awk_to_array(awk, arguments[index]);
}

static bb_str optional_text(awk_state *awk, awk_value *const *arguments, size_t count, size_t index)
{
    return index < count ? awk_to_text(awk, arguments[index]) : BB_STR("");
}

static awk_value sort(awk_state *awk, awk_value *const *arguments, size_t count, bool gives_keys)
{
    const char *name = gives_keys ? "asorti" : "asort";
    awk_array *source = awk_array_argument(awk, name, arguments, 0);
    awk_array *sorted = awk_array_argument(awk, name, arguments, count > 1);
    bb_str how = optional_text(awk, arguments, count, 2);
    if (!how.len)
        how = gives_keys ? BB_STR("@ind_str_asc") : BB_STR("@val_type_asc");
    return awk_of_number((double)awk_sort_array(awk, source, sorted, how, gives_keys));
}

static AWK_BUILTIN(do_asort)
{
    return sort(awk, arguments, count, false);
}

static AWK_BUILTIN(do_asorti)
{
    return sort(awk, arguments, count, true);
}

static const char *type_name(awk_state *awk, awk_value *value)
{
    double number;
    switch (value->kind) {
    case AWK_NUMBER:
        return "number";
    case AWK_UNASSIGNED:
        return "unassigned";
    case AWK_REGEX:
        return "regexp";
    case AWK_ARRAY:
    case AWK_UNTYPED:
        return awk_is_array(value) ? "array" : "untyped";
    default:
        return value->bytes == awk_no_field ? "unassigned" : awk_is_numeric(awk, value, &number) ? "strnum" : "string";
    }
}

static AWK_BUILTIN(do_typeof)
{
    return awk_view(AWK_STRING_VIEW, bb_str_of(type_name(awk, arguments[0])));
}

static AWK_BUILTIN(do_isarray)
{
    return awk_of_number(awk_is_array(arguments[0]));
}

static AWK_BUILTIN(do_mkbool)
{
    return awk_of_number(awk_is_true(awk, arguments[0]));
}

static AWK_BUILTIN(do_close)
{
    return awk_of_number(awk_close(awk, awk_to_text(awk, arguments[0]), optional_text(awk, arguments, count, 1)));
}

static AWK_BUILTIN(do_fflush)
{
    return awk_of_number(awk_flush(awk, optional_text(awk, arguments, count, 0)));
}

static AWK_BUILTIN(do_system)
{
    return awk_of_number(awk_system(awk, awk_to_text(awk, arguments[0])));
}

const awk_builtin awk_builtins[] = {
    {BB_STR_INIT("and"), awk_do_and, "*", 0, 0},
    {BB_STR_INIT("asort"), do_asort, "aas", 1, BUILTIN_CHANGES},
    {BB_STR_INIT("asorti"), do_asorti, "aas", 1, BUILTIN_CHANGES},
    {BB_STR_INIT("atan2"), awk_do_atan2, "ss", 2, 0},
    {BB_STR_INIT("close"), do_close, "ss", 1, BUILTIN_CHANGES},
    {BB_STR_INIT("compl"), awk_do_compl, "s", 1, 0},
    {BB_STR_INIT("cos"), awk_do_cos, "s", 1, 0},
    {BB_STR_INIT("exp"), awk_do_exp, "s", 1, 0},
    {BB_STR_INIT("fflush"), do_fflush, "s", 0, 0},
    {BB_STR_INIT("gensub"), awk_do_gensub, "rsss", 3, BUILTIN_ON_RECORD},
    {BB_STR_INIT("gsub"), awk_do_gsub, "rst", 2, BUILTIN_CHANGES | BUILTIN_ON_RECORD},
    {BB_STR_INIT("index"), awk_do_index, "ss", 2, 0},
    {BB_STR_INIT("int"), awk_do_int, "s", 1, 0},
    {BB_STR_INIT("isarray"), do_isarray, "a", 1, 0},
    {BB_STR_INIT("length"), awk_do_length, "a", 0, BUILTIN_ON_RECORD},
    {BB_STR_INIT("log"), awk_do_log, "s", 1, 0},
    {BB_STR_INIT("lshift"), awk_do_lshift, "ss", 2, 0},
    {BB_STR_INIT("match"), awk_do_match, "sra", 2, BUILTIN_CHANGES},
    {BB_STR_INIT("mkbool"), do_mkbool, "s", 1, 0},
    {BB_STR_INIT("mktime"), awk_do_mktime, "ss", 1, 0},
    {BB_STR_INIT("or"), awk_do_or, "*", 0, 0},
    {BB_STR_INIT("patsplit"), awk_do_patsplit, "sara", 2, BUILTIN_CHANGES},
    {BB_STR_INIT("rand"), awk_do_rand, "", 0, 0},
    {BB_STR_INIT("rshift"), awk_do_rshift, "ss", 2, 0},
    {BB_STR_INIT("sin"), awk_do_sin, "s", 1, 0},
    {BB_STR_INIT("split"), awk_do_split, "sara", 2, BUILTIN_CHANGES},
    {BB_STR_INIT("sprintf"), awk_do_sprintf, "*", 0, 0},
    {BB_STR_INIT("sqrt"), awk_do_sqrt, "s", 1, 0},
    {BB_STR_INIT("srand"), awk_do_srand, "s", 0, 0},
    {BB_STR_INIT("strftime"), awk_do_strftime, "sss", 0, 0},
    {BB_STR_INIT("strtonum"), awk_do_strtonum, "s", 1, 0},
    {BB_STR_INIT("sub"), awk_do_sub, "rst", 2, BUILTIN_CHANGES | BUILTIN_ON_RECORD},
    {BB_STR_INIT("substr"), awk_do_substr, "sss", 2, BUILTIN_BORROWS},
    {BB_STR_INIT("system"), do_system, "s", 1, 0},
    {BB_STR_INIT("systime"), awk_do_systime, "", 0, 0},
    {BB_STR_INIT("tolower"), awk_do_tolower, "s", 1, BUILTIN_BORROWS},
    {BB_STR_INIT("toupper"), awk_do_toupper, "s", 1, BUILTIN_BORROWS},
    {BB_STR_INIT("typeof"), do_typeof, "a", 1, 0},
    {BB_STR_INIT("xor"), awk_do_xor, "*", 0, 0},
};

int awk_builtin_named(bb_str name)
{
    for (int i = 0; i < (int)BB_COUNT(awk_builtins) && name.len > 1; i++)
        if (bb_str_eq(name, awk_builtins[i].name))
            return i;
    return -1;
}

bool awk_builtin_takes(const awk_builtin *builtin, size_t count)
{
    return count >= builtin->required &&
           (count <= strlen(builtin->parameters) || builtin->parameters[0] == PARAMETER_MORE);
}

awk_value awk_call_builtin_named(awk_state *awk, bb_str name, awk_value *arguments, size_t count)
{
    int index = awk_builtin_named(name);
    if (index < 0)
        awk_fatal(awk, "`%.*s' is not a function, so it cannot be called indirectly", BB_FMT(name));
    const awk_builtin *builtin = &awk_builtins[index];
    if (!awk_builtin_takes(builtin, count))
        awk_fatal(awk, "%s: called with %zu arguments", builtin->name.ptr, count);
    awk_value **list = bb_alloc_array(awk->heap, count + 1, sizeof *list), record = awk_keep(awk->heap, awk_whole(awk));
    for (size_t i = 0; i < count; i++)
        list[i] = &arguments[i];
    bool takes_record = builtin->traits & BUILTIN_ON_RECORD && count == builtin->required;
    list[count] = &record;
    awk_value result = builtin->function(awk, list, count + takes_record);
    if (awk_is_view(&result))
        result = awk_keep(awk->heap, &result);
    if (takes_record && awk_parameter_kind(builtin, count) == PARAMETER_TARGET && result.number > 0)
        awk_set_field(awk, 0, &record);
    awk_release(awk->heap, &record);
    bb_free(awk->heap, list);
    return result;
}
