#include "commands/text/sort_options.h"

#include "base/hash.h"
#include "commands/size.h"

enum { KEY_ORDER = 1, KEY_SORT, KEY_CHECK, KEY_BATCH, KEY_PARALLEL, RANDOM_SOURCE_BYTES = 16 };

const bb_option bb_sort_options[] = {
    {'b', "ignore-leading-blanks", NULL, "skip blanks at the start of a key", BB_KEY(KEY_ORDER)},
    {'d', "dictionary-order", NULL, "look only at letters, digits and blanks", BB_KEY(KEY_ORDER)},
    {'f', "ignore-case", NULL, "treat lower case as upper case", BB_KEY(KEY_ORDER)},
    {'g', "general-numeric-sort", NULL, "order by floating-point value, such as 1e3", BB_KEY(KEY_ORDER)},
    {'h', "human-numeric-sort", NULL, "order by size, such as 2K or 1G", BB_KEY(KEY_ORDER)},
    {'i', "ignore-nonprinting", NULL, "look only at printable ASCII", BB_KEY(KEY_ORDER)},
    {'M', "month-sort", NULL, "order by month, from JAN to DEC", BB_KEY(KEY_ORDER)},
    {'n', "numeric-sort", NULL, "order by decimal value", BB_KEY(KEY_ORDER)},
    {'R', "random-sort", NULL, "order at random, with equal keys together", BB_KEY(KEY_ORDER)},
    {'r', "reverse", NULL, "reverse the order", BB_KEY(KEY_ORDER)},
    {'V', "version-sort", NULL, "order runs of digits as numbers, as in versions", BB_KEY(KEY_ORDER)},
    {0, "sort", "WORD", "general-numeric, human-numeric, month, numeric, random or version", BB_KEY(KEY_SORT)},
    {0, "random-source", "FILE", "seed the random order from FILE", BB_TEXT(bb_sort_job, random_source)},
    {'c', NULL, NULL, "only check the order, and report the first line that breaks it", BB_KEY(KEY_CHECK)},
    {'C', NULL, NULL, "the same, with no report", BB_KEY(KEY_CHECK)},
    {0, "check", "[HOW]", "diagnose-first for -c; quiet or silent for -C", BB_KEY(KEY_CHECK)},
    {0, "debug", NULL, "underline the keys, and warn of doubtful options", BB_FLAG(bb_sort_job, debug)},
    {0, "files0-from", "FILE", "take the names from FILE, where each ends with NUL", BB_TEXT(bb_sort_job, list)},
    {'k', "key", "KEY", "order by this key; later ones break ties", BB_KEY(0)},
    {'m', "merge", NULL, "merge files that are sorted already", BB_FLAG(bb_sort_job, merge)},
    {'o', "output", "FILE", "write to FILE, which may be an input", BB_KEY(0)},
    {'s', "stable", NULL, "keep lines with equal keys in their order", BB_FLAG(bb_sort_job, stable)},
    {'t', "field-separator", "CHAR", "split fields at CHAR instead of before blanks", BB_KEY(0)},
    {'u', "unique", NULL, "print only the first of the lines with equal keys", BB_FLAG(bb_sort_job, unique)},
    BB_ZERO_OPTION(bb_sort_job),
    {'S', "buffer-size", "SIZE", "has no effect: sorting is all in memory", BB_KEY(0)},
    {'T', "temporary-directory", "DIR", "has no effect: there are no temporary files", BB_KEY(0)},
    {0, "batch-size", "N", "has no effect: there are no temporary files", BB_KEY(KEY_BATCH)},
    {0, "compress-program", "PROGRAM", "has no effect: there are no temporary files", BB_KEY(0)},
    {0, "parallel", "N", "has no effect: there is one thread", BB_KEY(KEY_PARALLEL)},
    {0},
};

void bb_sort_fail_file(bb_call *call, const char *what, bb_str path, int error)
{
    bb_fail(call, "%s: %s: %s", what, bb_quoted_as(call, path, BB_QUOTE_FILE_IF_NEEDED), bb_error_text(error));
}

