/* printf: formats its arguments, as bash's builtin does. As a program it has coreutils' %q, \c and usage. */
#include "base/conversion.h"
#include "base/escape.h"
#include "base/real.h"
#include "base/utf8.h"
#include "commands/dates.h"

enum { FLUSH_SIZE = 32 * 1024, STATUS_USAGE = 2 };

typedef struct {
    bb_str variable;
} printf_options;

static const bb_option options[] = {
    {'v', NULL, "var", "assign the output to a variable instead of printing it", BB_TEXT(printf_options, variable)},
    {0},
};

typedef struct {
    bb_call *call;
    const bb_str *next; /* argument */
    const bb_str *end;
    bb_str variable;
    bb_buf out;
    int64_t written; /* since this pass over the format began, less what waits in `out` */
} printer;

static void write_out(printer *p, size_t count)
{
    bb_write(p->call->out, bb_str_take(bb_buf_str(&p->out), count));
    p->written += (int64_t)count;
    p->out.len -= count;
    if (p->out.len)
        memmove(p->out.ptr, p->out.ptr + count, p->out.len);
}

/* bash buffers by the line, so a message comes after the whole lines so far and before the rest. */
static void complain(printer *p, const char *before, bb_str subject, const char *after)
{
    if (!p->variable.ptr)
        write_out(p, bb_str_find_last(bb_buf_str(&p->out), '\n') + 1);
    bb_warn(p->call, "%s%.*s%s", before, BB_FMT(subject), after);
}

static bool reject(printer *p, bb_str subject, const char *reason)
{
    complain(p, "`", subject, reason);
    p->call->status = 1;
    return false;
}

static bb_str next_text(printer *p)
{
    return p->next < p->end ? *p->next++ : BB_STR("");
}

static void check_number(printer *p, bb_str text, size_t used, bool out_of_range)
{
    if (used < text.len && p->call->as_program) {
        bb_str quoted = bb_str_of(bb_quoted(p->call, text));
        complain(p, "", quoted, used ? ": value not completely converted" : ": expected a numeric value");
        p->call->status = 1;
    } else if (used < text.len) {
        char second = text.ptr[0] == '0' ? bb_str_at(text, 1) : 0;
        complain(p, "", text,
                 bb_is_digit(second) ? ": invalid octal number"
                 : second == 'x'     ? ": invalid hex number"
                                     : ": invalid number");
        p->call->status = 1;
    } else if (out_of_range) {
        complain(p, "warning: ", text, ": Numerical result out of range");
    }
}

/* 'a and "a stand for the code of a. */
static bool is_character_code(const printer *p, bb_str text, int64_t *code)
{
    if (bb_str_at(text, 0) != '\'' && bb_str_at(text, 0) != '"')
        return false;
    *code = text.len > 1 ? bb_char_decode(bb_str_drop(text, 1), p->call->utf8).code & ~BB_UTF8_INVALID : 0;
    return true;
}

static int64_t next_integer(printer *p, bool is_signed)
{
    bb_str text = next_text(p);
    int64_t value;
    if (is_character_code(p, text, &value))
        return value;
    bb_str rest = bb_is_space(bb_str_at(text, 0)) ? bb_str_trim_start(text) : text;
    bool negative = bb_str_at(rest, 0) == '-', overflow;
    rest = bb_str_drop(rest, negative || bb_str_at(rest, 0) == '+');
    unsigned base = bb_str_at(rest, 0) == '0' ? 8 : 10;
    if (base == 8 && bb_to_lower(bb_str_at(rest, 1)) == 'x') {
        base = 16;
        rest = bb_str_drop(rest, 2);
    }
    uint64_t magnitude, most = is_signed ? (uint64_t)INT64_MAX + negative : UINT64_MAX;
    size_t digits = bb_scan_uint(rest, base, &magnitude, &overflow);
    overflow |= magnitude > most;
    check_number(p, text, digits ? text.len - rest.len + digits : 0, overflow);
    return (int64_t)(overflow ? most : negative ? -magnitude : magnitude);
}

static long double next_real(printer *p)
{
    bb_str text = next_text(p);
    int64_t code;
    if (is_character_code(p, text, &code))
        return (long double)code;
    long double value;
    bool out_of_range;
    size_t used = bb_scan_long_real(p->call->heap, text, &value, &out_of_range);
    check_number(p, text, used, out_of_range);
    return value;
}

