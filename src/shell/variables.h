/* Variables by slot. A name gets its slot once, and the tree remembers it.
 * A pointer to a variable holds only until the next expansion or change of a variable. */
#ifndef BB_VARIABLES_H
#define BB_VARIABLES_H

#include "shell/shell.h"

/* The names that have the same slot in every run. */
// clang-format off
#define BB_FIXED_VARIABLES(X) \
    X(HOME) X(USER) X(PATH) X(IFS) X(PWD) X(OLDPWD) X(SHLVL) X(LC_ALL) X(LC_CTYPE) X(LANG) X(OPTIND) X(OPTARG) \
    X(OPTERR) X(REPLY) X(TMOUT) X(PS4) X(GLOBIGNORE) X(FUNCNEST) X(BASH_XTRACEFD) X(BASH_REMATCH) X(BASH_ALIASES) \
    X(BASH_CMDS) X(BASH) X(BASH_VERSION) X(HOSTNAME) X(HOSTTYPE) X(MACHTYPE) X(OSTYPE) X(SHELL) X(TERM) \
    X(POSIXLY_CORRECT) X(UID) X(EUID) X(PPID) X(_) X(RANDOM) X(SRANDOM) X(SECONDS) X(EPOCHSECONDS) X(EPOCHREALTIME) \
    X(LINENO) X(BASHPID) X(BASH_SUBSHELL) X(BASH_COMMAND) X(BASH_ARGV0) X(SHELLOPTS) X(BASHOPTS) X(PIPESTATUS) \
    X(FUNCNAME) X(BASH_SOURCE) X(BASH_LINENO) X(BASH_VERSINFO) X(DIRSTACK) X(GROUPS) X(BASH_ARGC) X(BASH_ARGV)
// clang-format on

#define BB_SLOT_CONSTANT(name) BB_SLOT_##name,
enum { BB_NO_SLOT, BB_FIXED_VARIABLES(BB_SLOT_CONSTANT) BB_FIXED_SLOTS };
#undef BB_SLOT_CONSTANT

enum {
    BB_VAR_INDEXED = 1 << 0,
    BB_VAR_KEYED = 1 << 1,
    BB_VAR_INTEGER = 1 << 2,
    BB_VAR_NAMEREF = 1 << 3,
    BB_VAR_READONLY = 1 << 4,
    BB_VAR_TRACED = 1 << 5,
    BB_VAR_EXPORTED = 1 << 6,
    BB_VAR_CAPITAL = 1 << 7,
    BB_VAR_LOWER = 1 << 8,
    BB_VAR_UPPER = 1 << 9,
    BB_VAR_TEMPORARY = 1 << 10, /* from an assignment before a command */
    BB_VAR_LASTING = 1 << 11,   /* a temporary whose value outlives the command */
    BB_VAR_COMPUTED = 1 << 12,  /* see shell/special.h */
    /* A scalar that is set has one or both of these. */
    BB_VAR_HAS_TEXT = 1 << 13,
    BB_VAR_HAS_NUMBER = 1 << 14, /* its text is `number` in plain decimal */
    BB_VAR_UNTOUCHED = 1 << 15,  /* any assignment clears it; getopts marks OPTIND so */

    BB_VAR_ARRAY = BB_VAR_INDEXED | BB_VAR_KEYED,
    BB_VAR_CASE = BB_VAR_CAPITAL | BB_VAR_LOWER | BB_VAR_UPPER,
    BB_VAR_VALUE = BB_VAR_HAS_TEXT | BB_VAR_HAS_NUMBER | BB_VAR_UNTOUCHED,
    BB_VAR_ATTRIBUTES = BB_VAR_TEMPORARY - 1,
    /* Without these, reading or writing a variable is nothing more than that. */
    BB_VAR_SLOW_READ = BB_VAR_ARRAY | BB_VAR_NAMEREF | BB_VAR_COMPUTED,
    BB_VAR_SLOW_WRITE = BB_VAR_SLOW_READ | BB_VAR_READONLY | BB_VAR_CASE,
};

/* The letters of the attributes, by bit. */
#define BB_ATTRIBUTE_LETTERS "aAinrtxclu"

typedef struct bb_variable {
    uint32_t references; /* 0 for a static one */
    uint32_t flags;
    bb_text *text; /* kept for reuse when it is not the value */
    int64_t number;
    bb_array *array; /* NULL while an array is declared and not yet assigned */
    uint64_t scope;  /* 0 for a global */
    uint64_t order;  /* when it was first assigned; 0 for what the shell provides */
    struct bb_variable *hidden;
} bb_variable;

typedef struct bb_variables {
    size_t references;
    size_t count;
    bb_variable *slots[];
} bb_variables;

bb_variables *bb_variables_new(bb_heap *heap);
void bb_variables_release(bb_heap *heap, bb_variables *variables);

/* BB_NO_SLOT when the name has none yet. */
uint32_t bb_slot_find(const bb_shell *shell, bb_str name);
uint32_t bb_slot_of(bb_shell *shell, bb_str name);
bb_str bb_slot_name(const bb_shell *shell, uint32_t slot);

