/* Base64, base32 and the checksum of POSIX, a vector at a time. Nothing ticks. */
#ifndef BB_SCAN_CODES_H
#define BB_SCAN_CODES_H

#include "base/buf.h"

#define BB_BASE64_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
#define BB_BASE32_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"

/* These append the padded digits of `bytes`. */
void bb_buf_add_base64(bb_buf *out, bb_str bytes);
void bb_buf_add_base32(bb_buf *out, bb_str bytes);

/* Decodes groups of four digits from the start of `*text`, passing over newlines between groups, and returns the
 * number of bytes. It may stop at any group, and leaves the rest in `*text`. `out` has room for `text->len` bytes. */
size_t bb_scan_base64_groups(bb_str *text, char *out);

/* Continues a CRC with the polynomial 0x04c11db7, high bit first and without inversions. */
uint32_t bb_scan_crc(uint32_t crc, bb_str bytes);

#endif
