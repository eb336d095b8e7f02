/* rg: searches a tree as ripgrep 13 does when its output is a pipe.
 *
 * Files always come in the order of their paths. Usage and pattern errors are worded more briefly, only the common file
 * types are known, times are reported as 0, and the creation time of a file is taken to be its modification time.
 * It has no --colors, --pre or --search-zip, knows the encodings that iconv does, and refuses --crlf with -U. */
#include "base/sort.h"
#include "base/utf8.h"
#include "commands/search/rg_options.h"

#define OPERATORS "\\.+*?()|[]{}^$"

typedef struct {
    bb_str path;
    bb_str name;
    bool is_operand;
    bb_time time;
} target;

typedef struct {
    bb_rg_options options;
    bb_call *call;
    BB_VEC(target) waiting; /* to be sorted */
    bb_rg_stats totals;
    bb_stat output;
    bool output_is_file;
    bool maps_files;
    bool has_files;
    bool succeeded;
    bool failed;
} rg;

/* The length through the first of `closers`. */
static size_t length_through(bb_str text, bb_str closers)
{
    bb_byte_set set = bb_byte_set_of(closers);
    return bb_scan_set(text, &set) + 1;
}

/* Takes an escape from the start of a pattern. Returns the character that it stands for, or 0 for a class or a place.
 */
static uint32_t take_escape(bb_str *pattern)
{
    char letter = bb_str_at(*pattern, 1);
    bool is_braced = bb_str_at(*pattern, 2) == '{';
    size_t operand = letter == 'x' ? 2 : letter == 'u' ? 4 : letter == 'U' ? 8 : bb_to_lower(letter) == 'p';
    size_t length = operand && is_braced ? length_through(*pattern, BB_STR("}")) : 2 + operand;
    uint64_t code = bb_is_alpha(letter) ? 0 : (unsigned char)letter & INT8_MAX;
    if (operand > 1)
        bb_scan_uint(bb_str_slice(*pattern, 2 + is_braced, length), 16, &code, NULL);
    *pattern = bb_str_drop(*pattern, length);
    return (uint32_t)code;
}

/* For smart case: whether some characters stand for themselves, and none of them is a capital. */
static bool is_all_small(bb_run *run, bb_str pattern)
{
    bool has_literals = false;
    for (; pattern.len; bb_tick(run, 1)) {
        bb_char next = bb_utf8_decode(pattern);
        bb_str closers = bb_str_starts(pattern, BB_STR("(?P<")) ? BB_STR(">")
                         : bb_str_starts(pattern, BB_STR("(?")) ? BB_STR(":)>=!")
                         : bb_str_starts(pattern, BB_STR("[:")) ? BB_STR("]")
                         : next.code == '{'                     ? BB_STR("}")
                                                                : BB_STR("");
        uint32_t literal = closers.len || bb_str_has(BB_STR(OPERATORS), pattern.ptr[0]) ? 0 : next.code;
        if (next.code == '\\')
            literal = take_escape(&pattern);
        else
            pattern = bb_str_drop(pattern, closers.len ? length_through(pattern, closers) : next.length);
        if (bb_char_is(literal, BB_CLASS_UPPER))
            return false;
        has_literals |= literal != 0;
    }
    return has_literals;
}

static bb_str join_patterns(const rg *r)
{
    const bb_rg_options *o = &r->options;
    bb_buf joined = bb_buf_new(r->call->heap);
    for (size_t i = 0; i < o->patterns.count; i++) {
        bb_str pattern = o->patterns.items[i];
        bb_tick_bytes(r->call->run, pattern.len);
        bb_buf_add_text(&joined, i ? "|" : "");
        bb_buf_add_text(&joined, o->extent == BB_REGEX_WHOLE ? "^(?:" : "");
        for (size_t at = 0; at < pattern.len; at++) {
            if (o->fixed && bb_str_has(BB_STR(OPERATORS), pattern.ptr[at]))
                bb_buf_add_byte(&joined, '\\');
            bb_buf_add_byte(&joined, pattern.ptr[at]);
        }
        bb_buf_add_text(&joined, o->extent == BB_REGEX_WHOLE ? ")$" : "");
    }
    return bb_buf_str(&joined);
}

