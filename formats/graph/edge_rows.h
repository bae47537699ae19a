#pragma once

#include <string>
#include <vector>

#include "formats/graph/graph_text.h"

// An edge list as a table.

namespace posdb {

struct EdgeRow {
  const GraphText::Line* line;
  std::vector<std::string> fields;  ///< At least one.

  /// Whether its first two fields, or its only one, are numbers.
  bool is_numeric() const;
};
using EdgeRows = std::vector<EdgeRow>;

/// With a decimal point or a decimal comma.
bool is_table_number(std::string_view text);

/// Drops the attributes that NetworkX appends, and quotes the tuples that it uses as names.
std::string without_python(std::string_view text);

/// Throws InputError.
EdgeRows split_edge_rows(const GraphText& text);

/// Removes any header, and any column of row numbers. Returns whether the header said which columns
/// to take; the others are then gone too. With `guess`, it also goes by weaker signs, and warns.
bool take_edge_header(EdgeRows& rows, const GraphText& text, bool guess);

}  // namespace posdb
