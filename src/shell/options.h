/* The shell's options, those of set and those of shopt. */
#ifndef BB_SHELL_OPTIONS_H
#define BB_SHELL_OPTIONS_H

#include "base/buf.h"

/* Rows: constant, name, letter, whether it starts on, and whether it can leave that state. An option that concerns
 * only terminals, history, completion or mail can be switched freely and changes nothing, as in any script. */
#define BB_SET_OPTIONS(X)                                        \
    X(ALLEXPORT, "allexport", 'a', 0, 1)                         \
    X(BRACEEXPAND, "braceexpand", 'B', 1, 1)                     \
    X(EMACS, "emacs", 0, 0, 1)                                   \
    X(ERREXIT, "errexit", 'e', 0, 1)                             \
    X(ERRTRACE, "errtrace", 'E', 0, 1)                           \
    X(FUNCTRACE, "functrace", 'T', 0, 1)                         \
    X(HASHALL, "hashall", 'h', 1, 1)                             \
    X(HISTEXPAND, "histexpand", 'H', 0, 1)                       \
    X(HISTORY, "history", 0, 0, 1)                               \
    X(IGNOREEOF, "ignoreeof", 0, 0, 1)                           \
    X(INTERACTIVE_COMMENTS_SET, "interactive-comments", 0, 1, 1) \
    X(KEYWORD, "keyword", 'k', 0, 0)                             \
    X(MONITOR, "monitor", 'm', 0, 1)                             \
    X(NOCLOBBER, "noclobber", 'C', 0, 1)                         \
    X(NOEXEC, "noexec", 'n', 0, 1)                               \
    X(NOGLOB, "noglob", 'f', 0, 1)                               \
    X(NOLOG, "nolog", 0, 0, 1)                                   \
    X(NOTIFY, "notify", 'b', 0, 1)                               \
    X(NOUNSET, "nounset", 'u', 0, 1)                             \
    X(ONECMD, "onecmd", 't', 0, 1)                               \
    X(PHYSICAL, "physical", 'P', 0, 1)                           \
    X(PIPEFAIL, "pipefail", 0, 0, 1)                             \
    X(POSIX, "posix", 0, 0, 1)                                   \
    X(PRIVILEGED, "privileged", 'p', 0, 1)                       \
    X(VERBOSE, "verbose", 'v', 0, 1)                             \
    X(VI, "vi", 0, 0, 1)                                         \
    X(XTRACE, "xtrace", 'x', 0, 1)

