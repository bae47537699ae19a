#pragma once

#include "formats/table/dense_chunk.h"
#include "generator/encoding/census.h"
#include "solver/dense/tier_rows.h"

// What a table gets of a solved tier.

namespace posdb::dense {

/// Adds the tier's positions to the counts.
void count_classes(const Schedule& schedule, const Sections& sections, TierRows& rows,
                   const JobControl& control, Census& census);

DenseCut cut_of(const Schedule& schedule, const Schedule::Section& section);

/// One of a section's chunks. Any thread may ask.
ChunkContent encode_chunk(const Schedule& schedule, const Section& section, std::size_t chunk);

/// The greatest length in such a chunk, or without depths 0.
int longest_in(const Schedule& schedule, const Section& section, const ChunkContent& content);

/// How many blocks a stored one stands for.
std::size_t orbit_size(const BlockSpace& space, BlockKey key);

}  // namespace posdb::dense
