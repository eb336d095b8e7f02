/* patch: applies each patch of its input, hunk by hunk. A file changes only once all its hunks have been read.
 * There is no --merge. */
#include "commands/compare/patch.h"

#include "commands/compare/diff.h"
#include "commands/dates.h"
#include "commands/text/text.h"
#include "fs/mode.h"

/* The work on one patch. */
typedef struct {
    bb_patcher *patcher;
    const bb_patch_settings *settings;
    bb_patch_job job;
    bb_patch_target target;
    bb_replacement *result, *rejects; /* NULL until they are needed */
    bb_str reject_path;
    size_t hunks, failures;
    bool mismatched; /* a hunk needed an offset or fuzz, or failed */
} work;

BB_PRINTF(3) static void say(const work *w, bb_patch_verbosity least, const char *format, ...)
{
    bb_patch_verbosity level = w->settings->verbosity;
    if (least != BB_PATCH_SILENT && level != BB_PATCH_VERBOSE && level != least)
        return;
    bb_buf text = bb_buf_new(w->patcher->call->heap);
    BB_WITH_ARGUMENTS(format, bb_buf_vprintf(&text, format, arguments));
    bb_write(w->patcher->messages, bb_buf_str(&text));
    bb_buf_free(&text);
}

static const char *quoted(const work *w, bb_str name)
{
    return bb_patch_quote(w->patcher, name);
}

static void show_leading_text(const work *w)
{
    bb_writer *out = w->patcher->messages;
    bb_write_text(out, "The text leading up to this was:\n--------------------------\n");
    for (bb_str text = w->job.header.leading_text; text.len; bb_tick(out->run, 1)) {
        bb_write_byte(out, '|');
        bb_write_record(out, bb_take_line(&text, '\n'), '\n');
    }
    bb_write_text(out, "--------------------------\n");
}

static void introduce(work *w, const bb_patch_input *input, bool is_first)
{
    static const char *const kinds[] = {NULL,           "a unified diff",   "a new-style context diff", "a normal diff",
                                        "an ed script", "a git binary diff"};
    const bb_patch_header *header = &w->job.header;
    bool is_lost = !w->job.source.ptr;
    say(w, BB_PATCH_VERBOSE, "  %sooks like %s to me...\n", is_first ? "L" : "The next patch l", kinds[header->format]);
    if (input->indent)
        say(w, BB_PATCH_USUAL, "(Patch is indented %zu space%s.)\n", input->indent, input->indent == 1 ? "" : "s");
    if (input->has_returns)
        say(w, BB_PATCH_USUAL, "(Stripping trailing CRs from patch; use --binary to disable.)\n");
    if (is_lost)
        say(w, BB_PATCH_USUAL, "can't find file to patch at input line %zu\n", header->first_line);
    if (is_lost && header->format != BB_PATCH_NORMAL && header->format != BB_PATCH_ED)
        say(w, BB_PATCH_USUAL, "Perhaps you %s -p or --strip option?\n",
            input->strip == SIZE_MAX ? "should have used the" : "used the wrong");
    if (header->leading_text.len && (is_lost || w->settings->verbosity == BB_PATCH_VERBOSE))
        show_leading_text(w);
    if (!is_lost)
        return;
    w->job.skipped = true;
    if (w->settings->force || w->settings->batch) {
        say(w, BB_PATCH_SILENT, "No file to patch.  Skipping patch.\n");
    } else {
        say(w, BB_PATCH_SILENT, "File to patch: \nSkip this patch? [y] \n");
        say(w, BB_PATCH_USUAL, "Skipping patch.\n");
    }
}

static bool may_be_patched(const work *w)
{
    const bb_patch_job *job = &w->job;
    bool is_link = bb_patch_is_link(job);
    if (job->exists && job->stat.type != (is_link ? BB_TYPE_SYMLINK : BB_TYPE_FILE)) {
        say(w, BB_PATCH_SILENT, "File %s is not a %s -- refusing to patch\n", quoted(w, job->source),
            is_link ? "symbolic link" : "regular file");
        return false;
    }
    if (job->exists && !is_link && w->settings->read_only != BB_READ_ONLY_IGNORED &&
        bb_vfs_access(w->patcher->call->vfs, job->source, BB_MAY_WRITE)) {
        bool fails = w->settings->read_only == BB_READ_ONLY_FAILS;
        say(w, BB_PATCH_SILENT, "File %s is read-only; %s\n", quoted(w, job->source),
            fails ? "refusing to patch" : "trying to patch anyway");
        if (fails)
            return false;
    }
    if (job->header.format == BB_PATCH_GIT_BINARY)
        say(w, BB_PATCH_SILENT, "File %s: git binary diffs are not supported.\n", quoted(w, job->destination));
    return job->header.format != BB_PATCH_GIT_BINARY;
}

