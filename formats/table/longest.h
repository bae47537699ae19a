#pragma once

#include "formats/table/table_reader.h"
#include "generator/compiler/orbits.h"

namespace posdb {

/// The greatest depth in a table, and a legal position that has it for one side to move.
struct Longest {
  int depth = 0;
  Situation situation;
};

/// Nothing if the table has no depths, or only draws. It reads a few chunks of a table, and all
/// those of a book. Throws DamagedFile.
std::optional<Longest> longest_of(const TableReader& table);

}  // namespace posdb
