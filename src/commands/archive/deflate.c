#define ZLIB_CONST

#include "commands/archive/deflate.h"

#include <zlib.h>

enum {
    PIECE = 64 * 1024,
    GZIP_WINDOW = 16 + MAX_WBITS,
    MEMORY_LEVEL = 9,
    UNIX = 3,
    FIXED_OVERHEAD = 18,
};

static void *allocate(void *heap, unsigned count, unsigned size)
{
    return bb_try_alloc(heap, bb_size_mul(count, size));
}

static void release(void *heap, void *block)
{
    bb_free(heap, block);
}

static z_stream stream_on(bb_heap *heap)
{
    return (z_stream){.zalloc = allocate, .zfree = release, .opaque = heap};
}

static int check_memory(const z_stream *stream, int status)
{
    if (status == Z_MEM_ERROR)
        bb_limit_exceeded(((bb_heap *)stream->opaque)->run, BB_LIMIT_MEMORY_BYTES);
    return status;
}

/* Runs `step` on the start of `*input`, drops what it used, and returns its status. */
static int advance(z_stream *stream, int (*step)(z_streamp, int), int flush, bb_str *input, bb_str *output)
{
    size_t offered = BB_MIN(input->len, PIECE);
    stream->next_in = (const Bytef *)input->ptr;
    stream->avail_in = (uInt)offered;
    stream->next_out = (Bytef *)output->ptr;
    stream->avail_out = (uInt)output->len;
    int status = check_memory(stream, step(stream, flush));
    *input = bb_str_drop(*input, offered - stream->avail_in);
    output->len -= stream->avail_out;
    bb_spend(((bb_heap *)stream->opaque)->run, 1 + (offered - stream->avail_in + output->len) / 4);
    return status;
}

static uint64_t overhead_with(bb_str name)
{
    return FIXED_OVERHEAD + (name.len ? name.len + 1 : 0);
}

struct bb_gzip {
    z_stream stream;
    gz_header header;
    int level;
    bb_writer *out;
    bb_gzip_facts facts;
};

bb_gzip *bb_gzip_new(bb_call *call, bb_writer *out, int level, bb_str name, int64_t modified)
{
    bb_gzip *gzip = BB_NEW(call->heap, bb_gzip);
    gzip->stream = stream_on(call->heap);
    gzip->level = level;
    gzip->out = out;
    gzip->facts.overhead = overhead_with(name);
    gzip->header = (gz_header){.time = modified > 0 && modified <= UINT32_MAX ? (uLong)modified : 0, .os = UNIX};
    if (name.len)
        gzip->header.name = (Bytef *)bb_str_clone(call->heap, name).ptr;
    check_memory(&gzip->stream,
                 deflateInit2(&gzip->stream, level, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL, Z_DEFAULT_STRATEGY));
    deflateSetHeader(&gzip->stream, &gzip->header);
    return gzip;
}

static int compress_some(bb_gzip *gzip, int flush, bb_str *bytes)
{
    bb_str piece = bb_str_take(*bytes, BB_DEFLATE_PIECE);
    size_t offered = piece.len;
    bb_tick(gzip->out->run, bb_deflate_steps(gzip->level, offered));
    bb_str room = {bb_writer_reserve(gzip->out, PIECE / 16), PIECE / 16};
    int status = advance(&gzip->stream, deflate, flush, &piece, &room);
    *bytes = bb_str_drop(*bytes, offered - piece.len);
    bb_writer_commit(gzip->out, room.len);
    gzip->facts.packed_size += room.len;
    return status;
}

void bb_gzip_write(bb_gzip *gzip, bb_str bytes)
{
    gzip->facts.plain_size += bytes.len;
    while (bytes.len)
        compress_some(gzip, Z_NO_FLUSH, &bytes);
}

bb_gzip_facts bb_gzip_finish(bb_gzip *gzip)
{
    while (compress_some(gzip, Z_FINISH, &(bb_str){0}) == Z_OK)
        continue;
    bb_heap *heap = gzip->stream.opaque;
    bb_gzip_facts facts = gzip->facts;
    deflateEnd(&gzip->stream);
    bb_free(heap, gzip->header.name);
    bb_free(heap, gzip);
    return facts;
}

size_t bb_deflated_size(bb_call *call, bb_str bytes, int level)
{
    bb_file *nowhere = bb_file_null(call->run);
    bb_writer *out = bb_output_to(call, nowhere);
    bb_file_release(nowhere);
    bb_gzip *gzip = bb_gzip_new(call, out, level, BB_STR(""), 0);
    bb_gzip_write(gzip, bytes);
    bb_gzip_facts facts = bb_gzip_finish(gzip);
    bb_close_output(call, out);
    return (size_t)(facts.packed_size - facts.overhead);
}

