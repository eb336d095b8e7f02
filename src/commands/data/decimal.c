#include "commands/data/decimal.h"

#include "base/ascii.h"
#include "base/number.h"

enum { LIMB_DIGITS = 9, LIMB = 1000000000, LIMBS_PER_STEP = 16 };

static const uint32_t powers_of_ten[LIMB_DIGITS] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};

/* Its limbs are zero. */
static inline bb_decimal *allocate(bb_heap *heap, size_t count, size_t scale, bool negative)
{
    bb_decimal *number = bb_alloc(heap, bb_size_add(sizeof *number, bb_size_mul(count, sizeof(uint32_t))));
    bb_tick(heap->run, 1 + count / LIMBS_PER_STEP);
    *number = (bb_decimal){1, scale, count, negative};
    memset(number->limbs, 0, count * sizeof(uint32_t));
    return number;
}

/* Trims the result, and releases the operands, which may be NULL. */
static bb_decimal *finish(bb_heap *heap, bb_decimal *result, bb_decimal *a, bb_decimal *b)
{
    while (result->count && !result->limbs[result->count - 1])
        result->count--;
    result->negative = result->negative && result->count;
    bb_decimal_release(heap, a);
    bb_decimal_release(heap, b);
    return result;
}

static uint32_t limb_at(const bb_decimal *number, size_t index)
{
    return index < number->count ? number->limbs[index] : 0;
}

/* For a pass over a number so long that the tick before it is not enough. */
static inline void tick_on_the_way(bb_run *run, size_t index)
{
    enum { STRETCH = 1 << 20 };
    if (BB_UNLIKELY(index % STRETCH == STRETCH - 1))
        bb_tick(run, STRETCH / LIMBS_PER_STEP);
}

/* Adds `from` times `factor` to `to`, and returns the carry. */
static uint32_t add_multiple(bb_run *run, uint32_t *to, const uint32_t *from, size_t count, uint32_t factor)
{
    uint64_t carry = 0;
    for (size_t i = 0; i < count; i++) {
        tick_on_the_way(run, i);
        uint64_t sum = (uint64_t)from[i] * factor + to[i] + carry;
        to[i] = (uint32_t)(sum % LIMB);
        carry = sum / LIMB;
    }
    return (uint32_t)carry;
}

/* Returns the remainder. */
static uint32_t divide_limbs(bb_run *run, uint32_t *to, const uint32_t *from, size_t count, uint32_t divisor)
{
    uint64_t rest = 0;
    while (count--) {
        tick_on_the_way(run, count);
        rest = rest * LIMB + from[count];
        to[count] = (uint32_t)(rest / divisor);
        rest %= divisor;
    }
    return (uint32_t)rest;
}

/* The integer times `factor` times 10^9^`shift`, with a limb to spare on top. */
static bb_decimal *scaled_up(bb_heap *heap, const bb_decimal *number, uint32_t factor, size_t shift)
{
    bb_decimal *result = allocate(heap, number->count + shift + 1, number->scale, number->negative);
    result->limbs[result->count - 1] =
        add_multiple(heap->run, result->limbs + shift, number->limbs, number->count, factor);
    return result;
}

/* The same digits with the point elsewhere. */
static bb_decimal *with_scale(bb_heap *heap, bb_decimal *number, size_t scale)
{
    if (number->references > 1)
        number = finish(heap, scaled_up(heap, number, 1, 0), number, NULL);
    number->scale = scale;
    return number;
}

bb_decimal *bb_decimal_of(bb_heap *heap, int64_t value)
{
    bb_decimal *number = allocate(heap, 3, 0, value < 0);
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    for (size_t i = 0; magnitude; i++, magnitude /= LIMB)
        number->limbs[i] = (uint32_t)(magnitude % LIMB);
    return finish(heap, number, NULL, NULL);
}

bb_decimal *bb_decimal_rescale(bb_heap *heap, bb_decimal *number, size_t scale)
{
    if (scale == number->scale)
        return number;
    size_t change = BB_MAX(scale, number->scale) - BB_MIN(scale, number->scale), shift = change / LIMB_DIGITS;
    uint32_t factor = powers_of_ten[change % LIMB_DIGITS];
    bb_decimal *result;
    if (scale > number->scale) {
        result = scaled_up(heap, number, factor, number->count ? shift : 0);
    } else {
        shift = BB_MIN(shift, number->count);
        result = allocate(heap, number->count - shift, 0, number->negative);
        divide_limbs(heap->run, result->limbs, number->limbs + shift, result->count, factor);
    }
    result->scale = scale;
    return finish(heap, result, number, NULL);
}

