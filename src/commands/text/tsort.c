/* tsort: orders items so that the first of each pair comes before the second. Where the pairs leave a choice, and in
 * breaking loops, it chooses as GNU's does. */
#include "base/arena.h"
#include "base/map.h"
#include "base/sort.h"
#include "commands/text/text.h"

typedef struct edge {
    struct node *to;
    struct edge *next;
} edge;

typedef struct node {
    bb_str name;
    edge *edges;       /* newest first */
    size_t waits_for;  /* edges that lead here from nodes not yet printed */
    struct node *link; /* in the queue of nodes to print, or on the trail that looks for a loop */
} node;

typedef struct {
    bb_call *call;
    bb_arena arena;
    bb_map names;
    BB_VEC(node *) waiting; /* by name */
} graph;

static node *node_named(graph *g, bb_str name)
{
    bb_map_entry *entry = bb_map_put(g->call->heap, &g->names, name);
    if (!entry->value) {
        node *added = entry->value = BB_ARENA_NEW(&g->arena, node);
        added->name = name;
        BB_VEC_PUSH(g->call->heap, &g->waiting, added);
    }
    return entry->value;
}

/* Returns false if the last item has no partner. */
static bool read_pairs(graph *g, bb_str text)
{
    node *first = NULL;
    for (size_t start = bb_skip_gap(text, 0), end; start < text.len; start = bb_skip_gap(text, end)) {
        bb_tick(g->call->run, 1);
        end = bb_skip_field(text, start);
        node *item = node_named(g, bb_str_slice(text, start, end));
        if (first && first != item) {
            edge *added = BB_ARENA_NEW(&g->arena, edge);
            *added = (edge){item, first->edges};
            first->edges = added;
            item->waits_for++;
        }
        first = first ? NULL : item;
    }
    return !first;
}

static int compare_names(const void *a, const void *b, void *context)
{
    (void)context;
    return bb_str_compare((*(node *const *)a)->name, (*(node *const *)b)->name);
}

/* Prints all that no loop holds up, and takes it off the waiting list. */
static void print_free_nodes(graph *g)
{
    node *head = NULL, **tail = &head;
    for (size_t i = 0; i < g->waiting.count; i++) {
        if (!g->waiting.items[i]->waits_for) {
            *tail = g->waiting.items[i];
            tail = &(*tail)->link;
        }
    }
    for (; head; head = head->link) {
        bb_write_record(g->call->out, head->name, '\n');
        for (const edge *out = head->edges; out; out = out->next) {
            bb_tick(g->call->run, 1);
            if (!--out->to->waits_for) {
                *tail = out->to;
                tail = &out->to->link;
            }
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < g->waiting.count; i++) {
        if (g->waiting.items[i]->waits_for)
            g->waiting.items[kept++] = g->waiting.items[i];
    }
    bb_tick(g->call->run, g->waiting.count);
    g->waiting.count = kept;
}

static edge **find_edge(bb_run *run, node *from, const node *to)
{
    edge **place = &from->edges;
    for (; *place && (*place)->to != to; place = &(*place)->next)
        bb_tick(run, 1);
    return *place ? place : NULL;
}

/* Walks backwards along edges until it meets its own trail, reports that loop, and removes the edge that closed it. */
static void break_loop(graph *g)
{
    node *latest = g->waiting.items[0], *candidate;
    edge **closing;
    for (size_t i = 1;; i++) {
        bb_tick(g->call->run, 1);
        candidate = g->waiting.items[i % g->waiting.count];
        if (!(closing = find_edge(g->call->run, candidate, latest)))
            continue;
        if (candidate->link)
            break;
        candidate->link = latest;
        latest = candidate;
    }
    for (const node *member = latest; member != candidate; member = member->link)
        bb_warn(g->call, "%.*s", BB_FMT(member->name));
    bb_warn(g->call, "%.*s", BB_FMT(candidate->name));
    latest->waits_for--;
    *closing = (*closing)->next;
    for (size_t i = 0; i < g->waiting.count; i++)
        g->waiting.items[i]->link = NULL;
}

static int tsort_main(bb_call *call)
{
    bb_strs operands = bb_operands_or_stdin(call, bb_call_parse(call, NULL));
    bb_expect_operands(call, operands, 1, 1);
    bb_str path = operands.items[0];
    const char *name = bb_quoted_as(call, path, BB_QUOTE_FILE_IF_NEEDED);
    graph g = {.call = call};
    bb_arena_init(&g.arena, call->heap);
    bb_reader *input = bb_require_input(call, path);
    bool paired = read_pairs(&g, bb_read_all(input));
    bb_require_read(call, input, path);
    if (!paired)
        bb_fail(call, "%s: input contains an odd number of tokens", name);
    bb_sort(call->heap, g.waiting.items, g.waiting.count, sizeof(node *), compare_names, NULL);
    for (print_free_nodes(&g); g.waiting.count; print_free_nodes(&g)) {
        bb_warn(call, "%s: input contains a loop:", name);
        call->status = 1;
        break_loop(&g);
    }
    return call->status;
}

const bb_command bb_command_tsort = {
    .name = "tsort",
    .main = tsort_main,
    .usage = "[FILE]",
    .summary = "Read pairs of items, and print all items so that the first of each pair precedes the second.",
};
