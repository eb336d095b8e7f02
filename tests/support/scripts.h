/* The scripts of tests/cases, for tests that need scripts which cover every command. */
#ifndef TEST_SCRIPTS_H
#define TEST_SCRIPTS_H

#include "base/str.h"

/* Calls `visit` for each, in a fixed order, and returns their number. Tests run from the project's root. */
size_t test_each_script(void (*visit)(bb_str title, bb_str script, void *argument), void *argument);

#endif