bool bb_decimal_to_int(bb_heap *heap, bb_decimal *number, int64_t *value)
{
    number = bb_decimal_rescale(heap, number, 0);
    int64_t magnitude = 0;
    bool fits = true;
    for (size_t i = number->count; fits && i--;)
        fits = !__builtin_mul_overflow(magnitude, LIMB, &magnitude) &&
               !__builtin_add_overflow(magnitude, number->limbs[i], &magnitude);
    *value = (fits ? magnitude : INT64_MAX) * (number->negative ? -1 : 1);
    bb_decimal_release(heap, number);
    return fits;
}

size_t bb_decimal_digits(const bb_decimal *number)
{
    if (!number->count)
        return 0;
    size_t top = 1;
    while (top < LIMB_DIGITS && number->limbs[number->count - 1] >= powers_of_ten[top])
        top++;
    return (number->count - 1) * LIMB_DIGITS + top;
}

static int compare_magnitudes(const bb_decimal *a, const bb_decimal *b)
{
    for (size_t i = BB_MAX(a->count, b->count); i--;) {
        if (limb_at(a, i) != limb_at(b, i))
            return limb_at(a, i) < limb_at(b, i) ? -1 : 1;
    }
    return 0;
}

/* Adds `b` to `a` as if its sign were `negative`. */
static bb_decimal *add_signed(bb_heap *heap, bb_decimal *a, bb_decimal *b, bool negative)
{
    size_t scale = BB_MAX(a->scale, b->scale);
    a = bb_decimal_rescale(heap, a, scale);
    b = bb_decimal_rescale(heap, b, scale);
    int32_t sign = a->negative == negative ? 1 : -1, carry = 0;
    bool swaps = sign < 0 && compare_magnitudes(a, b) < 0;
    const bb_decimal *first = swaps ? b : a, *second = swaps ? a : b;
    size_t count = BB_MAX(a->count, b->count) + 1;
    /* A running total that nothing else holds is changed in place. */
    bool reuses = a->references == 1 && bb_block_capacity(a) >= sizeof *a + count * sizeof(uint32_t);
    bb_decimal *sum = reuses ? bb_decimal_retain(a) : allocate(heap, count, scale, false);
    bb_tick(heap->run, 1 + count / LIMBS_PER_STEP);
    for (size_t i = 0; i < count; i++) {
        int32_t limb = (int32_t)limb_at(first, i) + sign * (int32_t)limb_at(second, i) + carry;
        carry = (limb >= LIMB) - (limb < 0);
        sum->limbs[i] = (uint32_t)(limb - carry * LIMB);
    }
    sum->count = count;
    sum->negative = swaps ? negative : a->negative;
    return finish(heap, sum, a, b);
}

bb_decimal *bb_decimal_add(bb_heap *heap, bb_decimal *a, bb_decimal *b)
{
    return add_signed(heap, a, b, b->negative);
}

bb_decimal *bb_decimal_subtract(bb_heap *heap, bb_decimal *a, bb_decimal *b)
{
    return add_signed(heap, a, b, !b->negative);
}

bb_decimal *bb_decimal_negate(bb_heap *heap, bb_decimal *number)
{
    number = with_scale(heap, number, number->scale);
    number->negative = !number->negative && number->count;
    return number;
}

int bb_decimal_compare(bb_heap *heap, bb_decimal *a, bb_decimal *b)
{
    bb_decimal *difference = bb_decimal_subtract(heap, a, b);
    int order = difference->negative ? -1 : difference->count > 0;
    bb_decimal_release(heap, difference);
    return order;
}

bb_decimal *bb_decimal_multiply(bb_heap *heap, bb_decimal *a, bb_decimal *b)
{
    const bb_decimal *longer = a->count < b->count ? b : a, *shorter = a->count < b->count ? a : b;
    bb_decimal *product =
        allocate(heap, a->count + b->count, bb_size_add(a->scale, b->scale), a->negative != b->negative);
    for (size_t i = 0; i < shorter->count; i++) {
        if (!shorter->limbs[i])
            continue;
        bb_tick(heap->run, 1 + longer->count / LIMBS_PER_STEP);
        product->limbs[i + longer->count] =
            add_multiple(heap->run, product->limbs + i, longer->limbs, longer->count, shorter->limbs[i]);
    }
    return finish(heap, product, a, b);
}

bb_decimal *bb_decimal_power(bb_heap *heap, bb_decimal *base, uint64_t exponent)
{
    /* Asks now for the least that the result will take, rather than after a long time. */
    size_t digits = bb_decimal_digits(base);
    size_t tenths = digits > 1 ? 10 * (digits - 1) : limb_at(base, 0) > 1 ? 3 : 0;
    bb_limit_check(heap->run, BB_LIMIT_MEMORY_BYTES,
                   bb_size_mul(tenths, exponent) / 10 / LIMB_DIGITS * sizeof(uint32_t));

    bb_decimal *result = bb_decimal_of(heap, 1);
    for (int bit = exponent ? 64 - __builtin_clzll(exponent) : 0; bit--;) {
        result = bb_decimal_multiply(heap, bb_decimal_retain(result), result);
        if (exponent >> bit & 1)
            result = bb_decimal_multiply(heap, result, bb_decimal_retain(base));
    }
    return finish(heap, result, base, NULL);
}