/* 0 for a letter that is no flag. */
static unsigned flag_of(char letter, unsigned blanks)
{
    size_t index = bb_str_find(BB_SORT_LETTERS, letter);
    return index == BB_NOT_FOUND ? 0 : letter == 'b' ? blanks : 1U << index;
}

const char *bb_sort_flag_letters(bb_heap *heap, unsigned flags)
{
    bb_buf letters = bb_buf_new(heap);
    if (flags & BB_SORT_DICTIONARY)
        flags &= ~BB_SORT_PRINTABLE;
    for (size_t i = 0; i < BB_SORT_LETTERS.len; i++) {
        if (flags & flag_of(BB_SORT_LETTERS.ptr[i], BB_SORT_BLANKS))
            bb_buf_add_byte(&letters, BB_SORT_LETTERS.ptr[i]);
    }
    return bb_buf_c_string(&letters);
}

/* FIELD[.BYTE][LETTERS] */
typedef struct {
    size_t field;
    size_t byte;
    bool has_byte;
    unsigned flags;
} position;

/* Without `what`, a missing number is no error, and makes the result false. */
static bool take_count(bb_call *call, bb_str *rest, size_t *count, const char *what)
{
    bb_str digits = bb_str_trim_start(*rest);
    bb_str_skip(&digits, BB_STR("+"));
    uint64_t value;
    size_t length = bb_scan_uint(digits, 10, &value, NULL);
    if (!length && what)
        bb_fail(call, "invalid number %s: invalid count at start of %s", what, bb_quoted(call, *rest));
    *count = BB_MIN(value, SIZE_MAX - 1);
    *rest = bb_str_drop(digits, length);
    return length;
}

static bool take_position(bb_call *call, bb_str *rest, position *at, unsigned blanks, const char *what)
{
    *at = (position){0};
    if (!take_count(call, rest, &at->field, what))
        return false;
    at->has_byte = bb_str_skip(rest, BB_STR("."));
    if (at->has_byte && !take_count(call, rest, &at->byte, what ? "after '.'" : NULL))
        return false;
    for (unsigned flag; (flag = flag_of(bb_str_at(*rest, 0), blanks)); *rest = bb_str_drop(*rest, 1))
        at->flags |= flag;
    return true;
}

static void check_key(bb_call *call, bool is_faulty, const char *fault, bb_str text)
{
    if (is_faulty)
        bb_fail(call, "%s: invalid field specification %s", fault, bb_quoted(call, text));
}

static bb_sort_key parse_key(bb_call *call, bb_str text)
{
    bb_str rest = text;
    position start, end;
    take_position(call, &rest, &start, BB_SORT_START_BLANKS, "at field start");
    check_key(call, !start.field, "field number is zero", text);
    check_key(call, start.has_byte && !start.byte, "character offset is zero", text);
    bb_sort_key key = {start.field - 1, start.byte - start.has_byte, SIZE_MAX, 0, start.flags, false};
    if (bb_str_skip(&rest, BB_STR(","))) {
        take_position(call, &rest, &end, BB_SORT_END_BLANKS, "after ','");
        check_key(call, !end.field, "field number is zero", text);
        key.end_field = end.field - 1;
        key.end_bytes = end.byte;
        key.flags |= end.flags;
    }
    check_key(call, rest.len, "stray character in field spec", text);
    return key;
}

