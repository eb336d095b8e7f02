/* Places: a variable or one of its elements, once namerefs are followed and the subscript is worked out.
 * Strings that these functions return last until the statement ends. */
#ifndef BB_PLACE_H
#define BB_PLACE_H

#include "shell/variables.h"

typedef struct {
    uint32_t slot; /* BB_NO_SLOT after a circular reference, which has been reported */
    bool is_element;
    char all;      /* '@' or '*' for the whole array */
    int64_t index; /* of an indexed array; it may count from the end */
    bb_str key;    /* of an associative one */
} bb_place;

/* A name that arrives as text: NAME or NAME[SUBSCRIPT], and what follows it. */
typedef struct {
    bb_str name;
    bb_str subscript; /* a null pointer when there is none */
    bb_str rest;
} bb_reference;

/* Returns false unless `text` starts with a name. */
bool bb_reference_split(bb_shell *shell, bb_str text, bb_reference *reference);

/* If `text` is NAME[KEY] for an associative array, quotes the key so that a second expansion leaves it as it is. */
bb_str bb_reference_quote_key(bb_shell *shell, bb_str text);

bb_place bb_place_follow(bb_shell *shell, uint32_t slot);

/* The variable, or what it refers to. */
static inline bb_place bb_place_of(bb_shell *shell, uint32_t slot)
{
    const bb_variable *variable = bb_variable_raw(shell, slot);
    return variable && variable->flags & BB_VAR_NAMEREF ? bb_place_follow(shell, slot) : (bb_place){.slot = slot};
}

bool bb_place_is_keyed(const bb_shell *shell, const bb_place *place);

/* Narrow a place to one element: by a subscript in the tree, or one that is text still to be expanded. */
void bb_place_subscript(bb_shell *shell, bb_place *place, bb_word *subscript);
void bb_place_subscript_text(bb_shell *shell, bb_place *place, bb_str subscript);

/* Returns false unless all of `text` is NAME or NAME[SUBSCRIPT]. */
bool bb_place_parse(bb_shell *shell, bb_str text, bb_place *place);

/* The text of an element, or of element 0; NULL for a scalar or when it is not set. */
bb_text *bb_place_element(bb_shell *shell, const bb_place *place, const bb_variable *variable);

/* A null pointer when it is not set. */
bb_str bb_place_get(bb_shell *shell, const bb_place *place);

/* Assigns as the attributes say. Returns false after reporting an error. `value` must outlast the statement's
 * changes to variables, as the results of expansion do. */
bool bb_place_set(bb_shell *shell, const bb_place *place, bb_str value, bool append);
bool bb_place_set_number(bb_shell *shell, const bb_place *place, int64_t value);

/* The value that an assignment stores where `flags` has BB_VAR_INTEGER or one of BB_VAR_CASE. */
bb_str bb_place_convert(bb_shell *shell, const bb_place *place, uint32_t flags, bb_str value, bool append);

/* The owned variable, stamped as assigned; NULL after reporting that it is readonly. */
bb_variable *bb_place_for_writing(bb_shell *shell, const bb_place *place);

/* The same for a whole array, which is made indexed unless it is an array already, and is assigned. */
bb_variable *bb_place_array(bb_shell *shell, const bb_place *place, bool keep_elements);

/* As test -v. */
bool bb_place_is_set(bb_shell *shell, bb_str text);

/* Shorthands for a variable by slot or name. */
bb_str bb_get(bb_shell *shell, uint32_t slot);
bb_str bb_get_named(bb_shell *shell, const char *name);
bool bb_set_slowly(bb_shell *shell, uint32_t slot, bb_str value);

static inline bool bb_set(bb_shell *shell, uint32_t slot, bb_str value)
{
    bb_variable *variable = bb_variable_if_plain(shell, slot, BB_VAR_SLOW_WRITE | BB_VAR_INTEGER);
    if (!variable)
        return bb_set_slowly(shell, slot, value);
    bb_limit_check(shell->run, BB_LIMIT_STRING_LENGTH, value.len);
    bb_variable_store(shell, variable, value);
    return true;
}

static inline bool bb_set_number(bb_shell *shell, uint32_t slot, int64_t value)
{
    bb_variable *variable = bb_variable_if_plain(shell, slot, BB_VAR_SLOW_WRITE);
    if (!variable)
        return bb_set_slowly(shell, slot, bb_work_number(shell->work, value));
    bb_variable_store_number(variable, value);
    return true;
}

#endif
