/* Pipes, and the readers and writers on top of them. */
#include "support/unit.h"

#include "base/hash.h"
#include "io/pipe.h"

typedef struct {
    bb_file *file;
    bb_str bytes;
    size_t rounds;
    int error;
} producer;

/* Writes in pieces of very different sizes. */
static int produce(void *argument)
{
    producer *self = argument;
    uint64_t random = 1;
    for (size_t round = 0; round < self->rounds && !self->error; round++) {
        for (bb_str rest = self->bytes; rest.len && !self->error;) {
            bb_str piece = bb_str_take(rest, 1 + bb_random_next(&random) % (1 << bb_random_next(&random) % 18));
            self->error = bb_file_write(self->file, piece);
            rest = bb_str_drop(rest, piece.len);
        }
    }
    bb_file_release(self->file);
    return 0;
}

static bb_reader *read_from(bb_run *run, producer *source, bb_task **task)
{
    bb_pipe_ends ends = bb_pipe_new(run);
    source->file = ends.writer;
    *task = bb_task_start(run, produce, NULL, source);
    bb_reader *reader = bb_reader_new(run->heap, ends.reader);
    bb_file_release(ends.reader);
    return reader;
}

static bb_str random_bytes(bb_heap *heap, size_t count)
{
    bb_buf bytes = bb_buf_new(heap);
    for (uint64_t random = 2; bytes.len < count;)
        bb_buf_add_byte(&bytes, (char)bb_random_next(&random));
    return bb_buf_str(&bytes);
}

TEST_IN_RUN(records_arrive_whole_however_they_were_written)
{
    producer source = {.bytes = random_bytes(run->heap, 1000000), .rounds = 1};
    bb_task *task;
    bb_reader *reader = read_from(run, &source, &task);
    bb_buf received = bb_buf_new(run->heap);
    for (bb_str record; bb_read_record(reader, '\n', &record);) {
        CHECK(!bb_str_has(record, '\n'));
        bb_buf_add(&received, record);
        bb_buf_fill(&received, '\n', !reader->unterminated);
    }
    CHECK(bb_task_join(task, BB_NEVER) && bb_str_eq(bb_buf_str(&received), source.bytes));
}

TEST_IN_RUN(memory_does_not_grow_with_the_stream)
{
    producer source = {.bytes = random_bytes(run->heap, 100000), .rounds = 300};
    size_t before = run->memory_used, peak = 0, total = 0;
    bb_task *task;
    bb_reader *reader = read_from(run, &source, &task);
    for (bb_str block; bb_read_block(reader, &block); total += block.len)
        peak = BB_MAX(peak, run->memory_used);
    CHECK(bb_task_join(task, BB_NEVER) && total == 30000000 && peak - before < 1 << 20);
}

TEST_IN_RUN(an_endless_writer_learns_that_its_reader_has_left)
{
    producer source = {.bytes = BB_STR("y\n"), .rounds = SIZE_MAX};
    bb_task *task;
    bb_reader *reader = read_from(run, &source, &task);
    bb_str record;
    CHECK(bb_read_record(reader, '\n', &record) && bb_str_is(record, "y"));
    bb_reader_close(reader);
    CHECK(bb_task_join(task, BB_NEVER) && source.error == EPIPE);
}

TEST_IN_RUN(a_read_can_time_out_and_bytes_can_be_put_back)
{
    bb_pipe_ends ends = bb_pipe_new(run);
    bb_chunk chunk;
    CHECK_INT(bb_file_read(ends.reader, bb_clock_after(run, 5), &chunk), ETIMEDOUT);
    bb_file_write(ends.writer, BB_STR("abc"));
    bb_file_read(ends.reader, BB_NEVER, &chunk);
    bb_file_unread(ends.reader, (bb_chunk){chunk.blob, bb_str_drop(chunk.bytes, 1)});
    bb_file_write(ends.writer, BB_STR("d"));
    bb_file_release(ends.writer);
    CHECK_TEXT(bb_read_all(bb_reader_new(run->heap, ends.reader)), "bcd");
}

TEST_IN_RUN(a_long_chunk_passes_without_a_copy)
{
    bb_pipe_ends ends = bb_pipe_new(run);
    bb_blob *blob = bb_blob_new(run->heap, 30000);
    bb_chunk sent = {blob, {memset(blob->bytes, 'x', 30000), blob->used = 30000}}, received;
    bb_file_write_chunk(ends.writer, sent);
    bb_file_read(ends.reader, BB_NEVER, &received);
    CHECK(received.bytes.ptr == sent.bytes.ptr && received.bytes.len == sent.bytes.len);
    bb_chunk_release(&received);
    bb_chunk_release(&sent);
}
