/* bc: a calculator language with numbers of any length, with GNU's extensions. Each line runs as soon as it is read.
 *
 * The math library gives the true digits, where GNU's last one is sometimes off. The address in a runtime error is
 * GNU's only for simple lines. It has no -i, -s or -w. */
#include "commands/data/bc.h"

enum { DEFAULT_LINE_LENGTH = 70, LIBRARY_SCALE = 20 };

/* Each function works with spare digits. _cut drops them, after a nudge that lets 0.999... become 1. */
static const char library[] =
    "define _cut(x, z) { auto n; scale = z + 9; n = 1 / 10 ^ scale; if (x < 0) n = -n; scale = z; return (x + n) / 1 }"
    "define _whole(x) { auto z; z = scale; scale = 0; x /= 1; scale = z; return x }"
    "define _size(x) { if (x < 0) return -x; return x }"
    /* x + x q / 3 + x q^2 / 5 + ... */
    "define _odd(x, q) { auto s, i; for (i = 1; x; i += 2) { s += x / i; x *= q }; return s }"
    "define _atan(x) { auto f;"
    "  for (f = 1; _size(x) > .1; f *= 2) x /= 1 + sqrt(1 + x * x);"
    "  return f * _odd(x, -x * x) }"
    /* The sine when i is 1, and the cosine when it is 0. */
    "define _wave(x, i) { auto z, s, t, q; z = scale; scale += 15 + length(_whole(x));"
    "  if (_size(x) > 7) { t = 8 * _atan(1); x -= t * _whole(x / t) };"
    "  q = -x * x;"
    "  for (t = x ^ i; t; i += 2) { s += t; t = t * q / ((i + 1) * (i + 2)) };"
    "  return _cut(s, z) }"
    "define s(x) { return _wave(x, 1) }"
    "define c(x) { return _wave(x, 0) }"
    "define a(x) { auto z; z = scale; scale += 15; return _cut(_atan(x), z) }"
    "define l(x) { auto z, f; if (x <= 0) return (1 - 10 ^ scale) / 1; z = scale; scale += 25;"
    "  for (f = 2; x > 1.1 || x < .9; f *= 2) x = sqrt(x);"
    "  x = (x - 1) / (x + 1);"
    "  return _cut(f * _odd(x, x * x), z) }"
    "define e(x) { auto z, h, s, t, i; z = scale; if (x < -3 * z - 30) return 0 / 1;"
    "  scale += 25; if (x > 0) scale += _whole(x * .44);"
    "  for (; _size(x) > .01; ++h) x /= 2;"
    "  for (t = 1; t; t = t * x / ++i) s += t;"
    "  while (h--) s *= s;"
    "  return _cut(s, z) }"
    "define j(n, x) { auto z, s, t, q, i; z = scale; n = _whole(n); if (n < 0) { n = -n; x = -x };"
    "  scale += 15 + _whole(_size(x) * .44); t = 1;"
    "  for (i = 1; i <= n && t; ++i) t = t * x / (2 * i);"
    "  q = -x * x / 4;"
    "  for (i = 1; t; ++i) { s += t; t = t * q / (i * (i + n)) };"
    "  return _cut(s, z) }";

typedef struct {
    bb_bc_parser parser;
    bb_bc_machine machine;
    bool loads_library;
    bool shows_help;
    bool shows_version;
    bool is_running;
    bool has_defined;
} bc;

static const bb_option options[] = {
    {'l', "mathlib", NULL, "define s, c, a, l, e and j, and set the scale to 20", BB_FLAG(bc, loads_library)},
    {'q', "quiet", NULL, "print no greeting, as is always so", BB_KEY(0)},
    {'h', NULL, NULL, "the same as --help", BB_FLAG(bc, shows_help)},
    {'v', NULL, NULL, "the same as --version", BB_FLAG(bc, shows_version)},
    {0},
};