static inline uint32_t bb_name_slot(bb_shell *shell, bb_name *name)
{
    return BB_LIKELY(name->slot) ? name->slot : (name->slot = bb_slot_of(shell, name->text));
}

/* The variable as it is stored, or NULL. */
static inline bb_variable *bb_variable_raw(const bb_shell *shell, uint32_t slot)
{
    const bb_variables *variables = shell->state.variables;
    return slot < variables->count ? variables->slots[slot] : NULL;
}

/* The same, with a computed one brought up to date. */
const bb_variable *bb_variable_get(bb_shell *shell, uint32_t slot);

/* The variable, made if it is missing, and shared with no other shell. */
bb_variable *bb_variable_own(bb_shell *shell, uint32_t slot);

/* The variable if it may be written as it stands, with none of `slow_flags`; else NULL. */
static inline bb_variable *bb_variable_if_plain(const bb_shell *shell, uint32_t slot, uint32_t slow_flags)
{
    bb_variable *variable = bb_variable_raw(shell, slot);
    bool is_plain = variable && variable->references == 1 && variable->order && !(variable->flags & slow_flags);
    return is_plain && shell->state.variables->references == 1 && !bb_shell_has(shell, BB_OPT_ALLEXPORT) ? variable
                                                                                                         : NULL;
}

/* Whether it has a value; for an array, whether it has been assigned. Takes NULL. */
static inline bool bb_variable_is_set(const bb_variable *variable)
{
    return variable && (variable->array || variable->flags & (BB_VAR_HAS_TEXT | BB_VAR_HAS_NUMBER));
}

/* A scalar's value, lasting until the statement ends; a null pointer when it has none. */
static BB_ALWAYS_INLINE bb_str bb_variable_scalar(bb_shell *shell, const bb_variable *variable)
{
    if (variable->flags & BB_VAR_HAS_TEXT)
        return bb_work_keep(shell->work, variable->text);
    return variable->flags & BB_VAR_HAS_NUMBER ? bb_work_number(shell->work, variable->number) : (bb_str){0};
}

/* These two store in an owned scalar, without regard to its attributes. */
static inline void bb_variable_store(bb_shell *shell, bb_variable *variable, bb_str value)
{
    bb_text_set(shell->heap, &variable->text, value);
    variable->flags = (variable->flags & ~(uint32_t)BB_VAR_VALUE) | BB_VAR_HAS_TEXT;
}

static inline void bb_variable_store_number(bb_variable *variable, int64_t value)
{
    variable->number = value;
    variable->flags = (variable->flags & ~(uint32_t)BB_VAR_VALUE) | BB_VAR_HAS_NUMBER;
}

/* Whether `text` is an integer as bash prints one: no plus sign, blank or leading zero. */
bool bb_is_plain_integer(bb_str text, int64_t *number);

/* Whether a scalar's value is such an integer, which is then in `number`. Remembers the answer. */
static inline bool bb_variable_has_number(bb_variable *variable)
{
    if (BB_LIKELY(variable->flags & BB_VAR_HAS_NUMBER))
        return true;
    if (!(variable->flags & BB_VAR_HAS_TEXT) || !variable->references ||
        !bb_is_plain_integer(bb_text_str(variable->text), &variable->number))
        return false;
    variable->flags |= BB_VAR_HAS_NUMBER;
    return true;
}

/* Leaves an owned variable declared, with its attributes and no value. */
void bb_variable_clear(bb_shell *shell, bb_variable *variable);

/* Makes an owned scalar an array of `kind`, with its value as element 0. */
void bb_variable_make_array(bb_shell *shell, bb_variable *variable, uint32_t kind);

/* Removes the visible variable, as unset does. */
void bb_variable_unset(bb_shell *shell, uint32_t slot);

/* Hides the variable behind a new, empty one until bb_scope_end. */
bb_variable *bb_variable_shadow(bb_shell *shell, bb_shadows *shadows, uint32_t slot, uint64_t scope);

/* The current function's variable of that name, made if it is missing. */
bb_variable *bb_variable_make_local(bb_shell *shell, uint32_t slot, bool inherits);

/* Drops the shadows beyond the first `count`. Never unwinds. */
void bb_scope_end(bb_shell *shell, bb_shadows *shadows, size_t count);

/* Calls `body` with the global variable of that name visible. */
void bb_with_global(bb_shell *shell, uint32_t slot, void (*body)(void *), void *argument);

/* The names of all declared variables that start with `prefix`, sorted. */
bb_fields bb_variable_names(bb_shell *shell, bb_str prefix);

bool bb_locale_is_utf8(const bb_shell *shell);

/* Characters are UTF-8 unless the script picks another locale. */
static inline bool bb_shell_utf8(const bb_shell *shell)
{
    bb_variable *const *slots = shell->state.variables->slots;
    return (!slots[BB_SLOT_LC_ALL] && !slots[BB_SLOT_LC_CTYPE] && !slots[BB_SLOT_LANG]) || bb_locale_is_utf8(shell);
}

#endif
