#pragma once

#include "formats/notation/notation.h"
#include "posdb/table.h"
#include "solver/runtime/resources.h"
#include "tools/suite/source.h"

namespace posdb {

/// What stands behind a Table, for the Python module. It is not installed.
struct TableAccess {
  static suite::Source source(const Table& table);
  /// Runs a job within the table's limits, with its threads and its memory.
  static void run(const Table& table, const std::function<void(const Resources&)>& job);
  static const Notation& notation(const Table& table);
};

}  // namespace posdb
