#include "commands/data/checksum.h"

#include <openssl/err.h>
#include <openssl/evp.h>

#include "base/scan_codes.h"
#include "commands/data/dump.h"

static const struct {
    const char *tag;
    size_t bits;
    const char *library_name;
} kinds[BB_SUM_KINDS] = {
    {"BSD", 16, NULL},         {"SYSV", 16, NULL},
    {"CRC", 32, NULL},         {"MD5", 128, "MD5"},
    {"SHA1", 160, "SHA1"},     {"SHA224", 224, "SHA224"},
    {"SHA256", 256, "SHA256"}, {"SHA384", 384, "SHA384"},
    {"SHA512", 512, "SHA512"}, {"BLAKE2b", 512, "BLAKE2b512"},
    {"SM3", 256, "SM3"},
};

struct bb_summer {
    bb_call *call;
    EVP_MD_CTX *context;
    bb_sum_kind prepared; /* the digest that `context` has looked up */
    bb_finalizer finalizer;
    bb_buf result;
};

const char *bb_sum_tag(bb_sum_kind kind)
{
    return kinds[kind].tag;
}

size_t bb_sum_digits(bb_sum_kind kind)
{
    return kinds[kind].bits / 4;
}

static void free_context(bb_finalizer *finalizer)
{
    EVP_MD_CTX_free(BB_CONTAINER(finalizer, bb_summer, finalizer)->context);
}

bb_summer *bb_summer_new(bb_call *call)
{
    bb_summer *summer = BB_NEW(call->heap, bb_summer);
    summer->call = call;
    summer->result = bb_buf_new(call->heap);
    bb_finalizer_add(call->heap, &summer->finalizer, free_context);
    return summer;
}

static void require(bb_summer *summer, bb_sum_kind kind, bool succeeded)
{
    if (succeeded)
        return;
    ERR_clear_error();
    bb_fail(summer->call, "%s is not available from libcrypto", kinds[kind].tag);
}

static void add_digest(bb_summer *summer, bb_sum_kind kind, bb_reader *input)
{
    if (!summer->context)
        require(summer, kind, (summer->context = EVP_MD_CTX_new()));
    const EVP_MD *method = NULL;
    if (summer->prepared != kind)
        require(summer, kind, (method = EVP_get_digestbyname(kinds[kind].library_name)));
    require(summer, kind, EVP_DigestInit_ex(summer->context, method, NULL));
    summer->prepared = kind;
    for (bb_str block; bb_read_block(input, &block);)
        require(summer, kind, EVP_DigestUpdate(summer->context, block.ptr, block.len));
    unsigned char digest[EVP_MAX_MD_SIZE];
    unsigned length;
    require(summer, kind, EVP_DigestFinal_ex(summer->context, digest, &length));
    for (unsigned i = 0; i < length; i++, summer->result.len += 2)
        bb_put_digits(bb_buf_reserve(&summer->result, 2), 2, digest[i], 16);
}

static uint32_t continue_sum(bb_sum_kind kind, uint32_t sum, bb_str bytes)
{
    if (kind == BB_SUM_CRC)
        return bb_scan_crc(sum, bytes);
    if (kind == BB_SUM_SYSV) {
        for (size_t i = 0; i < bytes.len; i++)
            sum += (unsigned char)bytes.ptr[i];
        return sum;
    }
    uint16_t turning = (uint16_t)sum;
    for (size_t i = 0; i < bytes.len; i++)
        turning = (uint16_t)((uint16_t)(turning >> 1 | turning << 15) + (unsigned char)bytes.ptr[i]);
    return turning;
}

static void add_sum_and_size(bb_buf *out, bb_sum_kind kind, bb_reader *input)
{
    uint32_t sum = 0;
    unsigned long long size = 0;
    for (bb_str block; bb_read_block(input, &block); size += block.len)
        sum = continue_sum(kind, sum, block);
    if (kind == BB_SUM_BSD) {
        bb_buf_printf(out, "%05u %5llu", sum, (size + 1023) / 1024);
    } else if (kind == BB_SUM_SYSV) {
        sum = (sum & 0xffff) + (sum >> 16);
        bb_buf_printf(out, "%u %llu", (sum & 0xffff) + (sum >> 16), (size + 511) / 512);
    } else {
        char trailer[sizeof size];
        size_t length = 0;
        for (uint64_t rest = size; rest; rest >>= 8)
            trailer[length++] = (char)rest;
        bb_buf_printf(out, "%u %llu", ~bb_scan_crc(sum, (bb_str){trailer, length}), size);
    }
}

bb_str bb_sum_input(bb_summer *summer, bb_sum_kind kind, bb_reader *input)
{
    summer->result.len = 0;
    if (kind >= BB_SUM_MD5)
        add_digest(summer, kind, input);
    else
        add_sum_and_size(&summer->result, kind, input);
    return bb_buf_str(&summer->result);
}

void bb_write_sum_name(bb_writer *out, bb_str name, bool escaped)
{
    if (!escaped) {
        bb_write(out, name);
        return;
    }
    for (size_t i = 0; i < name.len; i++) {
        char byte = name.ptr[i];
        if (byte == '\n' || byte == '\r' || byte == '\\')
            bb_write_byte(out, '\\');
        bb_write_byte(out, byte == '\n' ? 'n' : byte == '\r' ? 'r' : byte);
    }
}
