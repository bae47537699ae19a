#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

namespace posdb {

using TextRow = std::vector<std::string>;

/// Rows as a table for people. The first column is flush left, and the others flush right.
inline std::string aligned(const std::vector<TextRow>& rows) {
  std::vector<std::size_t> widths(rows[0].size());
  for (const TextRow& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const TextRow& row : rows) {
    text += fmt::format("{:<{}}", row[0], widths[0]);
    for (std::size_t i = 1; i < row.size(); ++i) text += fmt::format("  {:>{}}", row[i], widths[i]);
    text += '\n';
  }
  return text;
}

}  // namespace posdb