/* Several plain words as lines, which are much faster to search for; absent if they are not that, or if it shows
 * which of them matches. */
static bb_str list_words(const rg *r)
{
    const bb_rg_options *o = &r->options;
    const bb_rg_printer *printer = &o->printer;
    if (o->patterns.count < 2 || printer->search.multiline || printer->only_matching || printer->per_match ||
        printer->colored || printer->replacement.ptr || printer->max_columns || o->stats || o->json ||
        o->output == BB_RG_COUNT_MATCHES || o->null_data)
        return (bb_str){0};
    bb_byte_set special = bb_byte_set_of(o->fixed ? BB_STR("\n") : BB_STR("\n" OPERATORS));
    bb_buf list = bb_buf_new(r->call->heap);
    for (size_t i = 0; i < o->patterns.count; i++) {
        bb_str word = o->patterns.items[i];
        bb_tick_bytes(r->call->run, word.len);
        if (bb_scan_set(word, &special) < word.len)
            return (bb_str){0};
        bb_buf_add_text(&list, i ? "\n" : "");
        bb_buf_add(&list, word);
    }
    return bb_buf_str(&list);
}

static BB_NORETURN void fail_pattern(bb_call *call, bb_str pattern, const char *error)
{
    if (!strcmp(error, BB_REGEX_NEWLINE_ERROR))
        bb_rg_fail(call, "%s\n\nWith --multiline (-U), a match may span lines.", error);
    bb_rg_fail(call, "regex parse error:\n    %.*s\nerror: %s%s", BB_FMT(pattern), error,
               strstr(error, "look-around") || strstr(error, "backreferences") ? "\n\nWith --pcre2 (-P), it is allowed."
                                                                               : "");
}

static bb_regex *compile_patterns(const rg *r)
{
    const bb_rg_options *o = &r->options;
    if (!o->patterns.count)
        return NULL;
    bb_str pattern = join_patterns(r);
    bool any_case =
        o->letter_case == BB_RG_ANY_CASE || (o->letter_case == BB_RG_SMART_CASE && is_all_small(r->call->run, pattern));
    unsigned flags = bb_line_search_flags(&o->printer.search) | BB_REGEX_MULTILINE | (o->extent & BB_REGEX_WORDS) |
                     (any_case ? BB_REGEX_IGNORE_CASE : 0) | (o->no_unicode ? BB_REGEX_BYTES : 0) |
                     (o->dot_all && o->printer.search.multiline ? BB_REGEX_DOT_ALL : 0);
    const char *error = BB_REGEX_NEWLINE_ERROR;
    bb_str words = list_words(r);
    bb_regex *regex =
        words.ptr ? bb_regex_compile(r->call->heap, words, BB_REGEX_FIXED, flags | BB_REGEX_LIST | o->extent, &error)
                  : NULL;
    if (!regex && o->engine != BB_RG_PCRE2 && !(flags & BB_REGEX_LINES && bb_str_has(pattern, '\n')))
        regex = bb_regex_compile(r->call->heap, pattern, BB_REGEX_RUST, flags, &error);
    /* jq's dialect is Perl's with classes that know Unicode. */
    if (!regex && o->engine != BB_RG_DEFAULT_ENGINE)
        regex = bb_regex_compile(r->call->heap, pattern, BB_REGEX_JQ, flags, &error);
    if (!regex)
        fail_pattern(r->call, pattern, error);
    return regex;
}