/* Decodes the escape that `text` starts with and returns its length; 0 for a \c that stops. */
static size_t add_escape(printer *p, bb_buf *out, bb_str text, unsigned dialect)
{
    char letter = bb_str_at(text, 1);
    if ((letter == 'x' || bb_to_lower(letter) == 'u') && bb_digit_value(bb_str_at(text, 2)) >= 16)
        complain(p, letter == 'x' ? "missing hex digit for " : "missing unicode digit for ", bb_str_take(text, 2), "");
    return bb_unescape_one(out, text, dialect | (p->call->utf8 ? 0 : BB_ESCAPE_ASCII));
}

static void add_scratch(printer *p, const bb_conversion *conversion, bb_buf *scratch)
{
    bb_convert_str(&p->out, conversion, bb_buf_str(scratch), false);
    bb_buf_free(scratch);
}

static bool add_decoded(printer *p, const bb_conversion *conversion)
{
    bb_buf decoded = bb_buf_new(p->call->heap);
    size_t length = 1;
    for (bb_str rest = next_text(p); rest.len && length; rest = bb_str_drop(rest, length)) {
        length = BB_MIN(bb_str_find(rest, '\\'), rest.len);
        bb_tick_bytes(p->call->run, length);
        if (length)
            bb_buf_add(&decoded, bb_str_take(rest, length));
        else
            length = add_escape(p, &decoded, rest, BB_ESCAPES_PRINTF_ARGUMENT);
    }
    add_scratch(p, conversion, &decoded);
    return length;
}

/* The precision cuts the quoted form for %q, and the argument itself for %Q. */
static void add_quoted(printer *p, bb_conversion *conversion)
{
    bb_str text = next_text(p);
    if (conversion->letter == 'Q' && conversion->precision >= 0) {
        text = bb_str_take(text, (size_t)conversion->precision);
        conversion->precision = -1;
    }
    bb_buf quoted = bb_buf_new(p->call->heap);
    bb_quote(&quoted, text, p->call->as_program ? BB_QUOTE_FILE_IF_NEEDED : BB_QUOTE_BACKSLASH, p->call->utf8);
    add_scratch(p, conversion, &quoted);
}

static bool assign_count(printer *p)
{
    bb_str name = next_text(p);
    if (!name.len)
        return true;
    if (!bb_str_is_identifier(name))
        return reject(p, name, "': not a valid identifier");
    bb_digits digits;
    p->call->launcher->assign(p->call, name, bb_format_int(&digits, p->written + (int64_t)p->out.len));
    return true;
}

/* `rest` follows "%(". Returns the length through ")T", or 0 if that is not how it ends. */
static size_t add_time(printer *p, const bb_conversion *conversion, bb_str rest)
{
    size_t length = 0;
    for (size_t depth = 1; depth && length < rest.len; length++)
        depth += (size_t)((rest.ptr[length] == '(') - (rest.ptr[length] == ')'));
    if (bb_str_at(rest, length) != 'T') {
        complain(p, "warning: `", bb_str_slice(rest, length, length + 1), "': invalid time format specification");
        return 0;
    }
    bb_run *run = p->call->run;
    int64_t seconds = p->next < p->end ? next_integer(p, true) : -1;
    if (seconds == -1 || seconds == -2)
        seconds = (bb_clock_unix(run) - (seconds == -2 ? bb_clock_elapsed(run) : 0)) / BB_NS_PER_SECOND;
    bb_zone zone = bb_zone_of_call(p->call);
    bb_buf text = bb_buf_new(p->call->heap);
    bb_civil civil = bb_zone_civil(&zone, (bb_time){bb_calendar_in_range(seconds) ? seconds : 0, 0});
    bb_strftime_as_libc(&text, length > 1 ? bb_str_take(rest, length - 1) : BB_STR("%X"), &civil);
    add_scratch(p, conversion, &text);
    return length + 1;
}

/* Returns false when the output must end here. */
static bool add_argument(printer *p, bb_conversion *conversion)
{
    char letter = conversion->letter;
    if (letter == 's') {
        bb_convert_str(&p->out, conversion, next_text(p), false);
    } else if (bb_conversion_is_int(letter)) {
        bb_convert_int(&p->out, conversion, next_integer(p, letter == 'd' || letter == 'i'));
    } else if (bb_conversion_is_real(letter)) {
        bb_convert_long_real(&p->out, conversion, next_real(p));
    } else if (letter == 'c') {
        char first = bb_str_at(next_text(p), 0);
        conversion->precision = -1;
        bb_convert_str(&p->out, conversion, (bb_str){&first, 1}, false);
    } else if (letter == 'q' || letter == 'Q') {
        add_quoted(p, conversion);
    } else if (letter == 'b') {
        return add_decoded(p, conversion);
    } else if (letter == 'n' && !p->call->as_program) {
        return assign_count(p);
    } else {
        return reject(p, (bb_str){&letter, 1}, "': invalid format character");
    }
    return true;
}

