/* awk's global variables, and what the special ones mean. */
#include "commands/awk/variables.h"

#include "commands/awk/format.h"
#include "commands/awk/input.h"
#include "commands/awk/lexer.h"
#include "commands/awk/record.h"

typedef struct {
    bb_str name;
    bb_str text; /* its first value; a null pointer for the number 0 or an array */
} special_variable;

static const special_variable specials[AWK_SPECIAL_VARIABLES] = {
    [AWK_NF] = {.name = BB_STR_INIT("NF")},
    [AWK_FS] = {BB_STR_INIT("FS"), BB_STR_INIT(" ")},
    [AWK_RS] = {BB_STR_INIT("RS"), BB_STR_INIT("\n")},
    [AWK_OFS] = {BB_STR_INIT("OFS"), BB_STR_INIT(" ")},
    [AWK_ORS] = {BB_STR_INIT("ORS"), BB_STR_INIT("\n")},
    [AWK_CONVFMT] = {BB_STR_INIT("CONVFMT"), BB_STR_INIT("%.6g")},
    [AWK_OFMT] = {BB_STR_INIT("OFMT"), BB_STR_INIT("%.6g")},
    [AWK_FPAT] = {BB_STR_INIT("FPAT"), BB_STR_INIT("[^[:space:]]+")},
    [AWK_FIELDWIDTHS] = {BB_STR_INIT("FIELDWIDTHS"), BB_STR_INIT("")},
    [AWK_IGNORECASE] = {.name = BB_STR_INIT("IGNORECASE")},
    [AWK_NR] = {.name = BB_STR_INIT("NR")},
    [AWK_FNR] = {.name = BB_STR_INIT("FNR")},
    [AWK_RT] = {BB_STR_INIT("RT"), BB_STR_INIT("")},
    [AWK_SUBSEP] = {BB_STR_INIT("SUBSEP"), BB_STR_INIT("\034")},
    [AWK_RSTART] = {.name = BB_STR_INIT("RSTART")},
    [AWK_RLENGTH] = {.name = BB_STR_INIT("RLENGTH")},
    [AWK_FILENAME] = {BB_STR_INIT("FILENAME"), BB_STR_INIT("")},
    [AWK_ARGC] = {.name = BB_STR_INIT("ARGC")},
    [AWK_ARGIND] = {.name = BB_STR_INIT("ARGIND")},
    [AWK_ERRNO] = {BB_STR_INIT("ERRNO"), BB_STR_INIT("")},
    [AWK_ARGV] = {.name = BB_STR_INIT("ARGV")},
    [AWK_ENVIRON] = {.name = BB_STR_INIT("ENVIRON")},
    [AWK_PROCINFO] = {.name = BB_STR_INIT("PROCINFO")},
};

void awk_variables_create(awk_state *awk)
{
    enum { USUAL_SLOTS = 56 };
    BB_VEC_RESERVE(awk->heap, &awk->program.slots, USUAL_SLOTS);
    awk_value *slots = awk->program.slots.items;
    for (size_t i = 0; i < AWK_SPECIAL_VARIABLES; i++)
        slots[i] = specials[i].text.ptr ? awk_view(AWK_STRING_VIEW, specials[i].text) : awk_of_number(0);
    slots[AWK_ARGV] = slots[AWK_ENVIRON] = slots[AWK_PROCINFO] = awk_of_kind(AWK_UNTYPED);
    slots[AWK_ZERO] = awk_of_number(0);
    slots[AWK_ONE] = awk_of_number(1);
    slots[AWK_MINUS_ONE] = awk_of_number(-1);
    slots[AWK_NOTHING] = awk_of_kind(AWK_UNASSIGNED);
    awk->program.slots.count = AWK_FIXED_SLOTS;

    awk->output_field_separator = slots[AWK_OFS];
    awk->output_record_separator = slots[AWK_ORS];
}

awk_slot awk_special_named(bb_str name)
{
    awk_slot slot = bb_is_upper(bb_str_at(name, 0)) ? 0 : AWK_SPECIAL_VARIABLES;
    while (slot < AWK_SPECIAL_VARIABLES && !bb_str_eq(name, specials[slot].name))
        slot++;
    return slot;
}