static void prepare_search(rg *r)
{
    bb_rg_options *o = &r->options;
    bb_rg_printer *printer = &o->printer;
    bb_line_search *search = &printer->search;
    search->terminator = o->null_data ? '\0' : '\n';
    search->crlf &= !o->null_data && !o->lists_files;
    if (search->crlf && search->multiline)
        bb_rg_fail(r->call, "error: --crlf is not supported with --multiline");
    if (!bb_rg_knows_encoding(o->encoding))
        bb_rg_fail(r->call, "grep config error: unknown encoding: %.*s", BB_FMT(o->encoding));
    search->regex = compile_patterns(r);
    if (o->json && o->output != BB_RG_LINES)
        bb_rg_fail(r->call, "error: --json cannot be used with counts or lists of files");
    if (o->output == BB_RG_COUNT && printer->only_matching)
        o->output = BB_RG_COUNT_MATCHES;
    if (o->output == BB_RG_COUNT_MATCHES && search->invert)
        o->output = BB_RG_COUNT;
    printer->columns |= printer->per_match;
    printer->heading &= !printer->per_match;
    printer->line_numbers = o->numbers == BB_RG_UNSET ? printer->columns || o->json : o->numbers == BB_RG_ON;
    printer->counts_matches = o->stats || o->json || o->output == BB_RG_COUNT_MATCHES;
    if (!search->before && !search->after)
        printer->context_separator = (bb_str){0};

    if (o->output == BB_RG_LINES && !o->quiet) {
        search->report = o->json ? bb_rg_print_json_line : bb_rg_print_line;
        search->wants_numbers = printer->line_numbers;
    } else if (printer->counts_matches) {
        search->report = bb_rg_count_line;
    } else if (o->quiet || o->output != BB_RG_COUNT) {
        search->max_count = BB_MIN(search->max_count, 1U);
    }
}

static void complain(rg *r, bb_str name, int error)
{
    r->failed = true;
    if (!r->options.no_messages)
        bb_rg_warn_file(r->call, name, error);
}

static void write_name(bb_rg_printer *printer)
{
    bb_rg_add_name(printer, bb_line_ending(&printer->search));
    bb_rg_write_record(printer);
}

static void summarize(rg *r)
{
    bb_rg_options *o = &r->options;
    bb_rg_printer *printer = &o->printer;
    const bb_line_search *search = &printer->search;
    if (o->output == BB_RG_LINES) {
        (o->json ? bb_rg_print_json_end : bb_rg_print_end)(printer);
    } else if (search->nul_rule == BB_NUL_ENDS_SEARCH && search->nul_offset != BB_NO_OFFSET) {
        return;
    } else if (o->output == BB_RG_MATCHING_FILES || o->output == BB_RG_OTHER_FILES) {
        if ((search->count > 0) == (o->output == BB_RG_MATCHING_FILES))
            write_name(printer);
    } else if (search->count || o->includes_zero) {
        if (printer->shows_name)
            bb_rg_add_name(printer, BB_STR(":"));
        bb_buf_add_int(&printer->record, (int64_t)(o->output == BB_RG_COUNT ? search->count : printer->stats.matches));
        bb_buf_add(&printer->record, bb_line_ending(search));
        bb_rg_write_record(printer);
    }
}

static void add_to_totals(bb_rg_stats *totals, const bb_rg_stats *stats)
{
    totals->searches++;
    totals->searches_with_match += stats->searches_with_match;
    totals->bytes_searched += stats->bytes_searched;
    totals->bytes_printed += stats->bytes_printed;
    totals->matched_lines += stats->matched_lines;
    totals->matches += stats->matches;
}