/* Takes a definition or a line. */
static void take_item(void *argument)
{
    bc *b = argument;
    b->has_defined = bb_bc_parse_definition(&b->parser);
    if (b->has_defined)
        return;
    bb_bc_node *statements = bb_bc_parse_line(&b->parser);
    b->is_running = true;
    if (!b->parser.lexer.is_spoiled)
        bb_bc_execute(&b->machine, statements);
}

static void interpret(bc *b)
{
    bb_bc_parser *parser = &b->parser;
    bb_call *call = b->machine.call;
    for (; bb_bc_peek(&parser->lexer) != BB_BC_END; parser->lexer.is_spoiled = false) {
        bb_arena_mark mark = parser->arena.top;
        b->is_running = b->has_defined = false;
        bb_unwind outcome = bb_try(call->run, take_item, b);
        if (outcome != BB_RETURNED && outcome != BB_UNWIND_ERROR)
            bb_throw(call->run, outcome);
        if (outcome == BB_UNWIND_ERROR && !b->is_running)
            bb_bc_recover(parser);
        bb_bc_reset(&b->machine);
        while (parser->numbers.count)
            bb_decimal_release(call->heap, parser->numbers.items[--parser->numbers.count]->number);
        if (!b->has_defined)
            bb_arena_rewind(&parser->arena, mark);
    }
}

static void load_library(bc *b)
{
    bb_bc_lexer *lexer = &b->parser.lexer;
    lexer->in_library = true;
    lexer->line = bb_str_of(library);
    interpret(b);
    lexer->in_library = false;
    lexer->kind = BB_BC_NO_TOKEN;
    b->machine.settings[BB_BC_SCALE_SETTING] = LIBRARY_SCALE;
}

/* The words of BC_ENV_ARGS come before the arguments. */
static bb_strs parse_arguments(bb_call *call, bc *b)
{
    bb_strs words = {0};
    for (bb_str rest = bb_getenv(call, BB_STR("BC_ENV_ARGS")), word; bb_str_split(&rest, ' ', &word);) {
        if (word.len)
            BB_VEC_PUSH(call->heap, &words, word);
    }
    for (size_t i = 0; i < call->arg_count; i++)
        BB_VEC_PUSH(call->heap, &words, call->args[i]);
    bb_option_parser parser = bb_call_parser(call);
    parser.args = words.items;
    parser.arg_count = words.count;
    while (bb_call_next_option(call, &parser, b))
        continue;
    return parser.operands;
}

static size_t line_length(bb_call *call)
{
    uint64_t length;
    bool is_set = bb_parse_uint(bb_getenv(call, BB_STR("BC_LINE_LENGTH")), &length);
    return is_set && (length == 0 || length >= 3) ? length : DEFAULT_LINE_LENGTH;
}

static int bc_main(bb_call *call)
{
    bb_heap *heap = call->heap;
    bc b = {.parser = {.lexer = {call, .token = bb_buf_new(heap)}, .arena = {.heap = heap}},
            .machine = {call, .settings = {0, 10, 10}, .line_length = line_length(call), .digits = bb_buf_new(heap)}};
    b.parser.lexer.files = parse_arguments(call, &b);
    if (b.shows_help)
        bb_call_write_help(call, call->command);
    else if (b.shows_version)
        bb_write_format(call->out, "bc %s\n", call->command->version);
    if (b.shows_help || b.shows_version)
        return 0;

    b.machine.input = b.parser.lexer.standard_input = bb_reader_new(heap, bb_fds_get(call->fds, BB_STDIN));
    b.machine.input->tied = call->out;
    b.machine.last = bb_bc_symbol_named(&b.parser, BB_STR("last"));
    if (b.loads_library)
        load_library(&b);
    interpret(&b);
    return 0;
}

const bb_command bb_command_bc = {
    .name = "bc",
    .main = bc_main,
    .usage = "[OPTION]... [FILE]...",
    .summary = "Calculate with numbers of any length, from the files and then standard input.",
    .details = "Set scale for the digits after the point, and ibase and obase for the bases.\n"
               "Long numbers are broken at BC_LINE_LENGTH columns; 0 keeps them whole.\n",
    .version = "1.07.1",
    .options = options,
};
