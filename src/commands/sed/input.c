/* sed's input files: opening them in turn, looking ahead for the last line, and replacing them under -i. */
#include "commands/sed/editor.h"

void bb_sed_fail_on_file(bb_call *call, const char *action, bb_str path, const char *reason)
{
    bb_warn(call, "%s %.*s: %s", action, BB_FMT(path), reason);
    bb_exit(call, BB_SED_FAILED);
}

/* Opens the next operand as `following`, which stays NULL if it cannot be read. */
static void open_following(bb_sed_editor *editor)
{
    bb_call *call = editor->call;
    bb_sed_input *input = &editor->input;
    bb_str path = input->paths.items[input->next_path++];
    bool in_place = editor->options->backup.ptr;
    int error = 0;
    if (editor->options->follows_links && !bb_str_is(path, "-")) {
        bb_stat stat;
        if (!(error = bb_vfs_lstat(call->vfs, path, &stat)) && stat.type == BB_TYPE_SYMLINK)
            error = bb_vfs_realpath(call->vfs, path, BB_REAL_EXISTING, call->heap, &path);
        if (error)
            bb_sed_fail_on_file(call, "couldn't readlink", path, bb_error_text(error));
    }
    input->following_name = path;
    input->following = bb_open_input(call, in_place && bb_str_is(path, "-") ? BB_STR("./-") : path, &error);
    if (!input->following) {
        bb_warn(call, "can't read %.*s: %s", BB_FMT(path), bb_error_text(error));
        call->status = BB_SED_BAD_INPUT;
    }
}

static bool has_more(bb_reader *reader)
{
    return reader->window.len || bb_reader_extend(reader);
}

void bb_sed_check_reader(bb_sed_editor *editor, const bb_reader *reader, bb_str name)
{
    if (reader->error)
        bb_sed_fail_on_file(editor->call, "read error on", bb_str_is(name, "-") ? BB_STR("stdin") : name,
                            bb_error_text(reader->error));
}

static void close_reader(bb_sed_editor *editor, bb_reader *reader, bb_str name)
{
    bb_sed_check_reader(editor, reader, name);
    if (editor->options->unbuffered)
        bb_reader_put_back(reader);
    bb_reader_close(reader);
}

bool bb_sed_at_last_line(bb_sed_editor *editor)
{
    bb_sed_input *input = &editor->input;
    if (input->reader->window.len)
        return false;
    bb_sed_own(&editor->pattern);
    if (has_more(input->reader))
        return false;
    while (!editor->options->separate && !input->following && input->next_path < input->paths.count) {
        open_following(editor);
        if (input->following && !has_more(input->following)) {
            close_reader(editor, input->following, input->following_name);
            input->following = NULL;
        }
    }
    return !input->following;
}

/* Each * in the suffix stands for the name; with none, the suffix follows the name. */
static bb_str backup_name(bb_heap *heap, bb_str path, bb_str suffix)
{
    if (!bb_str_has(suffix, '*'))
        return bb_str_concat(heap, path, suffix);
    bb_buf name = bb_buf_new(heap);
    for (bb_str piece; bb_str_split(&suffix, '*', &piece) && name.len <= BB_PATH_MAX;) {
        bb_buf_add(&name, piece);
        if (suffix.ptr)
            bb_buf_add(&name, path);
    }
    return bb_buf_str(&name);
}

static void start_replacement(bb_sed_editor *editor)
{
    bb_sed_input *input = &editor->input;
    bb_stat stat;
    if (bb_file_stat(input->reader->file, &stat) || stat.type != BB_TYPE_FILE)
        bb_sed_fail_on_file(editor->call, "couldn't edit", input->name, "not a regular file");
    input->replacement = bb_replacement_new(editor->call);
    input->replacement->mode = stat.mode;
    bb_str suffix = editor->options->backup;
    if (suffix.len && !bb_str_is(suffix, "*"))
        input->replacement->backup = backup_name(editor->call->heap, input->name, suffix);
    editor->output = (bb_sed_output){.writer = input->replacement->out};
}

void bb_sed_close_file(bb_sed_editor *editor)
{
    bb_sed_input *input = &editor->input;
    if (!input->reader)
        return;
    close_reader(editor, input->reader, input->name);
    input->reader = NULL;
    if (!input->replacement)
        return;
    const char *action = input->replacement->backup.len ? "cannot rename" : "couldn't edit";
    int error = bb_replacement_commit(input->replacement, input->name);
    input->replacement = NULL;
    editor->output = (bb_sed_output){.writer = editor->call->out};
    if (error)
        bb_sed_fail_on_file(editor->call, action, input->name, bb_error_text(error));
}

bool bb_sed_next_file(bb_sed_editor *editor)
{
    bb_sed_input *input = &editor->input;
    bb_sed_close_file(editor);
    while (!input->following && input->next_path < input->paths.count)
        open_following(editor);
    input->reader = input->following;
    input->name = input->following_name;
    input->following = NULL;
    if (input->reader && editor->options->backup.ptr)
        start_replacement(editor);
    return input->reader;
}