/* Divides the `count` + 1 limbs of `rest` by a divisor whose top limb is at least half full, and leaves the remainder.
 * The quotient is one limb. A guess from the top limbs is at most 2 too large. */
static uint32_t divide_step(bb_run *run, uint32_t *rest, const uint32_t *divisor, size_t count)
{
    uint64_t guess = BB_MIN(((uint64_t)rest[count] * LIMB + rest[count - 1]) / divisor[count - 1], LIMB - 1U);
    uint64_t borrow = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t taken = guess * divisor[i] + borrow;
        uint32_t low = (uint32_t)(taken % LIMB);
        borrow = taken / LIMB + (rest[i] < low);
        rest[i] += (rest[i] < low ? LIMB : 0) - low;
    }
    for (int64_t top = (int64_t)rest[count] - (int64_t)borrow; top < 0; guess--)
        top += add_multiple(run, rest, divisor, count, 1);
    return (uint32_t)guess;
}

bb_decimal *bb_decimal_divide(bb_heap *heap, bb_decimal *a, bb_decimal *b, size_t scale)
{
    a = bb_decimal_rescale(heap, a, bb_size_add(scale, b->scale));
    size_t count = a->count < b->count ? 0 : a->count - b->count + 1;
    bb_decimal *quotient = allocate(heap, count, scale, a->negative != b->negative);
    if (b->count == 1) {
        divide_limbs(heap->run, quotient->limbs, a->limbs, count, b->limbs[0]);
        return finish(heap, quotient, a, b);
    }
    uint32_t factor = LIMB / (b->limbs[b->count - 1] + 1);
    bb_decimal *rest = scaled_up(heap, a, factor, 0), *divisor = scaled_up(heap, b, factor, 0);
    while (count--) {
        bb_tick(heap->run, 1 + b->count / LIMBS_PER_STEP);
        quotient->limbs[count] = divide_step(heap->run, rest->limbs + count, divisor->limbs, b->count);
    }
    return finish(heap, finish(heap, quotient, rest, divisor), a, b);
}

bb_decimal *bb_decimal_remainder(bb_heap *heap, bb_decimal *a, bb_decimal *b, size_t scale)
{
    bb_decimal *quotient = bb_decimal_divide(heap, bb_decimal_retain(a), bb_decimal_retain(b), scale);
    return bb_decimal_subtract(heap, a, bb_decimal_multiply(heap, quotient, b));
}

static bb_decimal *shift_digits(bb_heap *heap, bb_decimal *integer, size_t down, size_t up)
{
    return with_scale(heap, bb_decimal_rescale(heap, with_scale(heap, integer, down), up), 0);
}

/* Newton's method from above, starting at the root of the leading half. The integer is positive. */
static bb_decimal *integer_root(bb_heap *heap, bb_decimal *integer)
{
    bb_stack_check(heap->run);
    size_t quarter = bb_decimal_digits(integer) / 4;
    bb_decimal *root = bb_decimal_of(heap, quarter ? 1 : 32);
    if (quarter) {
        bb_decimal *leading = shift_digits(heap, bb_decimal_retain(integer), 2 * quarter, 0);
        root = shift_digits(heap, bb_decimal_add(heap, integer_root(heap, leading), root), 0, quarter);
    }
    for (;;) {
        bb_decimal *other = bb_decimal_divide(heap, bb_decimal_retain(integer), bb_decimal_retain(root), 0);
        if (compare_magnitudes(other, root) >= 0)
            return finish(heap, root, other, integer);
        root = bb_decimal_divide(heap, bb_decimal_add(heap, root, other), bb_decimal_of(heap, 2), 0);
    }
}

bb_decimal *bb_decimal_root(bb_heap *heap, bb_decimal *number, size_t scale)
{
    number = with_scale(heap, bb_decimal_rescale(heap, number, bb_size_mul(scale, 2)), 0);
    return with_scale(heap, number->count ? integer_root(heap, number) : number, scale);
}

