/* awk's functions on numbers and bits. */
#include <float.h>
#include <math.h>

#include "base/hash.h"
#include "commands/awk/builtins.h"

AWK_BUILTIN(awk_do_int)
{
    double number = awk_to_number(awk, arguments[0]);
    return awk_of_number(fabs(number) < 0x1p52 ? copysign((double)(int64_t)number, number) : number);
}

static double warned_if_negative(awk_state *awk, const char *name, awk_value *argument)
{
    double number = awk_to_number(awk, argument);
    if (number < 0)
        awk_warn(awk, "%s: received negative argument %g", name, number);
    return number;
}

AWK_BUILTIN(awk_do_sqrt)
{
    double number = warned_if_negative(awk, "sqrt", arguments[0]);
    return awk_of_number(number < 0 ? -NAN : sqrt(number));
}

AWK_BUILTIN(awk_do_log)
{
    double number = warned_if_negative(awk, "log", arguments[0]);
    return awk_of_number(number < 0 ? -NAN : log(number));
}

AWK_BUILTIN(awk_do_exp)
{
    double number = awk_to_number(awk, arguments[0]), result = exp(number);
    if (isfinite(number) && (result == 0 || isinf(result)))
        awk_warn(awk, "exp: argument %g is out of range", number);
    return awk_of_number(result);
}

AWK_BUILTIN(awk_do_sin)
{
    return awk_of_number(sin(awk_to_number(awk, arguments[0])));
}

AWK_BUILTIN(awk_do_cos)
{
    return awk_of_number(cos(awk_to_number(awk, arguments[0])));
}

AWK_BUILTIN(awk_do_atan2)
{
    return awk_of_number(atan2(awk_to_number(awk, arguments[0]), awk_to_number(awk, arguments[1])));
}

AWK_BUILTIN(awk_do_rand)
{
    return awk_of_number((double)(int64_t)(bb_random_next(&awk->random) >> (64 - DBL_MANT_DIG)) * 0x1p-53);
}

AWK_BUILTIN(awk_do_srand)
{
    int64_t previous = awk->seed;
    awk->seed = count ? awk_to_integer(awk, arguments[0]) : awk_clamp(awk_do_systime(awk, NULL, 0).number);
    awk->random = (uint64_t)awk->seed;
    return awk_of_number((double)previous);
}

AWK_BUILTIN(awk_do_strtonum)
{
    double number;
    if (!awk_is_text(arguments[0]) || bb_str_at(awk_bytes(arguments[0]), 0) != '0')
        return awk_of_number(awk_to_number(awk, arguments[0]));
    bb_tick(awk->run, awk_scan_constant(awk->run, awk_bytes(arguments[0]), &number) / 8);
    return awk_of_number(number);
}

static uint64_t to_bits(double number)
{
    return number >= 0 && number < 0x1p64 ? (uint64_t)number : 0;
}

/* Where a double cannot hold all the bits, the highest are dropped. */
static awk_value from_bits(uint64_t bits)
{
    return awk_of_number(bits ? (double)(bits & ((UINT64_C(1) << DBL_MANT_DIG) - 1) << __builtin_ctzll(bits)) : 0);
}

static awk_value combine(awk_state *awk, const char *name, awk_value *const *arguments, size_t count)
{
    if (count < 2)
        awk_fatal(awk, "%s: called with less than two arguments", name);
    uint64_t result = name[0] == 'a' ? UINT64_MAX : 0;
    bb_tick(awk->run, count / 2);
    while (count--) {
        double number = awk_to_number(awk, arguments[count]);
        if (number < 0)
            awk_fatal(awk, "%s: argument %zu negative value %g is not allowed", name, count + 1, number);
        uint64_t bits = to_bits(number);
        result = name[0] == 'a' ? result & bits : name[0] == 'o' ? result | bits : result ^ bits;
    }
    return from_bits(result);
}

AWK_BUILTIN(awk_do_and)
{
    return combine(awk, "and", arguments, count);
}

AWK_BUILTIN(awk_do_or)
{
    return combine(awk, "or", arguments, count);
}

AWK_BUILTIN(awk_do_xor)
{
    return combine(awk, "xor", arguments, count);
}

AWK_BUILTIN(awk_do_compl)
{
    double number = awk_to_number(awk, arguments[0]);
    if (number < 0)
        awk_fatal(awk, "compl(%f): negative value is not allowed", number);
    return from_bits(~to_bits(number));
}

static awk_value shift(awk_state *awk, awk_value *const *arguments, bool to_left)
{
    double number = awk_to_number(awk, arguments[0]), distance = awk_to_number(awk, arguments[1]);
    if (number < 0 || distance < 0)
        awk_fatal(awk, "%cshift(%f, %f): negative values are not allowed", to_left ? 'l' : 'r', number, distance);
    uint64_t bits = to_bits(number), places = to_bits(distance) % 64;
    return from_bits(to_left ? bits << places : bits >> places);
}

AWK_BUILTIN(awk_do_lshift)
{
    return shift(awk, arguments, true);
}

AWK_BUILTIN(awk_do_rshift)
{
    return shift(awk, arguments, false);
}