/* "+POS1 [-POS2]", which count from 0, where the parser is about to take an operand. */
static bool take_obsolete_key(bb_call *call, bb_option_parser *parser, bb_sort_job *job)
{
    bb_str rest = parser->args[parser->next];
    position start, end;
    if (!bb_str_skip(&rest, BB_STR("+")) || !take_position(call, &rest, &start, BB_SORT_START_BLANKS, NULL) || rest.len)
        return false;
    bb_sort_key key = {start.field, start.byte, SIZE_MAX, 0, start.flags, true};
    bb_str text = ++parser->next < parser->arg_count ? parser->args[parser->next] : BB_STR("");
    rest = text;
    if (bb_str_skip(&rest, BB_STR("-")) && bb_is_digit(bb_str_at(rest, 0))) {
        parser->next++;
        take_position(call, &rest, &end, BB_SORT_END_BLANKS, "after '-'");
        check_key(call, rest.len, "stray character in field spec", text);
        key.end_field = end.field - (end.field && !end.byte);
        key.end_bytes = end.byte;
        key.flags |= end.flags;
    }
    BB_VEC_PUSH(call->heap, &job->order.keys, key);
    return true;
}

/* Takes the operands before the next option, since an obsolete key's second half would look like one. */
static void take_operands(bb_call *call, bb_option_parser *parser, bb_sort_job *job)
{
    while (!parser->letters.len && parser->next < parser->arg_count) {
        bb_str argument = parser->args[parser->next];
        if (argument.len > 1 && argument.ptr[0] == '-')
            return;
        if (!take_obsolete_key(call, parser, job))
            BB_VEC_PUSH(call->heap, &parser->operands, parser->args[parser->next++]);
    }
}

static void set_check(bb_call *call, bb_sort_job *job, char letter, bb_str how)
{
    static const char *const names[] = {"quiet", "silent", "diagnose-first", NULL};
    if (!letter)
        letter = (char)(how.ptr ? "CCc"[bb_choose(call, "--check", how, names)] : 'c');
    if (job->check && job->check != letter)
        bb_fail(call, "options '-cC' are incompatible");
    job->check = letter;
}

static uint64_t parse_tuning(bb_call *call, const char *option, bb_str text, const char *suffixes)
{
    uint64_t value;
    bb_size_result result = bb_size_parse(text, 10, suffixes, &value);
    if (result == BB_SIZE_INVALID || result == BB_SIZE_BAD_SUFFIX)
        bb_fail(call, "invalid %s%s argument '%.*s'", result == BB_SIZE_INVALID ? "" : "suffix in ", option,
                BB_FMT(text));
    return value;
}

static void take_option(bb_call *call, const bb_option *option, bb_str argument, bb_sort_job *job)
{
    static const char *const sorts[] = {"general-numeric", "human-numeric", "month", "numeric",
                                        "random",          "version",       NULL};
    if (option->value == KEY_ORDER) {
        job->global_flags |= flag_of(option->letter, BB_SORT_BLANKS);
    } else if (option->value == KEY_SORT) {
        job->global_flags |= flag_of("ghMnRV"[bb_choose(call, "--sort", argument, sorts)], 0);
    } else if (option->value == KEY_CHECK) {
        set_check(call, job, option->letter, argument);
    } else if (option->letter == 'k') {
        BB_VEC_PUSH(call->heap, &job->order.keys, parse_key(call, argument));
    } else if (option->letter == 't') {
        if (!argument.len)
            bb_fail(call, "empty tab");
        bb_set_field_separator(call, &job->order.separator, argument);
    } else if (option->letter == 'o') {
        bb_set_once(call, &job->output, argument, "multiple output files specified");
    } else if (option->letter == 'S') {
        parse_tuning(call, "-S", bb_str_drop_last(argument, bb_str_last(argument) == '%'), "bEgGkKmMPtTYZ");
    } else if (option->value == KEY_PARALLEL && !parse_tuning(call, "--parallel", argument, "")) {
        bb_fail(call, "number in parallel must be nonzero");
    } else if (option->value == KEY_BATCH && parse_tuning(call, "--batch-size", argument, "") < 2) {
        bb_warn(call, "invalid --batch-size argument %s", bb_quoted(call, argument));
        bb_fail(call, "minimum --batch-size argument is %s", bb_quoted(call, BB_STR("2")));
    }
}

static bb_reader *open_or_fail(bb_call *call, bb_str path)
{
    int error;
    bb_reader *input = bb_open_input(call, path, &error);
    if (!input)
        bb_sort_fail_file(call, "open failed", path, error);
    return input;
}

