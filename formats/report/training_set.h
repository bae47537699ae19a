#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "formats/io/bytes.h"
#include "formats/report/example.h"

namespace posdb {

/// An array of signed little-endian numbers, with a row for each example.
struct NamedArray {
  std::string_view name;
  std::size_t width = 1;               ///< The bytes of one number.
  std::vector<std::size_t> row_shape;  ///< Empty if a row is one number.
  Bytes bytes;
};

/// `boards`, `to_move`, `results`, `move_results` and as the columns say `depths`, `scores` and
/// `nodes`, for examples that have
/// their options. docs/library.md describes them.
std::vector<NamedArray> training_set(const Game& game, std::span<const Example> examples,
                                     const Columns& columns);

/// `more` has the same arrays, with further rows.
void append_rows(std::vector<NamedArray>& arrays, const std::vector<NamedArray>& more);

}  // namespace posdb
