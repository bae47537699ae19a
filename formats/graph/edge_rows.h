#pragma once

#include <cstdint>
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
  /// Whether it has three fields, and the third is a number.
  bool is_weighted() const;
};
using EdgeRows = std::vector<EdgeRow>;

/// With a decimal point or a decimal comma.
bool is_table_number(std::string_view text);

/// Drops the attributes that NetworkX appends, and quotes the tuples that it uses as names.
std::string without_python(std::string_view text);

/// Throws InputError.
EdgeRows split_edge_rows(const GraphText& text);

enum class EdgeHeader : std::uint8_t {
  None,
  Plain,
  NamesColumns,  ///< It says which two columns to take, so the others are gone too.
};

/// Removes a header that can be nothing else, and any column of row numbers.
EdgeHeader take_edge_header(EdgeRows& rows, const GraphText& text);

/// Refuses a first row that may as well be a header or a title.
void doubt_first_row(const EdgeRows& rows, const GraphText& text);

}  // namespace posdb