static bool has_input(bb_reader *reader, size_t count)
{
    while (reader->window.len < count)
        if (!bb_reader_extend(reader))
            return false;
    return true;
}

bool bb_reader_starts(bb_reader *reader, bb_str magic)
{
    return has_input(reader, magic.len) && bb_str_starts(reader->window, magic);
}

typedef struct {
    bb_gunzip visible;
    z_stream stream;
    gz_header header;
    bb_reader *input;
    enum { BEFORE_FIRST, INSIDE, BETWEEN, COPYING, DONE } state;
    bool copies_other;
    char name[BB_NAME_MAX + 1];
    char block[PIECE];
} decoder;

bb_gunzip *bb_gunzip_new(bb_reader *input, bool copies_other)
{
    decoder *d = memset(bb_alloc(input->heap, sizeof *d), 0, offsetof(decoder, block));
    d->stream = stream_on(input->heap);
    d->input = input;
    d->copies_other = copies_other;
    d->header = (gz_header){.name = (Bytef *)d->name, .name_max = BB_NAME_MAX};
    check_memory(&d->stream, inflateInit2(&d->stream, GZIP_WINDOW));
    inflateGetHeader(&d->stream, &d->header);
    return &d->visible;
}

static void give_up(decoder *d, const char *problem)
{
    d->visible.problem = d->input->error ? bb_error_text(d->input->error) : problem;
    d->state = DONE;
}

/* Zeros after the last stream are padding. */
static void skip_trailer(decoder *d)
{
    for (bb_str block; !d->visible.trailing_garbage && bb_read_block(d->input, &block);)
        d->visible.trailing_garbage = bb_scan_count(block, '\0') != block.len;
    give_up(d, NULL);
}

static void start_stream(decoder *d)
{
    if (bb_reader_starts(d->input, BB_GZIP_MAGIC)) {
        if (d->state == BETWEEN)
            inflateReset(&d->stream);
        d->state = INSIDE;
    } else if (d->copies_other) {
        d->state = COPYING;
    } else if (d->state == BETWEEN) {
        skip_trailer(d);
    } else {
        give_up(d, d->input->window.len < 2 ? "unexpected end of file" : "not in gzip format");
    }
}

static const char *explain(const char *message)
{
    if (message && strcmp(message, "incorrect data check") == 0)
        return "invalid compressed data--crc error";
    if (message && strcmp(message, "incorrect length check") == 0)
        return "invalid compressed data--length error";
    return "invalid compressed data--format violated";
}

static bb_str decompress_some(decoder *d)
{
    bb_gzip_facts *facts = &d->visible.facts;
    bb_str block = {d->block, sizeof d->block};
    has_input(d->input, 1);
    size_t available = d->input->window.len;
    int status = advance(&d->stream, inflate, Z_NO_FLUSH, &d->input->window, &block);
    facts->name = bb_str_of(d->name);
    facts->modified = (int64_t)d->header.time;
    facts->plain_size += block.len;
    facts->packed_size += available - d->input->window.len;
    facts->overhead = overhead_with(facts->name);
    facts->checksum = (uint32_t)d->stream.adler;
    if (status == Z_STREAM_END)
        d->state = BETWEEN;
    else if (status != Z_OK)
        give_up(d, status == Z_BUF_ERROR ? "unexpected end of file" : explain(d->stream.msg));
    return block;
}

bool bb_gunzip_read(bb_gunzip *gunzip, bb_str *block)
{
    decoder *d = BB_CONTAINER(gunzip, decoder, visible);
    *block = (bb_str){0};
    while (!block->len && d->state != DONE) {
        bb_tick(d->input->heap->run, 1);
        if (d->state == INSIDE)
            *block = decompress_some(d);
        else if (d->state != COPYING)
            start_stream(d);
        else if (!bb_read_block(d->input, block))
            give_up(d, NULL);
    }
    return block->len > 0;
}

void bb_gunzip_free(bb_gunzip *gunzip)
{
    decoder *d = BB_CONTAINER(gunzip, decoder, visible);
    bb_heap *heap = d->stream.opaque;
    inflateEnd(&d->stream);
    bb_free(heap, d);
}

void bb_gunzip_report(bb_call *call, bb_str name, const char *problem)
{
    bb_write_stderr(call, bb_str_printf(call->heap, "\ngzip: %.*s: %s\n", BB_FMT(name), problem));
}
