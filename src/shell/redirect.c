#include "shell/redirect.h"

#include "shell/expand.h"
#include "shell/place.h"

enum { FIRST_NAMED_DESCRIPTOR = 10 };

typedef struct bb_saved_fd {
    struct bb_saved_fd *earlier;
    int number;
    bb_file *file;
} saved_fd;

static void check_descriptor(bb_shell *shell, int number)
{
    if (number >= BB_STANDARD_FDS)
        bb_limit_check(shell->run, BB_LIMIT_FILE_DESCRIPTORS, (uint64_t)number + 1);
}

int bb_free_descriptor(bb_shell *shell, int start, int step)
{
    int number = start;
    while (bb_fds_get(&shell->fds, number)) {
        bb_spend(shell->run, 1 + shell->fds.others.count / 16);
        if (number + step < FIRST_NAMED_DESCRIPTOR)
            step = 1;
        number += step;
    }
    return number;
}

/* Takes over the reference to `file`. */
static void replace(bb_redirections *redirections, int number, bb_file *file, bool undoable)
{
    bb_shell *shell = redirections->shell;
    if (file)
        check_descriptor(shell, number);
    bb_fds_reserve(&shell->fds, shell->run, number);
    if (!undoable) {
        bb_file_release(bb_fds_swap(&shell->fds, number, file));
        return;
    }
    saved_fd *saved = bb_arena_alloc(&shell->work->arena, sizeof *saved);
    *saved = (saved_fd){redirections->saved, number, bb_fds_swap(&shell->fds, number, file)};
    redirections->saved = saved;
}

void bb_redirect_undo(void *argument)
{
    bb_redirections *redirections = argument;
    bb_shell *shell = redirections->shell;
    for (const saved_fd *saved = redirections->saved; saved; saved = saved->earlier)
        bb_file_release(shell->keeps_redirections ? saved->file : bb_fds_swap(&shell->fds, saved->number, saved->file));
    shell->keeps_redirections = false;
}

static bool refuse(bb_shell *shell, bb_str subject, const char *problem)
{
    bb_shell_warn(shell, "%.*s: %s", BB_FMT(subject), problem);
    return false;
}

static bool expand_target(bb_shell *shell, bb_word *word, bb_str *target)
{
    bb_fields fields = {0};
    bb_expand_fields(shell, word, &fields);
    if (fields.count != 1)
        return refuse(shell, word->source, "ambiguous redirect");
    *target = fields.items[0];
    return true;
}

static bb_file *open_path(bb_shell *shell, bb_str path, bb_redirect_op op)
{
    if (bb_str_has(path, '\0')) {
        bb_run_mark_bad_path(shell->run);
        bb_run_check(shell->run);
    }
    unsigned flags = op == BB_REDIRECT_READ         ? BB_OPEN_READ
                     : op == BB_REDIRECT_READ_WRITE ? BB_OPEN_READ | BB_OPEN_WRITE | BB_OPEN_CREATE
                     : op == BB_REDIRECT_APPEND || op == BB_REDIRECT_APPEND_BOTH ? BB_OPEN_EXTEND
                                                                                 : BB_OPEN_REPLACE;
    bb_stat stat;
    if (flags == BB_OPEN_REPLACE && op != BB_REDIRECT_CLOBBER && bb_shell_has(shell, BB_OPT_NOCLOBBER) &&
        bb_vfs_stat(&shell->vfs, path, &stat) == 0 && stat.type == BB_TYPE_FILE) {
        refuse(shell, path, "cannot overwrite existing file");
        return NULL;
    }
    bb_file *file;
    int error = bb_file_open(&shell->vfs, &shell->fds, path, flags, 0666, &file);
    if (error)
        refuse(shell, path, bb_error_text(error));
    return error ? NULL : file;
}

bb_file *bb_redirect_open(bb_shell *shell, bb_word *target, bb_redirect_op op)
{
    bb_str path;
    return expand_target(shell, target, &path) ? open_path(shell, path, op) : NULL;
}

/* Takes over the reference to `file`. {name}>file picks a free number, and outlasts the command. */
static bool install(bb_redirections *redirections, const bb_redirect *redirect, bb_file *file)
{
    bb_shell *shell = redirections->shell;
    if (!redirect->variable.len) {
        replace(redirections, redirect->descriptor, file, true);
        return true;
    }
    int number = bb_free_descriptor(shell, FIRST_NAMED_DESCRIPTOR, 1);
    replace(redirections, number, file, bb_shell_has(shell, BB_OPT_VARREDIR_CLOSE));
    bb_place place;
    if (bb_place_parse(shell, redirect->variable, &place) && bb_place_set_number(shell, &place, number))
        return true;
    replace(redirections, number, NULL, false);
    return refuse(shell, redirect->variable, "cannot assign fd to variable");
}