awk_slot awk_declare(awk_state *awk, bb_str name)
{
    awk_program *program = &awk->program;
    size_t known = program->globals.count;
    bb_map_entry *entry = bb_map_put(awk->heap, &program->globals, name);
    if (program->globals.count > known && (entry->number = awk_special_named(name)) == AWK_SPECIAL_VARIABLES) {
        entry->number = program->slots.count;
        BB_VEC_PUSH(awk->heap, &program->slots, awk_of_kind(AWK_UNTYPED));
    }
    return (awk_slot)entry->number;
}

awk_value *awk_global_named(awk_state *awk, bb_str name)
{
    awk_value *slots = awk->program.slots.items;
    const bb_map_entry *entry = bb_map_find(&awk->program.globals, name);
    awk_slot special = awk_special_named(name);
    return entry ? &slots[entry->number] : special < AWK_SPECIAL_VARIABLES ? &slots[special] : NULL;
}

static void import_environment(awk_state *awk)
{
    awk_array *environment = awk_to_array(awk, &awk->slots[AWK_ENVIRON]);
    bb_strs entries = bb_environment(awk->call);
    for (size_t i = 0; i < entries.count; i++) {
        bb_str entry = entries.items[i], name = bb_str_take(entry, bb_str_find(entry, '='));
        awk_set_text(awk, environment, awk_text_key(name), AWK_INPUT, bb_str_drop(entry, name.len + 1));
    }
}

static bb_str before_nul(bb_str text)
{
    return bb_str_take(text, bb_str_find(text, '\0'));
}

bb_strs awk_environment(awk_state *awk)
{
    if (!awk_mentions(&awk->program, AWK_ENVIRON))
        return bb_environment(awk->call);
    bb_strs entries = {0};
    awk_array *environment = awk->slots[AWK_ENVIRON].array;
    awk_value names = awk_array_keys(awk->heap, environment);
    for (size_t i = 1; i <= names.array->dense_count; i++) {
        bb_str name = awk_bytes(&names.array->dense[i]);
        awk_value *value = awk_array_find(awk->heap, environment, awk_text_key(name));
        bool was_assigned = value->kind != AWK_UNTYPED && value->kind != AWK_ARRAY;
        if (!was_assigned || !(name = before_nul(name)).len || bb_str_has(name, '='))
            continue;
        bb_buf entry = bb_buf_new(awk->heap);
        bb_buf_add(&entry, name);
        bb_buf_add_byte(&entry, '=');
        if (value->kind == AWK_NUMBER)
            awk_add_number(awk, &entry, value->number, &awk->conversion_format);
        else
            bb_buf_add(&entry, before_nul(awk_to_text(awk, value)));
        bb_tick_bytes(awk->run, entry.len);
        BB_VEC_PUSH(awk->heap, &entries, bb_buf_str(&entry));
    }
    awk_release(awk->heap, &names);
    return entries;
}

static void inform(awk_state *awk, const char *name, awk_value value)
{
    if (awk_mentions(&awk->program, AWK_PROCINFO))
        awk_array_set(awk->heap, awk_to_array(awk, &awk->slots[AWK_PROCINFO]), awk_text_key(bb_str_of(name)), value);
}

static void describe_process(awk_state *awk)
{
    static const char *const owners[] = {"uid", "euid", "gid", "egid"};
    for (size_t i = 0; i < BB_COUNT(owners); i++)
        inform(awk, owners[i], awk_of_number(BB_USER_ID));
    inform(awk, "pid", awk_of_number(2));
    inform(awk, "ppid", awk_of_number(1));
    inform(awk, "pgrpid", awk_of_number(1));
    inform(awk, "version", awk_view(AWK_STRING_VIEW, BB_STR(AWK_VERSION)));
    inform(awk, "platform", awk_view(AWK_STRING_VIEW, BB_STR("posix")));
    inform(awk, "strftime", awk_view(AWK_STRING_VIEW, BB_STR(AWK_TIME_FORMAT)));
    if (awk->csv)
        inform(awk, "CSV", awk_of_number(1));
}

