/* awk's values. */
#include "commands/awk/value.h"

#define FOUR_FROM(byte) (byte), (byte) + 1, (byte) + 2, (byte) + 3
#define SIXTEEN_FROM(byte) FOUR_FROM(byte), FOUR_FROM((byte) + 4), FOUR_FROM((byte) + 8), FOUR_FROM((byte) + 12)
#define SIXTY_FOUR_FROM(byte) \
    SIXTEEN_FROM(byte), SIXTEEN_FROM((byte) + 16), SIXTEEN_FROM((byte) + 32), SIXTEEN_FROM((byte) + 48)

const unsigned char awk_every_byte[256] = {SIXTY_FOUR_FROM(0), SIXTY_FOUR_FROM(64), SIXTY_FOUR_FROM(128),
                                           SIXTY_FOUR_FROM(192)};
