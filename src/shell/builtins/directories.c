/* cd, and the directory stack. */
#include "fs/path.h"
#include "shell/builtins/builtin.h"
#include "shell/prompt.h"
#include "shell/subshell.h"

static int check_directory(bb_call *call, bb_str path)
{
    bb_stat stat;
    int error = bb_vfs_stat(call->vfs, path, &stat);
    return error ? error : stat.type == BB_TYPE_DIRECTORY ? bb_vfs_access(call->vfs, path, BB_MAY_EXECUTE) : ENOTDIR;
}

static bb_str normalized(bb_call *call, bb_str path)
{
    bb_str base = bb_text_str(call->shell->state.logical_directory);
    char *out = bb_arena_alloc(&call->shell->work->arena, base.len + path.len + 3);
    bool keeps_two_slashes = bb_str_starts(path, BB_STR("//")) && bb_str_at(path, 2) != '/';
    out[0] = '/';
    return (bb_str){out + !keeps_two_slashes, bb_path_normalize(out + 1, base, path) + keeps_two_slashes};
}

/* The path with ".." taken as text, provided that each directory that it steps out of exists; else a null pointer. */
static bb_str logical_path(bb_call *call, bb_str path)
{
    bb_str rest = path;
    for (bb_str name; path.len < BB_PATH_MAX && bb_str_split(&rest, '/', &name);) {
        if (bb_str_is(name, "..") && name.ptr > path.ptr &&
            check_directory(call, normalized(call, bb_str_between(path.ptr, name.ptr))))
            return (bb_str){0};
    }
    return path.len < BB_PATH_MAX ? normalized(call, path) : (bb_str){0};
}

static int enter(bb_call *call, bb_str path, bool is_physical)
{
    bb_shell *shell = call->shell;
    if (bb_str_has(path, '\0')) {
        bb_run_mark_bad_path(call->run);
        bb_run_check(call->run);
    }
    bb_str logical = is_physical ? (bb_str){0} : logical_path(call, path), physical;
    if (logical.ptr && check_directory(call, logical))
        logical = (bb_str){0};
    int error = logical.ptr ? 0 : check_directory(call, path);
    if (error ||
        (error = bb_vfs_realpath(call->vfs, logical.ptr ? logical : path, BB_REAL_EXISTING, call->heap, &physical)))
        return error;
    bb_str old = bb_get(shell, BB_SLOT_PWD);
    bb_shell_set_directory(shell, physical, logical.ptr ? logical : physical);
    call->status = !bb_set(shell, BB_SLOT_PWD, logical.ptr ? logical : physical);
    call->status |= !bb_set(shell, BB_SLOT_OLDPWD, old.ptr ? old : BB_STR(""));
    return 0;
}

static void print_directory(bb_call *call)
{
    bb_write_record(call->out, bb_text_str(call->shell->state.logical_directory), '\n');
}

static bool enter_by_cdpath(bb_call *call, bb_str path, bool is_physical)
{
    bb_str first = bb_str_take(path, bb_str_find(path, '/'));
    bb_str list = first.len && !bb_str_is(first, ".") && !bb_str_is(first, "..") ? bb_get_named(call->shell, "CDPATH")
                                                                                 : (bb_str){0};
    for (bb_str directory; bb_str_split(&list, ':', &directory);) {
        bb_str candidate =
            directory.len ? bb_work_join(call->shell->work, (bb_str[]){directory, path}, 2, BB_STR("/")) : path;
        if (enter(call, candidate, is_physical) == 0) {
            if (directory.len)
                print_directory(call);
            return true;
        }
    }
    return false;
}

/* Ends the builtin if it fails. */
static void change_directory(bb_call *call, bb_str path, bool is_physical)
{
    bb_shell *shell = call->shell;
    if (enter_by_cdpath(call, path, is_physical))
        return;
    int error = enter(call, path.len ? path : BB_STR("."), is_physical);
    bb_str named =
        error && bb_shell_has(shell, BB_OPT_CDABLE_VARS) ? bb_get(shell, bb_slot_find(shell, path)) : (bb_str){0};
    if (named.len && enter(call, named, is_physical) == 0)
        print_directory(call);
    else if (error)
        bb_fail(call, "%.*s: %s", BB_FMT(path), bb_error_text(error));
}