static bool has_word(bb_run *run, bb_str text, bb_str word)
{
    for (size_t from = 0, at; (at = bb_scan_find(bb_str_drop(text, from), word)) != BB_NOT_FOUND; from += at + 1) {
        size_t start = from + at, end = start + word.len;
        if ((!start || bb_is_space(text.ptr[start - 1])) && (end == text.len || bb_is_space(text.ptr[end])))
            return true;
        bb_tick_bytes(run, at + word.len);
    }
    return false;
}

static void check_prerequisite(const work *w, bb_str contents)
{
    bb_call *call = w->patcher->call;
    const char *version = quoted(w, w->job.header.prerequisite);
    if (has_word(call->run, contents, w->job.header.prerequisite)) {
        say(w, BB_PATCH_VERBOSE, "Good.  This file appears to be the %s version.\n", version);
    } else if (w->settings->force) {
        say(w, BB_PATCH_USUAL, "Warning: this file doesn't appear to be the %s version -- patching anyway.\n", version);
    } else if (w->settings->batch) {
        bb_patch_fail(call, "This file doesn't appear to be the %s version -- aborting.", version);
    } else {
        say(w, BB_PATCH_SILENT, "This file doesn't appear to be the %s version -- patch anyway? [n] \n", version);
        bb_patch_fail(call, "aborted");
    }
}

static void announce(const work *w)
{
    const bb_patch_job *job = &w->job;
    const bb_patch_header *header = &job->header;
    bb_str shown = w->settings->output.ptr ? w->settings->output : job->destination;
    say(w, BB_PATCH_USUAL, "%s %s %s", w->settings->dry_run ? "checking" : "patching",
        bb_patch_is_link(job) ? "symbolic link" : "file", quoted(w, shown));
    if (!bb_str_eq(shown, job->source))
        say(w, BB_PATCH_USUAL, " (%s from %.*s)",
            header->is_copy     ? "copied"
            : header->is_rename ? "renamed"
                                : "read",
            BB_FMT(job->source));
    else if (header->is_rename)
        say(w, BB_PATCH_USUAL, " (already renamed from %.*s)",
            BB_FMT(header->files[bb_str_eq(shown, header->files[BB_BEFORE].name)].name));
    say(w, BB_PATCH_USUAL, "\n");
    say(w, BB_PATCH_VERBOSE, "Using Plan A...\n");
}

static void swap_sides(bb_hunk *hunk)
{
    bb_hunk_side before = hunk->sides[BB_BEFORE];
    hunk->sides[BB_BEFORE] = hunk->sides[BB_AFTER];
    hunk->sides[BB_AFTER] = before;
}

/* If the first hunk fits only the other way round, the patch may be too. Returns its place if it is then reversed. */
static int64_t try_reversed(work *w, bb_hunk *hunk, int64_t fuzz)
{
    bool was_reversed = w->job.reversed;
    swap_sides(hunk);
    int64_t line = bb_patch_locate(&w->target, hunk, fuzz);
    if (line)
        bb_patch_doubt_direction(w->patcher, &w->job,
                                 was_reversed ? "Unreversed patch detected!"
                                              : "Reversed (or previously applied) patch detected!");
    if (w->job.reversed != was_reversed)
        return line;
    swap_sides(hunk);
    return 0;
}

static int64_t place_hunk(work *w, bb_hunk *hunk, int64_t *fuzz)
{
    int64_t most = BB_MIN(w->settings->fuzz, BB_MAX(hunk->leading, hunk->trailing));
    bool may_reverse = w->hunks == 1 && !w->settings->force && w->job.reversed == w->settings->reverse;
    for (*fuzz = 0; !w->job.skipped && *fuzz <= most; ++*fuzz) {
        int64_t line = bb_patch_locate(&w->target, hunk, *fuzz);
        w->mismatched |= !line || w->target.offset;
        if (line || (may_reverse && (line = try_reversed(w, hunk, *fuzz))))
            return line;
    }
    return 0;
}

