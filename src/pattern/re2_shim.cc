#include "pattern/re2_shim.h"

#include <re2/re2.h>

#include <memory>
#include <vector>

struct bb_re2_handle {
    bb_re2_handle(re2::StringPiece pattern, const RE2::Options &options) : regex(pattern, options)
    {
    }

    RE2 regex;
    std::vector<re2::StringPiece> groups;
};

bb_re2_handle *bb_re2_shim_new(const char *pattern, size_t length, bool utf8, bool longest, size_t max_memory)
{
    try {
        RE2::Options options;
        options.set_encoding(utf8 ? RE2::Options::EncodingUTF8 : RE2::Options::EncodingLatin1);
        options.set_longest_match(longest);
        options.set_max_mem(static_cast<int64_t>(max_memory));
        options.set_log_errors(false);
        std::unique_ptr<bb_re2_handle> handle(new bb_re2_handle(re2::StringPiece(pattern, length), options));
        return handle->regex.ok() ? handle.release() : nullptr;
    } catch (...) {
        return nullptr;
    }
}

void bb_re2_shim_free(bb_re2_handle *handle)
{
    delete handle;
}

int bb_re2_shim_match(bb_re2_handle *handle, const char *text, size_t length, size_t from, size_t group_count)
{
    try {
        handle->groups.resize(group_count);
        return handle->regex.Match(re2::StringPiece(text, length), from, length, RE2::UNANCHORED, handle->groups.data(),
                                   static_cast<int>(group_count));
    } catch (...) {
        return -1;
    }
}

const char *bb_re2_shim_group(const bb_re2_handle *handle, size_t group, size_t *length)
{
    *length = handle->groups[group].size();
    return handle->groups[group].data();
}
