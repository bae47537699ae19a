#pragma once

#include "formats/notation/notation.h"
#include "formats/table/table_reader.h"
#include "posdb/table.h"

namespace posdb {

/// What stands behind a Table, for the Python module. It is not installed.
struct TableAccess {
  static const TableReader& reader(const Table& table);
  static const Notation& notation(const Table& table);
};

}  // namespace posdb