static void write_reject_header(const work *w, bb_patch_format format)
{
    bb_writer *out = w->rejects->out;
    if (w->job.header.index_name.ptr)
        bb_write_format(out, "Index: %.*s\n", BB_FMT(w->job.header.index_name));
    for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
        const bb_patch_file *file = bb_patch_side(&w->job, side);
        const char *marks[] = {"***", "---", "+++"};
        bb_write_format(out, "%s %.*s%.*s\n", marks[side + (format == BB_PATCH_UNIFIED)],
                        BB_FMT(file->name.ptr ? file->name : BB_STR("/dev/null")), BB_FMT(file->time_text));
    }
}

static void reject(work *w, bb_hunk *hunk)
{
    const bb_patch_settings *settings = w->settings;
    bb_patch_format read_as = w->job.header.format,
                    format = settings->reject_format ? settings->reject_format : read_as;
    if (!w->failures++ && w->job.destination.ptr && !settings->dry_run && !bb_str_is(settings->rejects, "-")) {
        bb_str stem = settings->output.ptr ? settings->output : w->job.destination;
        w->reject_path =
            settings->rejects.ptr ? settings->rejects : bb_str_concat(w->patcher->call->heap, stem, BB_STR(".rej"));
        w->rejects = bb_patch_open_rejects(w->patcher, w->reject_path);
        write_reject_header(w, format);
    }
    if (w->rejects)
        bb_patch_write_reject(w->rejects->out, hunk, w->target.growth, read_as, format);
}

static bool apply_at(work *w, const bb_hunk *hunk, int64_t line)
{
    bool would_create = line == 1 && bb_patch_side(&w->job, BB_BEFORE)->claim == BB_CLAIM_ABSENT;
    if (!line || (would_create && w->target.count))
        return false;
    if (bb_patch_apply(&w->target, hunk, line))
        return true;
    say(w, BB_PATCH_SILENT, "misordered hunks! output would be garbled\n");
    return false;
}

static void handle_hunk(work *w, bb_hunk *hunk)
{
    w->hunks++;
    if (w->job.reversed)
        swap_sides(hunk);
    int64_t fuzz, line = place_hunk(w, hunk, &fuzz);
    long long shown = (line ? line : hunk->sides[BB_BEFORE].start) + w->target.growth, offset = w->target.offset;
    if (apply_at(w, hunk, line)) {
        bb_patch_verbosity level = fuzz || offset ? BB_PATCH_USUAL : BB_PATCH_VERBOSE;
        say(w, level, "Hunk #%zu succeeded at %lld", w->hunks, shown);
        if (fuzz)
            say(w, level, " with fuzz %lld", (long long)fuzz);
        if (offset)
            say(w, level, " (offset %lld line%s)", offset, offset == 1 ? "" : "s");
        say(w, level, ".\n");
        return;
    }
    reject(w, hunk);
    if (w->job.skipped)
        say(w, BB_PATCH_VERBOSE, "Hunk #%zu ignored at %lld.\n", w->hunks, shown);
    else
        say(w, BB_PATCH_USUAL, "Hunk #%zu FAILED at %lld%s.\n", w->hunks, shown,
            bb_patch_line_endings_differ(&w->target, hunk, shown) ? " (different line endings)" : "");
}

static bool time_of(const work *w, int side, bb_time *time)
{
    bb_call *call = w->patcher->call;
    bb_zone zone = w->settings->set_utc ? bb_zone_from(call->heap, (bb_str){0}) : bb_zone_of_call(call);
    bb_str text = bb_patch_side(&w->job, side)->time_text;
    return text.len && bb_parse_date(&zone, text, bb_vfs_now(call->vfs), time);
}

/* The time that the patch gives the file, if all is as the patch expects. */
static bool choose_time(const work *w, bb_time *time)
{
    if (!(w->settings->set_utc || w->settings->set_time) || !time_of(w, BB_AFTER, time))
        return false;
    bb_time old;
    bool is_other = w->job.exists && bb_patch_side(&w->job, BB_BEFORE)->claim != BB_CLAIM_ABSENT &&
                    time_of(w, BB_BEFORE, &old) && bb_time_compare(old, w->job.stat.modified);
    if (w->settings->force || (!is_other && !w->mismatched))
        return true;
    say(w, BB_PATCH_SILENT, "Not setting time of file %s (%s mismatch)\n", quoted(w, w->job.destination),
        is_other ? "time" : "contents");
    return false;
}