static bool install_for_both(bb_redirections *redirections, bb_file *file)
{
    if (!file)
        return false;
    replace(redirections, BB_STDOUT, file, true);
    replace(redirections, BB_STDERR, bb_file_retain(file), true);
    return true;
}

static bool parse_descriptor(bb_str text, int *number)
{
    uint64_t value;
    if (!text.len || bb_scan_uint(text, 10, &value, NULL) != text.len)
        return false;
    *number = (int)BB_MIN(value, (uint64_t)INT32_MAX);
    return true;
}

static bool close_descriptor(bb_redirections *redirections, const bb_redirect *redirect)
{
    bb_shell *shell = redirections->shell;
    int number = redirect->descriptor;
    bb_place place;
    if (redirect->variable.len &&
        !(bb_place_parse(shell, redirect->variable, &place) && parse_descriptor(bb_place_get(shell, &place), &number)))
        return refuse(shell, redirect->variable, "ambiguous redirect");
    if (number < FIRST_NAMED_DESCRIPTOR || bb_fds_get(&shell->fds, number))
        replace(redirections, number, NULL, true);
    return true;
}

static bool duplicate(bb_redirections *redirections, const bb_redirect *redirect)
{
    bb_shell *shell = redirections->shell;
    bb_str target;
    if (!expand_target(shell, redirect->target, &target))
        return false;
    if (bb_str_is(target, "-"))
        return close_descriptor(redirections, redirect);
    bool moves = bb_str_last(target) == '-';
    int number;
    if (!parse_descriptor(bb_str_drop_last(target, moves), &number)) {
        if (redirect->op == BB_REDIRECT_DUP_OUT && redirect->descriptor == BB_STDOUT && !redirect->variable.len &&
            target.len)
            return install_for_both(redirections, open_path(shell, target, BB_REDIRECT_BOTH));
        return refuse(shell, target.len ? target : redirect->target->source,
                      target.len ? "ambiguous redirect" : bb_error_text(EBADF));
    }
    if (number == redirect->descriptor && !redirect->variable.len)
        return true;
    bb_file *file = bb_fds_get(&shell->fds, number);
    if (!file)
        return refuse(shell, bb_str_drop_last(redirect->target->source, moves), bb_error_text(EBADF));
    /* Bash undoes a move only if it replaced an open descriptor. */
    bool was_open = bb_fds_get(&shell->fds, redirect->descriptor) && !redirect->variable.len;
    if (!install(redirections, redirect, bb_file_retain(file)))
        return false;
    if (moves)
        replace(redirections, number, NULL, was_open);
    return true;
}

static bool apply_one(bb_redirections *redirections, const bb_redirect *redirect)
{
    bb_shell *shell = redirections->shell;
    bb_file *file;
    bb_str text;
    switch (redirect->op) {
    case BB_REDIRECT_DUP_IN:
    case BB_REDIRECT_DUP_OUT:
        return duplicate(redirections, redirect);
    case BB_REDIRECT_BOTH:
    case BB_REDIRECT_APPEND_BOTH:
        return install_for_both(redirections, bb_redirect_open(shell, redirect->target, redirect->op));
    case BB_REDIRECT_HERE_DOC:
        text = bb_expand_string(shell, redirect->target);
        bb_limit_check(shell->run, BB_LIMIT_HERE_DOC_SIZE, text.len);
        return install(redirections, redirect, bb_file_from_copy(shell->run, text));
    case BB_REDIRECT_HERE_STRING:
        text = bb_work_join(shell->work, (bb_str[]){bb_expand_value(shell, redirect->target), BB_STR("")}, 2,
                            BB_STR("\n"));
        return install(redirections, redirect, bb_file_from_copy(shell->run, text));
    default:
        file = bb_redirect_open(shell, redirect->target, redirect->op);
        return file && install(redirections, redirect, file);
    }
}

bool bb_redirect_apply(bb_redirections *redirections, const bb_redirect *list)
{
    for (; list; list = list->next) {
        bb_tick(redirections->shell->run, 1);
        if (!apply_one(redirections, list))
            return false;
    }
    return true;
}