#define BB_SHOPT_OPTIONS(X)                                        \
    X(AUTOCD, "autocd", 0, 0, 1)                                   \
    X(ASSOC_EXPAND_ONCE, "assoc_expand_once", 0, 0, 1)             \
    X(CDABLE_VARS, "cdable_vars", 0, 0, 1)                         \
    X(CDSPELL, "cdspell", 0, 0, 1)                                 \
    X(CHECKHASH, "checkhash", 0, 0, 1)                             \
    X(CHECKJOBS, "checkjobs", 0, 0, 1)                             \
    X(CHECKWINSIZE, "checkwinsize", 0, 1, 1)                       \
    X(CMDHIST, "cmdhist", 0, 1, 1)                                 \
    X(COMPAT31, "compat31", 0, 0, 0)                               \
    X(COMPAT32, "compat32", 0, 0, 0)                               \
    X(COMPAT40, "compat40", 0, 0, 0)                               \
    X(COMPAT41, "compat41", 0, 0, 0)                               \
    X(COMPAT42, "compat42", 0, 0, 0)                               \
    X(COMPAT43, "compat43", 0, 0, 0)                               \
    X(COMPAT44, "compat44", 0, 0, 0)                               \
    X(COMPLETE_FULLQUOTE, "complete_fullquote", 0, 1, 1)           \
    X(DIREXPAND, "direxpand", 0, 0, 1)                             \
    X(DIRSPELL, "dirspell", 0, 0, 1)                               \
    X(DOTGLOB, "dotglob", 0, 0, 1)                                 \
    X(EXECFAIL, "execfail", 0, 0, 1)                               \
    X(EXPAND_ALIASES, "expand_aliases", 0, 0, 1)                   \
    X(EXTDEBUG, "extdebug", 0, 0, 1)                               \
    X(EXTGLOB, "extglob", 0, 0, 1)                                 \
    X(EXTQUOTE, "extquote", 0, 1, 0)                               \
    X(FAILGLOB, "failglob", 0, 0, 1)                               \
    X(FORCE_FIGNORE, "force_fignore", 0, 1, 1)                     \
    X(GLOBASCIIRANGES, "globasciiranges", 0, 1, 1)                 \
    X(GLOBSKIPDOTS, "globskipdots", 0, 1, 1)                       \
    X(GLOBSTAR, "globstar", 0, 0, 1)                               \
    X(GNU_ERRFMT, "gnu_errfmt", 0, 0, 1)                           \
    X(HISTAPPEND, "histappend", 0, 0, 1)                           \
    X(HISTREEDIT, "histreedit", 0, 0, 1)                           \
    X(HISTVERIFY, "histverify", 0, 0, 1)                           \
    X(HOSTCOMPLETE, "hostcomplete", 0, 1, 1)                       \
    X(HUPONEXIT, "huponexit", 0, 0, 1)                             \
    X(INHERIT_ERREXIT, "inherit_errexit", 0, 0, 1)                 \
    X(INTERACTIVE_COMMENTS, "interactive_comments", 0, 1, 1)       \
    X(LASTPIPE, "lastpipe", 0, 0, 1)                               \
    X(LITHIST, "lithist", 0, 0, 1)                                 \
    X(LOCALVAR_INHERIT, "localvar_inherit", 0, 0, 1)               \
    X(LOCALVAR_UNSET, "localvar_unset", 0, 0, 1)                   \
    X(LOGIN_SHELL, "login_shell", 0, 0, 0)                         \
    X(MAILWARN, "mailwarn", 0, 0, 1)                               \
    X(NO_EMPTY_CMD_COMPLETION, "no_empty_cmd_completion", 0, 0, 1) \
    X(NOCASEGLOB, "nocaseglob", 0, 0, 1)                           \
    X(NOCASEMATCH, "nocasematch", 0, 0, 1)                         \
    X(NOEXPAND_TRANSLATION, "noexpand_translation", 0, 0, 1)       \
    X(NULLGLOB, "nullglob", 0, 0, 1)                               \
    X(PATSUB_REPLACEMENT, "patsub_replacement", 0, 1, 1)           \
    X(PROGCOMP, "progcomp", 0, 1, 1)                               \
    X(PROGCOMP_ALIAS, "progcomp_alias", 0, 0, 1)                   \
    X(PROMPTVARS, "promptvars", 0, 1, 1)                           \
    X(RESTRICTED_SHELL, "restricted_shell", 0, 0, 0)               \
    X(SHIFT_VERBOSE, "shift_verbose", 0, 0, 1)                     \
    X(SOURCEPATH, "sourcepath", 0, 1, 1)                           \
    X(VARREDIR_CLOSE, "varredir_close", 0, 0, 1)                   \
    X(XPG_ECHO, "xpg_echo", 0, 0, 1)

#define BB_OPTION_CONSTANT(constant, ...) BB_OPT_##constant,
typedef enum { BB_SET_OPTIONS(BB_OPTION_CONSTANT) BB_SHOPT_OPTIONS(BB_OPTION_CONSTANT) BB_OPTS } bb_opt;
#undef BB_OPTION_CONSTANT

#define BB_FIRST_SHOPT BB_OPT_AUTOCD

typedef struct {
    uint64_t bits[2];
} bb_opts;

typedef struct {
    const char *name;
    char letter;
    bool can_change;
} bb_opt_info;

extern const bb_opt_info bb_opt_infos[BB_OPTS];
extern const bb_opts bb_default_opts;

static inline bool bb_opts_has(const bb_opts *opts, bb_opt option)
{
    return opts->bits[option / 64] >> option % 64 & 1;
}

/* Also switches the options that follow this one. Returns false, and does nothing, if it cannot take that state. */
bool bb_opts_set(bb_opts *opts, bb_opt option, bool on);

/* Takes the options of set, and not those of shopt, from `saved`. */
void bb_opts_restore_set(bb_opts *opts, const bb_opts *saved);

/* BB_OPTS when there is none. */
bb_opt bb_opt_named(bb_str name, bool shopt);
bb_opt bb_opt_lettered(char letter);

/* As in $-, without the letter of the invocation. */
void bb_opts_add_letters(bb_buf *out, const bb_opts *opts);
/* As in SHELLOPTS and BASHOPTS. */
void bb_opts_add_names(bb_buf *out, const bb_opts *opts, bool shopt);

#endif