static void search_input(rg *r, bb_reader *input, bool is_operand, bool is_mapped)
{
    bb_rg_options *o = &r->options;
    bb_rg_printer *printer = &o->printer;
    bb_line_search *search = &printer->search;
    printer->has_begun = false;
    printer->stats = (bb_rg_stats){0};
    search->nul_rule = o->text ? BB_NUL_IS_TEXT : is_operand || o->binary ? BB_NUL_ENDS_LINE : BB_NUL_ENDS_SEARCH;
    search->samples_for_nul = is_mapped || search->multiline;
    search->bare = bb_rg_bare_output(printer);
    bb_line_search_run(search, input);
    printer->stats.searches_with_match = search->count > 0;
    printer->stats.bytes_searched =
        search->samples_for_nul ? BB_MIN(search->searched, search->nul_offset) : search->searched;
    r->succeeded |= (search->count > 0) != (o->output == BB_RG_OTHER_FILES);
    if (input->error)
        complain(r, printer->name, input->error);
    else if (!o->quiet)
        summarize(r);
    if (!o->json || printer->has_begun || o->quiet)
        add_to_totals(&r->totals, &printer->stats);
}

static void search_target(rg *r, const target *t)
{
    bb_rg_options *o = &r->options;
    o->printer.name = t->name;
    int error;
    bb_reader *input;
    if (o->lists_files) {
        r->succeeded = true;
        if (!o->quiet)
            write_name(&o->printer);
    } else if ((input = bb_open_input(r->call, t->path, &error))) {
        input = bb_rg_decode(r->call, input, o->encoding);
        search_input(r, input, t->is_operand, r->maps_files && input->file->node); /* not a decoded copy */
        bb_reader_close(input);
    } else {
        complain(r, t->name, error);
    }
    if (o->quiet && r->succeeded && !o->stats && !o->json)
        bb_exit(r->call, 0);
}

static bool is_wanted_file(const rg *r, bb_walk *walk)
{
    if (walk->type != BB_TYPE_FILE)
        return false;
    const bb_stat *stat = r->output_is_file || r->options.max_size != UINT64_MAX ? bb_walk_stat(walk) : NULL;
    return !stat || (stat->size <= r->options.max_size && !(r->output_is_file && bb_stat_same_file(stat, &r->output)));
}

static void take_file(rg *r, bb_walk *walk, bb_str name)
{
    const bb_rg_options *o = &r->options;
    target t = {walk->path, name, .is_operand = !walk->depth};
    r->has_files = true;
    if (o->order <= BB_RG_BY_PATH && !o->reversed) {
        search_target(r, &t);
        return;
    }
    const bb_stat *stat = o->order == BB_RG_BY_PATH ? NULL : bb_walk_stat(walk);
    if (stat)
        t.time = o->order == BB_RG_BY_ACCESSED ? stat->accessed : stat->modified;
    t.path = bb_str_clone(r->call->heap, t.path);
    t.name = bb_str_drop(t.path, t.path.len - name.len);
    BB_VEC_PUSH(r->call->heap, &r->waiting, t);
}

static int compare_times(const void *a, const void *b, void *context)
{
    (void)context;
    return bb_time_compare(((const target *)a)->time, ((const target *)b)->time);
}

static void search_waiting(rg *r)
{
    size_t count = r->waiting.count;
    bb_sort(r->call->heap, r->waiting.items, count, sizeof(target), compare_times, NULL);
    for (size_t i = 0; i < count; i++)
        search_target(r, &r->waiting.items[r->options.reversed ? count - 1 - i : i]);
    r->waiting.count = 0;
}

/* Without a root it searches the current directory, and leaves "./" off the names. */
static void search_tree(rg *r, bb_str root)
{
    bb_rg_options *o = &r->options;
    bb_walk walk = bb_walk_new(r->call, o->follows_links ? BB_FOLLOW_ALL : BB_FOLLOW_ROOTS);
    for (bb_walk_start(&walk, root.ptr ? root : BB_STR(".")); bb_walk_next(&walk);) {
        bb_str name = root.ptr || !walk.depth ? walk.path : bb_walk_relative(&walk);
        if (walk.event == BB_WALK_ENTER) {
            o->printer.shows_name = o->names != BB_RG_OFF;
            if (walk.depth < o->max_depth && (!walk.depth || bb_rg_filter_admits(&o->filter, &walk)))
                bb_rg_filter_enter(&o->filter, &walk);
            else
                bb_walk_prune(&walk);
        } else if (walk.event == BB_WALK_LOOP) {
            complain(r, name, ELOOP);
        } else if (walk.event != BB_WALK_LEAVE && walk.error) {
            complain(r, name, walk.error);
        } else if (walk.event == BB_WALK_FILE) {
            if (!walk.depth || (bb_rg_filter_admits(&o->filter, &walk) && is_wanted_file(r, &walk)))
                take_file(r, &walk, name);
        }
    }
    bb_walk_free(&walk);
    search_waiting(r);
}

