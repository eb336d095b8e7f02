/* Cutting input into records, and going through the files that ARGV names. */
#ifndef BB_AWK_INPUT_H
#define BB_AWK_INPUT_H

#include "commands/awk/record.h"

/* Takes up the value of RS. */
void awk_choose_terminator(awk_state *awk);

/* As bb_open_input, but a directory is an error. */
bb_reader *awk_open_input(awk_state *awk, bb_str path, int *error);

/* The next record by RS, which the reader lends. Sets RT. */
bool awk_read_record(awk_state *awk, bb_reader *reader, bb_str *record);

/* The same from the main input, which moves on from file to file. Counts the record. */
bool awk_read_main(awk_state *awk, bb_str *record);

/* Makes the next record of the main input the current one. */
bool awk_advance(awk_state *awk);

/* Leaves the current file, if there is one, and runs the ENDFILE rules. */
void awk_end_file(awk_state *awk);

/* For a program that edits in place, before it is compiled. */
void awk_declare_edit_variables(awk_state *awk);

/* Puts the output so far in place of the file that is being edited, if there is one. */
void awk_finish_edit(awk_state *awk);

#endif
