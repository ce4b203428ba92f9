/* libdeflate, taking its memory from GLib. It then runs out as everything else does, which the
 * program turns into a refusal. */
#pragma once

#include <glib.h>
#include <libdeflate.h>

typedef struct libdeflate_compressor DyeCompressor;
typedef struct libdeflate_decompressor DyeDecompressor;

DyeCompressor *dye_compressor_new (int level);
DyeDecompressor *dye_decompressor_new (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeCompressor, libdeflate_free_compressor)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeDecompressor, libdeflate_free_decompressor)
