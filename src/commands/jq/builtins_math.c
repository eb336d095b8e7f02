/* The builtins for numbers, most of them straight from the C library. */
#include <limits.h>
#include <math.h>

#include "commands/jq/builtins.h"

/* Bessel functions take time in proportion to their order. */
enum { MAX_BESSEL_ORDER = 1000000 };

static jq_value negate(const jq_call *call)
{
    jq_value input = call->args[0];
    return jq_is_number(input) ? jq_number_negate(call->vm, input) : jq_fail_on(call->vm, input, "cannot be negated");
}

const jq_builtin jq_syntax_negate = {.compute = negate};

static jq_value absolute(const jq_call *call)
{
    return jq_compare(call->vm, call->args[0], jq_number(0)) < 0 ? negate(call) : jq_take(&call->args[0]);
}

/* The variant is the class. */
static jq_value is_of_class(const jq_call *call)
{
    return jq_boolean(jq_is_number(call->args[0]) && fpclassify(jq_double(call->args[0])) == jq_variant(call));
}

static jq_value special_number(const jq_call *call)
{
    return jq_number(jq_variant(call) == FP_NAN ? NAN : INFINITY);
}

/* Reads the input, or the arguments of a builtin that has some. */
static bool read_numbers(const jq_call *call, double *numbers)
{
    for (size_t i = call->node->operand_count > 1; i < call->node->operand_count; i++) {
        if (!jq_is_number(call->args[i]))
            return jq_is_value(jq_fail_on(call->vm, call->args[i], "number required"));
        *numbers++ = jq_double(call->args[i]);
    }
    return true;
}

static int to_int(double number)
{
    return (int)BB_MAX(BB_MIN(jq_to_integer(number), INT_MAX), INT_MIN);
}

/* lgamma would set a global. */
static double log_gamma(double x)
{
    int sign;
    return lgamma_r(x, &sign);
}

static double fraction_of(double x)
{
    int exponent;
    return 2 * frexp(x, &exponent);
}

static double scale(double x, double exponent)
{
    return ldexp(x, to_int(exponent));
}

static double scale_exactly(double x, double exponent)
{
    return exponent == trunc(exponent) ? scale(x, exponent) : NAN;
}

// clang-format off
#define UNARY_FUNCTIONS(X) \
    X(floor, floor) X(ceil, ceil) X(round, round) X(trunc, trunc) X(rint, rint) X(nearbyint, nearbyint) \
    X(fabs, fabs) X(sqrt, sqrt) X(cbrt, cbrt) X(exp, exp) X(exp2, exp2) X(exp10, exp10) X(expm1, expm1) X(log, log) \
    X(log2, log2) X(log10, log10) X(log1p, log1p) X(logb, logb) X(significand, fraction_of) X(sin, sin) X(cos, cos) \
    X(tan, tan) X(asin, asin) X(acos, acos) X(atan, atan) X(sinh, sinh) X(cosh, cosh) X(tanh, tanh) X(asinh, asinh) \
    X(acosh, acosh) X(atanh, atanh) X(erf, erf) X(erfc, erfc) X(gamma, log_gamma) X(lgamma, log_gamma) \
    X(tgamma, tgamma) X(j0, j0) X(j1, j1) X(y0, y0) X(y1, y1)

#define BINARY_FUNCTIONS(X) \
    X(pow, pow) X(atan2, atan2) X(hypot, hypot) X(fmin, fmin) X(fmax, fmax) X(fdim, fdim) X(fmod, fmod) \
    X(remainder, remainder) X(drem, remainder) X(copysign, copysign) X(nextafter, nextafter) \
    X(nexttoward, nextafter) X(ldexp, scale) X(scalbln, scale) X(scalb, scale_exactly)
// clang-format on

#define AS_VARIANT(name, function) MATH_##name,
#define AS_FUNCTION(name, function) function,
#define AS_UNARY_ROW(name, function) {#name, "", .compute = apply_unary, .variant = MATH_##name},
#define AS_BINARY_ROW(name, function) {#name, "vv", .compute = apply_binary, .variant = MATH_##name},

enum { UNARY_FUNCTIONS(AS_VARIANT) };
enum { BINARY_FUNCTIONS(AS_VARIANT) };

static jq_value apply_unary(const jq_call *call)
{
    static double (*const functions[])(double) = {UNARY_FUNCTIONS(AS_FUNCTION)};
    double x = 0;
    return read_numbers(call, &x) ? jq_number(functions[jq_variant(call)](x)) : JQ_VALUE(JQ_FAILED);
}

static jq_value apply_binary(const jq_call *call)
{
    static double (*const functions[])(double, double) = {BINARY_FUNCTIONS(AS_FUNCTION)};
    double x[2] = {0};
    return read_numbers(call, x) ? jq_number(functions[jq_variant(call)](x[0], x[1])) : JQ_VALUE(JQ_FAILED);
}

enum { FREXP, MODF, LGAMMA_R, FMA, JN, YN };

static jq_value apply_irregular(const jq_call *call)
{
    double x[3] = {0}, first;
    int second;
    if (!read_numbers(call, x))
        return JQ_VALUE(JQ_FAILED);
    switch (jq_variant(call)) {
    case FREXP:
    case LGAMMA_R:
        first = (jq_variant(call) == FREXP ? frexp : lgamma_r)(x[0], &second);
        return jq_pair(call->vm, jq_number(first), jq_number(second));
    case MODF:
        first = modf(x[0], &x[1]);
        return jq_pair(call->vm, jq_number(first), jq_number(x[1]));
    case FMA:
        return jq_number(fma(x[0], x[1], x[2]));
    default:
        if (!(fabs(x[0]) <= MAX_BESSEL_ORDER))
            return jq_fail_on(call->vm, call->args[1], "is too high an order");
        bb_tick(call->vm->run, (size_t)fabs(x[0]));
        return jq_number((jq_variant(call) == JN ? jn : yn)((int)x[0], x[1]));
    }
}

/* clang-format off */
const jq_builtin jq_math_builtins[] = {
    {"abs", "", .compute = absolute},
    {"nan", "", .compute = special_number, .variant = FP_NAN},
    {"infinite", "", .compute = special_number, .variant = FP_INFINITE},
    {"isnan", "", .compute = is_of_class, .variant = FP_NAN},
    {"isinfinite", "", .compute = is_of_class, .variant = FP_INFINITE},
    {"isnormal", "", .compute = is_of_class, .variant = FP_NORMAL},
    {"isfinite", "", .definition = "(numbers | isinfinite | not) // false"},
    {"finites", "", .definition = "select(isfinite)"},
    {"normals", "", .definition = "select(isnormal)"},
    {"have_literal_numbers", "", .definition = "true"},
    {"have_decnum", "", .definition = "true"},
    {"frexp", "", .compute = apply_irregular, .variant = FREXP},
    {"modf", "", .compute = apply_irregular, .variant = MODF},
    {"lgamma_r", "", .compute = apply_irregular, .variant = LGAMMA_R},
    {"fma", "vvv", .compute = apply_irregular, .variant = FMA},
    {"jn", "vv", .compute = apply_irregular, .variant = JN},
    {"yn", "vv", .compute = apply_irregular, .variant = YN},
    UNARY_FUNCTIONS(AS_UNARY_ROW)
    BINARY_FUNCTIONS(AS_BINARY_ROW)
    {0},
};
/* clang-format on */
