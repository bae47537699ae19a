#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/notation/list_reader.h"

namespace posdb {

/// Whether a header row calls the column of positions this.
bool names_position_column(std::string_view field);

/// Which column holds the positions, if these fields are a header row.
std::optional<std::size_t> position_column(const Notation& notation,
                                           const std::vector<std::string>& fields);

/// `Notation::read`, whose errors also tell of what may have strayed into a list.
ParsedPosition parse_listed(const Notation& notation, std::string_view text);

/// Reads the lines of a list of positions as people and programs write them: with blank lines,
/// comments, quotes, a header row, or further columns that cannot be part of the position.
class PositionList : public ListReader {
 public:
  PositionList(const Notation& notation, LineReader& in) : ListReader(notation, in) {}

  /// The position in the row that `next` gave, or nothing if the row is not meant to hold one.
  /// Throws InputError for a row that cannot be read; the list can still go on.
  std::optional<ParsedPosition> read();

 private:
  ParsedPosition parse(std::string_view text) const { return parse_listed(notation_, text); }
  bool take_header(const std::vector<std::string>& fields, char separator);
  std::size_t extent(const std::vector<std::string>& fields, char separator) const;
};

}  // namespace posdb
