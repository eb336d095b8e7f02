/* Blobs for files with holes. */
#ifndef BB_BLOB_ZEROS_H
#define BB_BLOB_ZEROS_H

#include "base/blob.h"

/* As bb_blob_try_new_lasting, with every byte zero. The pages of a large one take no time until they are used. */
bb_blob *bb_blob_try_new_zeros(bb_engine *engine, size_t capacity);

#endif