static bb_decimal *parse_in_ten(bb_heap *heap, bb_str text, size_t digits, size_t scale)
{
    bb_decimal *number = allocate(heap, (digits + LIMB_DIGITS - 1) / LIMB_DIGITS, scale, false);
    const char *next = text.ptr;
    for (size_t i = number->count; i--;) {
        uint32_t limb = 0;
        for (; digits > i * LIMB_DIGITS; digits--, next++) {
            next += *next == '.';
            limb = limb * 10 + BB_MIN((unsigned)*next - '0', 9U);
        }
        number->limbs[i] = limb;
    }
    return finish(heap, number, NULL, NULL);
}

bb_decimal *bb_decimal_parse(bb_heap *heap, bb_str text, unsigned base)
{
    size_t point = bb_str_find(text, '.'), scale = point == BB_NOT_FOUND ? 0 : text.len - point - 1;
    if (base == 10)
        return parse_in_ten(heap, text, text.len - (point != BB_NOT_FOUND), scale);
    bb_decimal *number = bb_decimal_of(heap, 0);
    for (size_t i = 0; i < text.len; i++) {
        if (i == point)
            continue;
        number = finish(heap, scaled_up(heap, number, base, 0), number, NULL);
        number = bb_decimal_add(heap, number, bb_decimal_of(heap, BB_MIN(bb_digit_value(text.ptr[i]), base - 1)));
    }
    return bb_decimal_divide(heap, number, bb_decimal_power(heap, bb_decimal_of(heap, base), scale), scale);
}

static void format_in_ten(bb_buf *out, const bb_decimal *number)
{
    size_t digits = BB_MAX(bb_decimal_digits(number), number->scale), length = bb_size_add(digits, number->scale > 0);
    char *next = bb_buf_reserve(out, length) + length;
    bb_tick(out->heap->run, 1 + length / LIMB_DIGITS);
    out->len += length;
    uint32_t limb = 0;
    for (size_t place = 0; place < digits; limb /= 10) {
        tick_on_the_way(out->heap->run, place);
        limb = place % LIMB_DIGITS ? limb : limb_at(number, place / LIMB_DIGITS);
        *--next = (char)('0' + limb % 10);
        if (++place == number->scale)
            *--next = '.';
    }
}

static void add_digit(bb_buf *out, uint32_t digit, uint32_t base, bool spaced)
{
    if (base <= 16)
        bb_buf_add_byte(out, "0123456789ABCDEF"[digit]);
    else
        bb_buf_printf(out, "%s%0*u", spaced ? " " : "", (int)bb_format_uint(&(bb_digits){0}, base - 1).len, digit);
}

static void format_whole(bb_buf *out, bb_decimal *whole, uint32_t base)
{
    bb_heap *heap = out->heap;
    whole = with_scale(heap, whole, 0);
    uint32_t *digits = bb_alloc_array(heap, whole->count, 32 * sizeof *digits);
    size_t count = 0;
    for (; whole->count; finish(heap, whole, NULL, NULL)) {
        bb_tick(heap->run, 1 + whole->count / 4);
        digits[count++] = divide_limbs(heap->run, whole->limbs, whole->limbs, whole->count, base);
    }
    while (count)
        add_digit(out, digits[--count], base, true);
    bb_free(heap, digits);
    bb_decimal_release(heap, whole);
}

/* Writes digits until they are as fine as the decimal ones. */
static void format_fraction(bb_buf *out, bb_decimal *fraction, uint32_t base)
{
    bb_heap *heap = out->heap;
    bb_decimal *reach = bb_decimal_of(heap, 1);
    for (bool first = true; bb_decimal_digits(reach) <= fraction->scale; first = false) {
        int64_t digit;
        fraction = bb_decimal_multiply(heap, fraction, bb_decimal_of(heap, base));
        bb_decimal_to_int(heap, bb_decimal_retain(fraction), &digit);
        fraction = bb_decimal_subtract(heap, fraction, bb_decimal_of(heap, digit));
        reach = bb_decimal_multiply(heap, reach, bb_decimal_of(heap, base));
        bb_buf_add_text(out, first ? "." : "");
        add_digit(out, (uint32_t)digit, base, !first);
    }
    bb_decimal_release(heap, reach);
    bb_decimal_release(heap, fraction);
}

void bb_decimal_format(bb_buf *out, bb_decimal *number, uint32_t base)
{
    bb_heap *heap = out->heap;
    if (number->negative) {
        bb_buf_add_byte(out, '-');
        number = bb_decimal_negate(heap, number);
    }
    if (!number->count) {
        bb_buf_add_byte(out, '0');
    } else if (base == 10) {
        format_in_ten(out, number);
    } else {
        bb_decimal *whole = bb_decimal_rescale(heap, bb_decimal_retain(number), 0);
        format_whole(out, bb_decimal_retain(whole), base);
        format_fraction(out, bb_decimal_subtract(heap, bb_decimal_retain(number), whole), base);
    }
    bb_decimal_release(heap, number);
}
