#pragma once

#include <cstdint>

#include "formats/table/table_reader.h"
#include "solver/runtime/resources.h"
#include "solver/runtime/team.h"

namespace posdb {

struct VerifyOptions {
  Resources resources;
  bool deep = false;         ///< Check every result against its options.
  std::uint64_t sample = 0;  ///< Check this many random positions by the plain rules.
  std::uint64_t seed = 1;
  Team* team = nullptr;  ///< Ranks to lead in the deep check of a frontier table.
};

/// Checks every byte of a table, and then what the options ask. Throws DamagedFile. Returns how
/// many positions of the sample a search confirmed too.
std::uint64_t verify(const TableReader& table, const VerifyOptions& options = {});

}  // namespace posdb
