/* The ways into the parser. */
#include "syntax/parser.h"

enum { FIRST_WINDOW = 256 };

typedef struct {
    bb_parser parser;
    bb_word_context context;
    union {
        bb_statement *statements;
        bb_word *word;
        bb_assignment *assignment;
    };
} parse_job;

static bool run_job(parse_job *job, void (*body)(void *), bb_arena *arena, const bb_source *source,
                    bb_diagnostics *diagnostics)
{
    bb_parser_init(&job->parser, arena, source, diagnostics);
    return bb_parser_run(&job->parser, body, job);
}

static void free_diagnostics(bb_run *run, bb_diagnostics *diagnostics)
{
    bb_str_free(run->heap, diagnostics->error);
    bb_str_free(run->heap, diagnostics->warning);
}

static void parse_script(void *argument)
{
    parse_job *job = argument;
    job->statements = bb_parse_script(&job->parser);
}

/* The parser copies its text, and a script that is parsed line by line must not be copied whole for each. So this
 * tries a few lines, and more while the parser runs into their end. */
static bool parse_first_line(parse_job *job, bb_arena *arena, const bb_source *source, bb_diagnostics *diagnostics)
{
    bb_source window = *source;
    for (size_t size = FIRST_WINDOW;; size = bb_size_mul(window.text.len, 4)) {
        size_t last_line = bb_str_find(bb_str_drop(source->text, size), '\n');
        window.text = bb_str_take(source->text, bb_size_add(size + 1, last_line));
        bool parsed = run_job(job, parse_script, arena, &window, diagnostics);
        if (window.text.len == source->text.len || (parsed && job->parser.at < job->parser.end))
            return parsed;
        free_diagnostics(job->parser.run, diagnostics);
        bb_arena_release(arena);
    }
}

static void release_tree(void *tree)
{
    bb_tree_release(tree);
}

bb_tree *bb_parse(bb_run *run, const bb_source *source, bb_diagnostics *diagnostics)
{
    bb_limit_check(run, BB_LIMIT_INPUT_SIZE, source->text.len);
    if (source->text.len > UINT32_MAX)
        bb_limit_exceeded(run, BB_LIMIT_INPUT_SIZE);
    bb_tree *tree = bb_tree_new(run);

    bb_cleanup cleanup;
    bb_cleanup_push(run, &cleanup, release_tree, tree);
    parse_job job;
    if (source->one_line ? !parse_first_line(&job, &tree->arena, source, diagnostics)
                         : !run_job(&job, parse_script, &tree->arena, source, diagnostics)) {
        bb_cleanup_finish(run, &cleanup);
        return NULL;
    }
    bb_cleanup_pop(run, &cleanup);
    tree->statements = job.statements;
    return tree;
}

bb_tree *bb_tree_new(bb_run *run)
{
    bb_tree *tree = bb_alloc(run->heap, sizeof *tree);
    *tree = (bb_tree){.references = 1};
    bb_arena_init(&tree->arena, run->heap);
    return tree;
}

void bb_tree_release(bb_tree *tree)
{
    if (--tree->references)
        return;
    bb_heap *heap = tree->arena.heap;
    bb_arena_release(&tree->arena);
    bb_free(heap, tree);
}

static bool run_fragment(parse_job *job, void (*body)(void *), bb_arena *arena, bb_str text,
                         bb_diagnostics *diagnostics)
{
    bb_source source = {.text = text, .first_line = 1};
    return run_job(job, body, arena, &source, diagnostics);
}

static void parse_whole_word(void *argument)
{
    static const bb_quoting quotings[] = {
        [BB_WORD_SUBSCRIPT] = BB_UNQUOTED,
        [BB_WORD_ARITHMETIC] = BB_IN_ARITHMETIC,
        [BB_WORD_HERE_DOC] = BB_IN_HERE_DOC,
    };
    parse_job *job = argument;
    bb_parser *p = &job->parser;
    bb_parts parts = {0};
    bb_read_parts(p, &parts, quotings[job->context], 0);
    job->word = bb_word_new(p, bb_parts_finish(p, &parts), 0);
}

bb_word *bb_parse_word(bb_arena *arena, bb_str text, bb_word_context context, bb_diagnostics *diagnostics)
{
    parse_job job;
    job.context = context;
    return run_fragment(&job, parse_whole_word, arena, text, diagnostics) ? job.word : NULL;
}

static void parse_whole_compound(void *argument)
{
    parse_job *job = argument;
    bb_parser *p = &job->parser;
    bb_token_scan(p);
    if (p->token.kind != BB_TOKEN_OPEN)
        bb_token_unexpected(p);
    bb_assignment *assignment = job->assignment = BB_ARENA_NEW(p->arena, bb_assignment);
    assignment->compound = true;
    assignment->elements = bb_read_elements(p);
    assignment->source = bb_parser_since(p, 0);
    bb_token_scan(p);
    bb_token_skip_newlines(p);
    if (p->token.kind != BB_TOKEN_END)
        bb_token_unexpected(p);
}

bb_assignment *bb_parse_compound(bb_arena *arena, bb_str text, bb_diagnostics *diagnostics)
{
    parse_job job;
    return run_fragment(&job, parse_whole_compound, arena, text, diagnostics) ? job.assignment : NULL;
}

static void parse_brace_result(void *argument)
{
    parse_job *job = argument;
    bb_parser *p = &job->parser;
    bb_parts parts = {0};
    while (bb_read_parts(p, &parts, BB_UNQUOTED, BB_BYTE_ANGLE)) {
        if (!bb_read_process(p, &parts))
            bb_parts_take(p, &parts, BB_UNQUOTED, 1);
    }
    job->word = bb_word_new(p, bb_parts_finish(p, &parts), 0);
    bb_word_mark_tildes(p, job->word, BB_WORD_SINGLE);
}

bb_word *bb_parse_brace_result(bb_arena *arena, bb_str text)
{
    parse_job job;
    bb_diagnostics diagnostics;
    bool parsed = run_fragment(&job, parse_brace_result, arena, text, &diagnostics);
    free_diagnostics(arena->heap->run, &diagnostics);
    return parsed ? job.word : NULL;
}
