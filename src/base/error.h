/* errno values in the words of the GNU C library, whatever the host's library and locale. */
#ifndef BB_ERROR_H
#define BB_ERROR_H

#include <errno.h>

const char *bb_error_text(int error);

#endif