static void search_path(rg *r, bb_str path)
{
    if (bb_str_is(path, "-"))
        search_target(r, &(target){path, BB_STR("<stdin>"), .is_operand = true});
    else
        search_tree(r, path);
}

/* The type of what a descriptor is open on; a device if it is closed. */
static bb_file_type stream_type(bb_call *call, int number, bb_stat *stat)
{
    bb_file *file = bb_fds_get(call->fds, number);
    return file && !bb_file_stat(file, stat) ? stat->type : BB_TYPE_DEVICE;
}

static void search_by_default(rg *r)
{
    bb_file_type input = stream_type(r->call, BB_STDIN, &(bb_stat){0});
    if (!r->options.lists_files && (input == BB_TYPE_FILE || input == BB_TYPE_PIPE) && !r->options.read_stdin) {
        search_path(r, BB_STR("-"));
        return;
    }
    search_tree(r, (bb_str){0});
    if (!r->has_files && !r->options.lists_files) {
        r->failed = true;
        if (!r->options.no_messages)
            bb_rg_fail(r->call,
                       "No files were searched, which means ripgrep probably applied a filter you didn't expect.");
    }
}

/* Whether ripgrep would map the files into memory, which changes how it looks for NULs. */
static bool would_map_files(const rg *r)
{
    enum { MOST_MAPPED = 10 };
    const bb_rg_options *o = &r->options;
    bool maps = !o->no_mmap && o->paths.count && o->paths.count <= MOST_MAPPED;
    bb_stat stat;
    for (size_t i = 0; maps && i < o->paths.count; i++) {
        bb_str path = o->paths.items[i];
        maps = !bb_str_is(path, "-") && !bb_vfs_stat(r->call->vfs, path, &stat) && stat.type == BB_TYPE_FILE;
    }
    return maps;
}

static int rg_main(bb_call *call)
{
    rg r = {.call = call};
    bb_rg_options *o = &r.options;
    bb_rg_parse(call, o);
    prepare_search(&r);
    if (!o->lists_files && (!o->patterns.count || !o->printer.search.max_count))
        return 1;
    r.output_is_file = !o->lists_files && stream_type(call, BB_STDOUT, &r.output) == BB_TYPE_FILE;
    o->printer.shows_name = o->names == BB_RG_UNSET ? o->paths.count > 1 || o->printer.per_match : o->names == BB_RG_ON;
    r.maps_files = would_map_files(&r);

    if (!o->paths.count)
        search_by_default(&r);
    for (size_t i = 0; i < o->paths.count; i++)
        search_path(&r, o->paths.items[i]);
    if (!o->lists_files && (o->json || o->stats))
        (o->json ? bb_rg_print_json_stats : bb_rg_print_stats)(call, &r.totals);
    return r.failed && !(o->quiet && r.succeeded) ? BB_RG_TROUBLE : !r.succeeded;
}

const bb_command bb_command_rg = {
    .name = "rg",
    .main = rg_main,
    .usage = "[OPTION]... PATTERN [PATH]...",
    .summary = "Search a tree for lines that match, passing over hidden, ignored and binary files.",
    .details = "Without a PATH it searches standard input if that is a pipe or a file, and otherwise the current\n"
               "directory. The status is 0 if a line is selected, 1 if none is, and 2 after an error.\n",
    .version = "(ripgrep) 13.0.0",
    .options = bb_rg_option_table,
    .failure_status = BB_RG_TROUBLE,
};