typedef struct {
    bool is_physical;
} cd_options;

static const bb_option cd_table[] = {
    {'L', NULL, NULL, "take .. before following links", BB_CLEAR(cd_options, is_physical)},
    {'P', NULL, NULL, "follow links first", BB_FLAG(cd_options, is_physical)},
    {'e', NULL, NULL, "with -P, fail if the new directory's name is unknown", BB_KEY(0)},
    {0},
};

static int cd_main(bb_call *call)
{
    cd_options options = {bb_shell_has(call->shell, BB_OPT_PHYSICAL)};
    bb_strs operands = bb_call_parse(call, &options);
    if (operands.count > 1)
        bb_fail(call, "too many arguments");
    bool goes_back = operands.count && bb_str_is(operands.items[0], "-");
    bb_str path = operands.count && !goes_back ? operands.items[0]
                                               : bb_get(call->shell, goes_back ? BB_SLOT_OLDPWD : BB_SLOT_HOME);
    if (!path.ptr)
        bb_fail(call, "%s not set", goes_back ? "OLDPWD" : "HOME");
    change_directory(call, path, options.is_physical);
    if (goes_back)
        bb_write_record(call->out, path, '\n');
    return call->status;
}

/* The stack as dirs shows it: the current directory first. */
static bb_fields load_stack(bb_shell *shell)
{
    bb_fields stack = {0};
    bb_fields_add(shell->work, &stack, bb_work_keep(shell->work, shell->state.logical_directory));
    for (int64_t i = bb_array_last(shell->state.directory_stack); i >= 0; i--)
        bb_fields_add(shell->work, &stack, bb_work_keep(shell->work, bb_array_get(shell->state.directory_stack, i)));
    bb_spend(shell->run, stack.count);
    return stack;
}

static void store_stack(bb_shell *shell, const bb_str *below_top, size_t count)
{
    bb_array_release(shell->heap, shell->state.directory_stack);
    shell->state.directory_stack = NULL;
    while (count--)
        bb_array_push(shell->heap, &shell->state.directory_stack, below_top[count]);
}

typedef struct {
    uint32_t letters; /* a letter_bit for each option that was given */
    bb_str position;  /* +N or -N */
    bb_str directory;
} stack_request;

static uint32_t letter_bit(char letter)
{
    return 1U << (letter - 'a');
}

static stack_request parse_stack_request(bb_call *call, bb_str known_letters, bool takes_directory)
{
    stack_request request = {0};
    bool are_options = true;
    for (size_t i = 0; i < call->arg_count; i++) {
        bb_str word = call->args[i];
        uint64_t number;
        bool is_signed = are_options && word.len > 1 && bb_str_has(BB_STR("+-"), word.ptr[0]);
        if (is_signed && bb_str_is(word, "--"))
            are_options = false;
        else if (is_signed && word.len == 2 && word.ptr[0] == '-' && bb_str_has(known_letters, word.ptr[1]))
            request.letters |= letter_bit(word.ptr[1]);
        else if (is_signed && bb_parse_uint(bb_str_drop(word, 1), &number))
            request.position = word;
        else if (is_signed)
            bb_fail_usage(call, "%.*s: invalid number", BB_FMT(word));
        else if (!takes_directory)
            bb_fail_usage(call, "%.*s: invalid %s", BB_FMT(word), known_letters.len > 1 ? "option" : "argument");
        else if (request.directory.ptr)
            bb_fail(call, "too many arguments");
        else
            request.directory = word;
    }
    return request;
}