static void store_result(work *w, bool backs_up)
{
    const bb_patch_job *job = &w->job;
    uint32_t mode = bb_patch_side(job, BB_AFTER)->mode;
    bool sets_mode = mode && mode != bb_patch_side(job, BB_BEFORE)->mode,
         moves = !bb_str_eq(job->source, job->destination);
    if (w->failures == w->hunks && job->header.format != BB_PATCH_ED && !sets_mode && !moves) {
        if (backs_up)
            bb_patch_back_up(w->patcher, job);
        return;
    }
    bb_replacement *result = w->result;
    bb_time time;
    if (!bb_patch_is_link(job) && (sets_mode || job->exists))
        result->mode = sets_mode ? mode & BB_MODE_PERMISSIONS : job->stat.mode;
    result->modified = choose_time(w, &time) ? &time : NULL;
    w->result = NULL;
    bb_patch_store(w->patcher, job, result, backs_up);
    if (moves && job->header.is_rename)
        bb_patch_remove_renamed(w->patcher, job->source, backs_up);
}

static void finish_file(work *w)
{
    const bb_patch_settings *settings = w->settings;
    w->mismatched |= w->failures > 0;
    bool backs_up = settings->back_up || (w->mismatched && settings->back_up_mismatch);
    bool is_to_go =
        bb_patch_side(&w->job, BB_AFTER)->claim == BB_CLAIM_ABSENT && (!settings->posix || settings->remove_empty);
    if (!w->target.has_output && (is_to_go || settings->remove_empty || bb_patch_is_link(&w->job))) {
        if (!settings->dry_run)
            bb_patch_remove(w->patcher, w->job.destination, backs_up);
        return;
    }
    if (is_to_go) {
        w->mismatched = true;
        w->patcher->call->status = 1;
        say(w, BB_PATCH_USUAL, "Not deleting file %s as content differs from patch\n", quoted(w, w->job.destination));
    }
    if (!settings->dry_run)
        store_result(w, backs_up);
}

static void report_failures(work *w)
{
    say(w, BB_PATCH_SILENT, "%zu out of %zu hunk%s %s", w->failures, w->hunks, w->hunks == 1 ? "" : "s",
        w->job.skipped ? "ignored" : "FAILED");
    if (w->rejects)
        say(w, BB_PATCH_SILENT, " -- saving rejects to file %s", quoted(w, w->reject_path));
    say(w, BB_PATCH_SILENT, "\n");
    if (w->rejects)
        bb_patch_save_rejects(w->patcher, w->rejects, w->reject_path);
}

static void run_patch(work *w, bb_patch_input *input, bb_hunk *hunk)
{
    bb_patcher *patcher = w->patcher;
    bb_patch_job *job = &w->job;
    bb_reader *source = NULL;
    job->skipped = job->skipped || !may_be_patched(w);
    bb_str contents = job->skipped ? BB_STR("") : bb_patch_read_source(patcher, job, &source);
    w->result = bb_replacement_new(patcher->call);
    w->target = (bb_patch_target){patcher->call->heap, patcher->output ? patcher->output : w->result->out,
                                  w->settings->ignore_blanks, .guard = w->settings->guard};
    bb_patch_target_open(&w->target, contents);
    if (job->header.format == BB_PATCH_ED) {
        bb_patch_run_ed(job->skipped ? NULL : &w->target, input);
    } else if (job->header.format == BB_PATCH_GIT_BINARY) {
        bb_str marker;
        bb_patch_read_line(input, &marker);
    } else {
        if (!job->skipped && job->header.prerequisite.len)
            check_prerequisite(w, contents);
        if (!job->skipped)
            announce(w);
        while (bb_patch_next_hunk(input, job->header.format, hunk))
            handle_hunk(w, hunk);
    }
    if (job->skipped)
        w->target.done = w->target.count;
    bb_patch_target_close(&w->target);
    if (source)
        bb_reader_close(source);
    if (!job->skipped && !w->settings->output.ptr)
        finish_file(w);
    if (w->result)
        bb_replacement_discard(w->result);
    if (w->failures)
        report_failures(w);
    if (w->failures || job->skipped)
        patcher->call->status = 1;
}