static bb_strs read_list(bb_call *call, bb_str path)
{
    bb_reader *list = open_or_fail(call, path);
    bb_strs names = bb_read_names(call, list);
    if (list->error)
        bb_fail(call, "cannot read file names from %s", bb_quoted_file(call, path));
    if (!names.count)
        bb_fail(call, "no input from %s", bb_quoted_file(call, path));
    for (size_t i = 0; i < names.count; i++) {
        if (!bb_check_listed_name(call, path, names, i))
            bb_exit(call, bb_failure_status(call));
    }
    return names;
}

static uint64_t choose_seed(bb_call *call, bb_str source)
{
    uint64_t seed;
    if (!source.ptr) {
        call->run->engine->host->random(&seed, sizeof seed);
        return seed;
    }
    bb_reader *input = open_or_fail(call, source);
    while (input->window.len < RANDOM_SOURCE_BYTES) {
        if (!bb_reader_extend(input))
            bb_fail(call, "%s: end of file", bb_quoted(call, source));
    }
    return bb_hash(BB_GOLDEN_RATIO, bb_str_take(input->window, RANDOM_SOURCE_BYTES));
}

/* Gives the global options to the keys that have none, and adds the comparison of last resort. */
static void complete_keys(bb_call *call, bb_sort_job *job)
{
    bb_sort_order *order = &job->order;
    job->has_key_option = order->keys.count;
    if (!job->has_key_option && job->global_flags & ~BB_SORT_REVERSE)
        BB_VEC_PUSH(call->heap, &order->keys, BB_SORT_WHOLE_LINE(0));
    unsigned all = 0;
    for (size_t i = 0; i < order->keys.count; i++) {
        bb_sort_key *key = &order->keys.items[i];
        key->flags = key->flags ? key->flags : job->global_flags;
        unsigned kinds = key->flags & (BB_SORT_NUMBERS | BB_SORT_MONTH);
        if (kinds && (kinds & (kinds - 1) || key->flags & (BB_SORT_VERSION | BB_SORT_RANDOM | BB_SORT_FILTERS)))
            bb_fail(call, "options '-%s' are incompatible",
                    bb_sort_flag_letters(call->heap, key->flags & ~(BB_SORT_BLANKS | BB_SORT_REVERSE)));
        all |= key->flags;
    }
    job->chosen_keys = order->keys.count;
    if (!job->chosen_keys || !(job->stable || job->unique))
        BB_VEC_PUSH(call->heap, &order->keys, BB_SORT_WHOLE_LINE(job->global_flags & BB_SORT_REVERSE));
    if (all & BB_SORT_RANDOM)
        order->seed = choose_seed(call, job->random_source);
}

void bb_sort_parse(bb_call *call, bb_sort_job *job)
{
    bb_buf empty = bb_buf_new(call->heap);
    job->order = (bb_sort_order){.heap = call->heap, .filtered = empty, .encoded = {empty, empty}};
    bb_option_parser parser = bb_call_parser(call);
    for (;;) {
        take_operands(call, &parser, job);
        const bb_option *option = bb_call_next_option(call, &parser, job);
        if (!option)
            break;
        take_option(call, option, parser.argument, job);
    }
    if (job->list.ptr)
        bb_refuse_operands_with_list(call, parser.operands);
    job->paths = job->list.ptr ? read_list(call, job->list) : bb_operands_or_stdin(call, parser.operands);
    complete_keys(call, job);
    if (job->debug && (job->check || job->output.ptr))
        bb_fail(call, "options '-%c --debug' are incompatible", job->check ? job->check : 'o');
    if (job->check && job->paths.count > 1)
        bb_fail(call, "extra operand %s not allowed with -%c", bb_quoted_file(call, job->paths.items[1]), job->check);
    if (job->check && job->output.ptr)
        bb_fail(call, "options '-%co' are incompatible", job->check);
}
