#include "shell/builtins/input.h"
#include "shell/source.h"

typedef struct {
    bool strips;
    bb_str delimiter, count, origin, skip, descriptor, callback, quantum;
} mapfile_options;

static const bb_option mapfile_table[] = {
    {'t', NULL, NULL, "leave out the delimiters", BB_FLAG(mapfile_options, strips)},
    {'d', NULL, "DELIM", "lines end with DELIM, or with a NUL if it is empty", BB_TEXT(mapfile_options, delimiter)},
    {'n', NULL, "COUNT", "read at most COUNT lines", BB_TEXT(mapfile_options, count)},
    {'O', NULL, "ORIGIN", "keep the array, and start at this index", BB_TEXT(mapfile_options, origin)},
    {'s', NULL, "COUNT", "skip COUNT lines first", BB_TEXT(mapfile_options, skip)},
    {'u', NULL, "FD", "read from descriptor FD", BB_TEXT(mapfile_options, descriptor)},
    {'C', NULL, "CALLBACK", "run CALLBACK with the index and the line", BB_TEXT(mapfile_options, callback)},
    {'c', NULL, "QUANTUM", "do that every QUANTUM lines, not every 5000", BB_TEXT(mapfile_options, quantum)},
    {0},
};

static int64_t number_option(bb_call *call, bb_str text, int64_t usual, int64_t least, const char *what)
{
    int64_t number = usual;
    if (text.ptr && (!bb_builtin_number(text, &number) || number < least || number > UINT32_MAX))
        bb_fail(call, "%.*s: invalid %s", BB_FMT(text), what);
    return number;
}

static void call_back(bb_call *call, bb_str callback, int64_t index, bb_str record)
{
    bb_buf text = bb_buf_new(call->heap);
    bb_buf_printf(&text, "%.*s %lld ", BB_FMT(callback), (long long)index);
    bb_quote(&text, record, BB_QUOTE_SINGLE, call->utf8);
    bb_exec_nested_text(call->shell, bb_buf_str(&text), BB_STR("bash: mapfile"), call->shell->state.line);
    bb_buf_free(&text);
}

static int mapfile_main(bb_call *call)
{
    bb_shell *shell = call->shell;
    mapfile_options options = {0};
    bb_strs names = bb_call_parse(call, &options);
    int64_t count = number_option(call, options.count, 0, 0, "line count");
    int64_t skip = number_option(call, options.skip, 0, 0, "line count");
    int64_t origin = number_option(call, options.origin, 0, 0, "array origin");
    int64_t quantum = number_option(call, options.quantum, 5000, 1, "callback quantum");
    char delimiter = (char)(options.delimiter.ptr ? bb_str_at(options.delimiter, 0) : '\n');
    bb_place place = bb_builtin_array_place(call, names.count ? names.items[0] : BB_STR("MAPFILE"));
    if (!bb_place_array(shell, &place, options.origin.ptr != NULL))
        return 1;

    bb_input input;
    bb_input_open(&input, call, options.descriptor);
    bb_buf record = bb_buf_new(call->heap);
    bb_work_mark mark = bb_work_top(shell->work);
    place.is_element = true;
    for (int64_t number = -skip; (!count || number < count) && !call->status; number++, record.len = 0) {
        bb_tick(call->run, 1);
        bool is_whole = bb_input_take_record(&input, call, delimiter, &record);
        if (!is_whole && !record.len)
            break;
        if (number < 0)
            continue;
        bb_buf_fill(&record, delimiter, is_whole && !options.strips);
        bb_str value = bb_str_take(bb_buf_str(&record), bb_str_find(bb_buf_str(&record), '\0'));
        place.index = origin + number;
        if (options.callback.ptr && (number + 1) % quantum == 0) {
            bb_input_pause(&input);
            call_back(call, options.callback, place.index, value);
        }
        call->status = !bb_place_set(shell, &place, value, false);
        bb_work_rewind(shell->work, mark);
    }
    bb_input_close(&input, call);
    return call->status;
}

#define MAPFILE_USAGE "[-d delim] [-n count] [-O origin] [-s count] [-t] [-u fd] [-C callback] [-c quantum] [array]"
BB_DEFINE_BUILTIN(mapfile, "mapfile", mapfile_main, mapfile_table, MAPFILE_USAGE, "Read lines into an indexed array.");
BB_DEFINE_BUILTIN(readarray, "readarray", mapfile_main, mapfile_table, MAPFILE_USAGE, "The same as mapfile.");