static void run_patches(bb_patcher *patcher, bb_str text)
{
    const bb_patch_settings *settings = &patcher->settings;
    bb_patch_input input = {patcher->call,      patcher->messages, {text, 0},
                            settings->expected, settings->strip,   .keeps_returns = settings->binary};
    patcher->has_moves = bb_scan_find(text, BB_STR("rename from ")) != BB_NOT_FOUND ||
                         bb_scan_find(text, BB_STR("copy from ")) != BB_NOT_FOUND;
    bb_hunk hunk = {0};
    work w = {patcher, .settings = settings};
    for (bool is_first = true; is_first || input.at.rest.len; is_first = false) {
        w = (work){patcher, settings, .job.reversed = settings->reverse};
        say(&w, BB_PATCH_VERBOSE, "Hmm...");
        size_t unread = input.at.rest.len;
        w.job.header = bb_patch_next(&input, !settings->original.ptr && !settings->posix);
        if (!text.len && settings->original.ptr && settings->output.ptr)
            w.job.header.format = BB_PATCH_UNIFIED;
        if (w.job.header.format == BB_PATCH_NONE) {
            say(&w, BB_PATCH_VERBOSE, "  %s.\n",
                is_first ? "I can't seem to find a patch in there anywhere" : "Ignoring the trailing garbage");
            if (is_first && !text.len)
                return;
            if (is_first)
                bb_patch_fail(patcher->call, "Only garbage was found in the patch input.");
            break;
        }
        bb_patch_choose_files(patcher, &w.job);
        if (w.job.skipped)
            w.job.destination = (bb_str){0};
        else
            introduce(&w, &input, is_first);
        run_patch(&w, &input, &hunk);
        if (unread && input.at.rest.len == unread)
            bb_patch_fail(patcher->call, "malformed patch at line %zu", w.job.header.first_line);
    }
    say(&w, BB_PATCH_VERBOSE, "done\n");
}

/* Only this command sees the new directory. */
typedef struct {
    bb_finalizer finalizer;
    bb_call *call;
    const bb_vfs *outer;
    bb_vfs inner;
} directory_change;

static void change_back(bb_finalizer *finalizer)
{
    directory_change *change = BB_CONTAINER(finalizer, directory_change, finalizer);
    change->call->vfs = change->outer;
}

static void change_directory(const bb_patcher *patcher, bb_str path)
{
    bb_call *call = patcher->call;
    directory_change *change = BB_NEW(call->heap, directory_change);
    *change = (directory_change){.call = call, .outer = call->vfs, .inner = *call->vfs};
    int error = bb_vfs_realpath(call->vfs, bb_str_concat(call->heap, path, BB_STR("/.")), BB_REAL_EXISTING, call->heap,
                                &change->inner.cwd);
    if (error || !path.len)
        bb_patch_fail(call, "Can't change to directory %s : %s", bb_patch_quote(patcher, path),
                      bb_error_text(error ? error : ENOENT));
    bb_finalizer_add(call->heap, &change->finalizer, change_back);
    call->vfs = &change->inner;
}

static void open_output(bb_patcher *patcher, bb_str path)
{
    bb_call *call = patcher->call;
    int error = 0;
    if (bb_str_is(path, "-")) {
        patcher->output = call->out;
        patcher->messages = bb_output_to(call, bb_fds_get(call->fds, BB_STDERR));
    } else if (!patcher->settings.dry_run) {
        patcher->output = bb_open_output(call, path, BB_OPEN_REPLACE, &error);
    }
    if (error)
        bb_patch_fail(call, "Can't create file %s : %s", bb_patch_quote(patcher, path), bb_error_text(error));
}

static int patch_main(bb_call *call)
{
    bb_patcher patcher = {call, bb_patch_parse(call), .messages = call->out};
    const bb_patch_settings *settings = &patcher.settings;
    if (settings->directory.ptr)
        change_directory(&patcher, settings->directory);
    int error;
    bb_reader *input = bb_open_input(call, settings->input, &error);
    if (!input)
        bb_patch_fail(call, "Can't open patch file %s : %s", bb_patch_quote(&patcher, settings->input),
                      bb_error_text(error));
    bb_str text = bb_read_all(input);
    if (input->error)
        bb_patch_fail(call, "read error : %s", bb_error_text(input->error));
    if (settings->output.ptr)
        open_output(&patcher, settings->output);
    run_patches(&patcher, text);
    bb_writer_flush(patcher.messages);
    if (patcher.output)
        bb_writer_flush(patcher.output);
    return call->status;
}

const bb_command bb_command_patch = {
    .name = "patch",
    .main = patch_main,
    .usage = "[OPTION]... [ORIGINAL [PATCH]]",
    .summary = "Apply the changes that a diff describes.",
    .details = "The status is 0 when all hunks apply, 1 when some do not, and 2 after an error.\n",
    .version = "2.7.6",
    .options = bb_patch_options,
    .option_rules = BB_OPTIONS_NAMED_HINT,
    .failure_status = BB_DIFF_TROUBLE,
};
