#include "shell/options.h"

#define INFO(constant, name, letter, on, can_change) {name, letter, can_change},
const bb_opt_info bb_opt_infos[BB_OPTS] = {BB_SET_OPTIONS(INFO) BB_SHOPT_OPTIONS(INFO)};

#define DEFAULT_BIT(word, option, on) (uint64_t)((on) && (option) / 64 == (word)) << (option) % 64
#define LOW_BIT(constant, name, letter, on, can_change) | DEFAULT_BIT(0, BB_OPT_##constant, on)
#define HIGH_BIT(constant, name, letter, on, can_change) | DEFAULT_BIT(1, BB_OPT_##constant, on)
const bb_opts bb_default_opts = {{
    0 BB_SET_OPTIONS(LOW_BIT) BB_SHOPT_OPTIONS(LOW_BIT),
    0 BB_SET_OPTIONS(HIGH_BIT) BB_SHOPT_OPTIONS(HIGH_BIT),
}};

static void put(bb_opts *opts, bb_opt option, bool on)
{
    uint64_t *word = &opts->bits[option / 64], bit = UINT64_C(1) << option % 64;
    *word = on ? *word | bit : *word & ~bit;
}

bool bb_opts_set(bb_opts *opts, bb_opt option, bool on)
{
    if (!bb_opt_infos[option].can_change)
        return bb_opts_has(opts, option) == on;
    put(opts, option, on);
    if (option == BB_OPT_POSIX) {
        put(opts, BB_OPT_EXPAND_ALIASES, on);
        put(opts, BB_OPT_SHIFT_VERBOSE, on);
        put(opts, BB_OPT_INHERIT_ERREXIT, on || bb_opts_has(opts, BB_OPT_INHERIT_ERREXIT));
    } else if (option == BB_OPT_EXTDEBUG) {
        put(opts, BB_OPT_ERRTRACE, on);
        put(opts, BB_OPT_FUNCTRACE, on);
    } else if (on && (option == BB_OPT_VI || option == BB_OPT_EMACS)) {
        put(opts, option == BB_OPT_VI ? BB_OPT_EMACS : BB_OPT_VI, false);
    }
    return true;
}

void bb_opts_restore_set(bb_opts *opts, const bb_opts *saved)
{
    for (bb_opt option = 0; option < BB_FIRST_SHOPT; option++)
        put(opts, option, bb_opts_has(saved, option));
}

bb_opt bb_opt_named(bb_str name, bool shopt)
{
    for (bb_opt option = shopt ? BB_FIRST_SHOPT : 0; option < (shopt ? BB_OPTS : BB_FIRST_SHOPT); option++) {
        if (bb_str_is(name, bb_opt_infos[option].name))
            return option;
    }
    return BB_OPTS;
}

bb_opt bb_opt_lettered(char letter)
{
    for (bb_opt option = 0; letter && option < BB_FIRST_SHOPT; option++) {
        if (bb_opt_infos[option].letter == letter)
            return option;
    }
    return BB_OPTS;
}

void bb_opts_add_letters(bb_buf *out, const bb_opts *opts)
{
    for (const char *letter = "abefhkmnptuvxBCEHPT"; *letter; letter++) {
        if (bb_opts_has(opts, bb_opt_lettered(*letter)))
            bb_buf_add_byte(out, *letter);
    }
}

void bb_opts_add_names(bb_buf *out, const bb_opts *opts, bool shopt)
{
    size_t start = out->len;
    for (bb_opt option = shopt ? BB_FIRST_SHOPT : 0; option < (shopt ? BB_OPTS : BB_FIRST_SHOPT); option++) {
        if (bb_opts_has(opts, option))
            bb_buf_printf(out, "%s%s", out->len > start ? ":" : "", bb_opt_infos[option].name);
    }
}