static size_t stack_index(bb_call *call, bb_str position, size_t count)
{
    uint64_t number;
    bb_parse_uint(bb_str_drop(position, 1), &number);
    if (number >= count && count == 1)
        bb_fail(call, "directory stack empty");
    if (number >= count)
        bb_fail(call, "%.*s: directory stack index out of range", BB_FMT(position));
    return position.ptr[0] == '+' ? number : count - 1 - number;
}

static int show_stack(bb_call *call, stack_request request)
{
    bb_fields stack = load_stack(call->shell);
    bool numbers = request.letters & letter_bit('v'), by_line = numbers || request.letters & letter_bit('p');
    size_t first = request.position.ptr ? stack_index(call, request.position, stack.count) : 0;
    size_t end = request.position.ptr ? first + 1 : stack.count;
    for (size_t i = first; i < end; i++) {
        if (numbers)
            bb_write_format(call->out, "%2zu  ", i);
        bb_write_record(call->out,
                        request.letters & letter_bit('l') ? stack.items[i]
                                                          : bb_abbreviate_home(call->shell, stack.items[i]),
                        by_line || i + 1 == end ? '\n' : ' ');
    }
    return call->status;
}

static int dirs_main(bb_call *call)
{
    stack_request request = parse_stack_request(call, BB_STR("clpv"), false);
    if (!(request.letters & letter_bit('c')))
        return show_stack(call, request);
    store_stack(call->shell, NULL, 0);
    return 0;
}

static int pushd_main(bb_call *call)
{
    bb_shell *shell = call->shell;
    stack_request request = parse_stack_request(call, BB_STR("n"), true);
    bb_fields old = load_stack(shell), stack = {0};
    bool stays = request.letters != 0;
    size_t turn = request.position.ptr ? stack_index(call, request.position, old.count) : 0;
    if (request.directory.ptr)
        bb_fields_add(shell->work, &stack,
                      bb_str_is(request.directory, "-") ? bb_get(shell, BB_SLOT_OLDPWD) : request.directory);
    else if (!request.position.ptr && old.count == 1)
        bb_fail(call, "no other directory");
    for (size_t i = 0; i < old.count; i++)
        bb_fields_add(shell->work, &stack, old.items[(i + turn) % old.count]);
    if (request.directory.ptr ? stays : !request.position.ptr && !stays) {
        bb_str top = stack.items[0];
        stack.items[0] = stack.items[1];
        stack.items[1] = top;
    }
    if (!stays)
        change_directory(call, stack.items[0], bb_shell_has(shell, BB_OPT_PHYSICAL));
    store_stack(shell, stack.items + 1, stack.count - 1);
    return stays && !request.directory.ptr ? 0 : show_stack(call, (stack_request){0});
}

static int popd_main(bb_call *call)
{
    bb_shell *shell = call->shell;
    stack_request request = parse_stack_request(call, BB_STR("n"), false);
    bb_fields stack = load_stack(shell);
    if (stack.count == 1)
        bb_fail(call, "directory stack empty");
    size_t index = request.position.ptr ? stack_index(call, request.position, stack.count) : 0;
    if (!index && !request.letters)
        change_directory(call, stack.items[1], bb_shell_has(shell, BB_OPT_PHYSICAL));
    memmove(stack.items + index, stack.items + index + 1, (stack.count - index - 1) * sizeof *stack.items);
    store_stack(shell, stack.items + 1, stack.count - 2);
    return show_stack(call, (stack_request){0});
}

BB_DEFINE_BUILTIN(cd, "cd", cd_main, cd_table, "[-L|[-P [-e]] [-@]] [dir]", "Change the working directory.");
BB_DEFINE_BUILTIN(dirs, "dirs", dirs_main, NULL, "[-clpv] [+N] [-N]", "Show or clear the directory stack.");
BB_DEFINE_BUILTIN(pushd, "pushd", pushd_main, NULL, "[-n] [+N | -N | dir]",
                  "Change directory and stack the old one, or turn the stack.");
BB_DEFINE_BUILTIN(popd, "popd", popd_main, NULL, "[-n] [+N | -N]",
                  "Take a directory off the stack, and go to the new top.");