void awk_variables_start(awk_state *awk, const bb_str *operands, size_t count)
{
    awk_value *arguments = awk_array_refill(awk->heap, awk_to_array(awk, &awk->slots[AWK_ARGV]), count);
    for (size_t i = 0; i < count; i++)
        arguments[i] = awk_copy_text(awk->heap, AWK_INPUT, operands[i]);
    awk_set_text(awk, awk->slots[AWK_ARGV].array, awk_integer_key(0), AWK_INPUT, bb_str_of(awk->call->command->name));
    awk->slots[AWK_ARGC] = awk_of_number((double)count + 1);
    awk->input.next_argument = 1;
    if (awk_mentions(&awk->program, AWK_ENVIRON))
        import_environment(awk);
    describe_process(awk);
    awk_changed(awk, AWK_FS);
    awk_choose_terminator(awk);
}

static void remember(awk_state *awk, awk_value *meaning, awk_fixed_slot variable)
{
    awk_replace(awk->heap, meaning, awk_to_string(awk, &awk->slots[variable]));
}

void awk_changed(awk_state *awk, awk_fixed_slot variable)
{
    switch (variable) {
    case AWK_NF:
        awk_set_field_count(awk, awk_to_integer(awk, &awk->slots[AWK_NF]));
        break;
    case AWK_OFS:
        awk_whole(awk);
        remember(awk, &awk->output_field_separator, variable);
        break;
    case AWK_ORS:
        remember(awk, &awk->output_record_separator, variable);
        break;
    case AWK_CONVFMT:
        awk_whole(awk);
        awk_set_template(awk, &awk->conversion_format, &awk->slots[variable]);
        break;
    case AWK_OFMT:
        awk_set_template(awk, &awk->output_format, &awk->slots[variable]);
        break;
    case AWK_IGNORECASE:
    case AWK_RS:
        awk->ignores_case = awk_is_true(awk, &awk->slots[AWK_IGNORECASE]);
        awk_choose_terminator(awk);
        awk_choose_separator(awk);
        break;
    default:
        awk->record.ruling_variable = variable;
        awk_choose_separator(awk);
        inform(awk, "FS", awk_view(AWK_STRING_VIEW, specials[variable].name));
    }
}

void awk_assign(awk_state *awk, bb_str name, bb_str text)
{
    if (awk_is_reserved(name))
        awk_fatal(awk, "cannot use gawk builtin `%.*s' as variable name", BB_FMT(name));
    if (bb_map_find(&awk->program.function_names, name))
        awk_fatal(awk, "cannot use function `%.*s' as variable name", BB_FMT(name));
    bool is_regex = text.len >= sizeof "@//" - 1 && bb_str_starts(text, BB_STR("@/")) && bb_str_last(text) == '/';
    awk_value value = is_regex ? awk_copy_text(awk->heap, AWK_REGEX, bb_str_slice(text, 2, text.len - 1))
                               : awk_unescape(awk, text, AWK_INPUT, 0);
    awk_value *variable = awk_global_named(awk, name);
    if (!variable) {
        awk_release(awk->heap, &value);
        return;
    }
    if (variable >= &awk->slots[AWK_ARGV] && variable <= &awk->slots[AWK_PROCINFO])
        awk_fatal(awk, "attempt to use array `%.*s' in a scalar context", BB_FMT(name));
    awk_store(awk, variable, value);
    if (variable < &awk->slots[AWK_WATCHED_VARIABLES])
        awk_changed(awk, (awk_fixed_slot)(variable - awk->slots));
}

awk_value *awk_setting(awk_state *awk, awk_fixed_slot array, bb_str name)
{
    return awk_mentions(&awk->program, array) ? awk_array_find(awk->heap, awk->slots[array].array, awk_text_key(name))
                                              : NULL;
}

void awk_set_error(awk_state *awk, int error, const char *message)
{
    awk_store(awk, &awk->slots[AWK_ERRNO],
              awk_view(AWK_STRING_VIEW, bb_str_of(error ? bb_error_text(error) : message)));
    inform(awk, "errno", awk_of_number(error));
}