/* `format` starts with a percent sign. Returns the length that it used, or 0 when the output must end here. */
static size_t add_conversion(printer *p, bb_str format)
{
    if (bb_str_at(format, 1) == '%') {
        bb_buf_add_byte(&p->out, '%');
        return 2;
    }
    bb_conversion conversion;
    size_t length = 1 + bb_conversion_parse(bb_str_drop(format, 1), BB_STR("hjlLtz"), &conversion);
    if (conversion.star_width)
        bb_conversion_set_width(&conversion, next_integer(p, true));
    if (conversion.star_precision)
        bb_conversion_set_precision(&conversion, next_integer(p, true));
    if (!conversion.letter)
        return reject(p, format, "': missing format character");
    if (conversion.letter != '(')
        return add_argument(p, &conversion) ? length : 0;
    size_t time_length = add_time(p, &conversion, bb_str_drop(format, length));
    if (time_length)
        return length + time_length;
    bb_buf_add_byte(&p->out, '%');
    return 1;
}

static size_t add_literal(printer *p, bb_str format)
{
    size_t length = 1;
    while (length < format.len && format.ptr[length] != '%' && format.ptr[length] != '\\')
        length++;
    bb_buf_add(&p->out, bb_str_take(format, length));
    return length;
}

/* One pass over the format. Returns false when the output must end. */
static bool add_format(printer *p, bb_str format)
{
    p->written = -(int64_t)p->out.len;
    for (size_t length; format.len; format = bb_str_drop(format, length)) {
        if (format.ptr[0] == '%')
            length = add_conversion(p, format);
        else if (format.ptr[0] == '\\')
            length =
                add_escape(p, &p->out, format, BB_ESCAPES_PRINTF_FORMAT | (p->call->as_program ? BB_ESCAPE_STOP : 0));
        else
            length = add_literal(p, format);
        if (!length)
            return false;
        bb_tick_bytes(p->call->run, length);
        if (p->variable.ptr)
            bb_limit_check(p->call->run, BB_LIMIT_STRING_LENGTH, p->out.len);
        else if (p->out.len >= FLUSH_SIZE)
            write_out(p, p->out.len);
    }
    return true;
}

static bool is_assignable(bb_str variable)
{
    size_t name = bb_str_identifier_length(variable);
    bb_str subscript = bb_str_drop(variable, name);
    return name && (!subscript.len || (subscript.len > 2 && subscript.ptr[0] == '[' && bb_str_last(subscript) == ']'));
}

static void take_options(printer *p)
{
    bb_call *call = p->call;
    if (call->arg_count > 2 && bb_str_is(call->args[0], "-v") && bb_str_at(call->args[2], 0) != '-') {
        p->variable = call->args[1]; /* the usual form, spared the parser's cost */
        p->next += 2;
    } else {
        printf_options chosen = {0};
        p->next = p->end - bb_call_parse(call, &chosen).count;
        p->variable = chosen.variable;
    }
    if (p->variable.ptr && !is_assignable(p->variable)) {
        reject(p, p->variable, "': not a valid identifier");
        bb_exit(call, STATUS_USAGE);
    }
}

static int printf_main(bb_call *call)
{
    printer p = {.call = call, .next = call->args, .end = call->args + call->arg_count, .out = bb_buf_new(call->heap)};
    if (call->as_program)
        p.next += call->arg_count && bb_str_is(call->args[0], "--");
    else if (call->arg_count && bb_str_at(call->args[0], 0) == '-')
        take_options(&p);
    if (p.next == p.end && call->as_program)
        bb_fail_usage(call, "missing operand");
    if (p.next == p.end) {
        bb_write_stderr(call, bb_str_printf(call->heap, "printf: usage: printf %s\n", call->command->usage));
        return STATUS_USAGE;
    }
    bb_str format = *p.next++;
    const bb_str *first = p.next;
    while (add_format(&p, format) && p.next > first && p.next < p.end)
        continue;

    bb_str text = bb_buf_str(&p.out);
    if (!p.variable.ptr)
        bb_write(call->out, text);
    else if (!call->launcher->assign(call, p.variable, bb_str_take(text, bb_str_find(text, '\0'))))
        return 1;
    return call->status;
}

const bb_command bb_command_printf = {
    .name = "printf",
    .main = printf_main,
    .usage = "[-v var] format [arguments]",
    .summary = "Print the arguments by a format, which repeats until they are used up.",
    .details = "Beside C's conversions there are %b (decode escapes), %q and %Q (quote for the shell),\n"
               "and %(FORMAT)T (seconds since 1970 as a date; -1 is now).\n",
    .options = options,
    .option_rules = BB_OPTIONS_FIRST,
    .is_builtin = true,
};
