#include "formats/notation/point_rows.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <vector>

#include "formats/text/strings.h"
#include "posdb/error.h"

namespace posdb {
namespace {

/// The cells of each row, by its number.
using PointRows = std::map<int, std::string>;

/// Where the lines are drawn with dashes, a dash is no cell. The mark of a move is an empty one.
std::string cells_in_drawn_row(std::string_view line, bool has_dashed_lines) {
  std::string cells;
  // A second board may stand beside the first.
  for (line = line.substr(0, line.find_first_of("0123456789")); !line.empty();) {
    const std::string_view one = first_character(line);
    line.remove_prefix(one.size());
    if (has(" \t|/\\", one[0]) || (one >= "\u2500" && one <= "\u257F") ||
        (one == "-" && has_dashed_lines))
      continue;
    cells += has("!+=?-", one[0]) ? "." : one;
  }
  return cells;
}

PointRows drawn_rows(std::string_view text, bool has_dashed_lines) {
  PointRows rows;
  for (std::string_view line : words(text, "\r\n")) {
    line = trim(line);
    const std::string_view label = line.substr(0, line.find_first_not_of("0123456789"));
    const std::optional<int> number = parse_natural(label);
    if (!number) continue;
    if (!rows.emplace(*number, cells_in_drawn_row(line.substr(label.size()), has_dashed_lines))
             .second)
      throw InputError(fmt::format("row {} is drawn twice", *number));
  }
  if (rows.empty()) throw InputError("start each row of a drawn board with its number");
  return rows;
}

}  // namespace

std::string cells_on_points(const Game& game, std::string_view text) {
  std::map<int, std::map<int, int>> sites;  // By the number of the row, and the column.
  for (int site = 0; const auto& [column, row] : game.presentation().geometry.points)
    sites[row + 1][column] = site++;
  const bool has_box_lines = text.find("\u2500") != std::string_view::npos ||
                             text.find("\u2502") != std::string_view::npos;
  PointRows rows;
  if (has_box_lines || has(text, '|')) {
    rows = drawn_rows(text, !has_box_lines);
  } else {
    auto lines = words(text, "/\r\n");
    std::erase_if(lines, [](std::string_view line) { return trim(line).empty(); });
    if (lines.size() != sites.size())
      throw InputError(
          fmt::format("{}, where the board has {}", counted(lines.size(), "row"), sites.size()));
    for (auto line = lines.begin(); const auto& [number, own] : sites)
      rows[number] = fmt::to_string(fmt::join(words(*line++, " \t,"), ""));
  }
  std::string cells(game.cells(), '.');
  for (const auto& [number, own] : sites) {
    const std::string& row = rows[number];
    if (row.size() != own.size())
      throw InputError(fmt::format("row {} has {}, where the board has {}", number,
                                   counted(row.size(), "point"), own.size()));
    for (auto cell = row.begin(); const auto& [column, site] : own) cells[site] = *cell++;
  }
  if (rows.size() > sites.size()) throw InputError("a row is drawn that the board does not have");
  return cells;
}

}  // namespace posdb
