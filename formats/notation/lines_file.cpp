#include "formats/notation/lines_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/text/fields.h"
#include "formats/text/strings.h"
#include "generator/encoding/cell_set.h"
#include "posdb/error.h"

namespace posdb {
namespace {

constexpr std::size_t kMaxWinningLines = 100'000;

struct ListedLine {
  std::size_t line_number;
  std::vector<std::string> cells;
  bool quoted;
};

std::vector<std::string> cells_of(std::string_view line) {
  const std::string text = plain_text(line);
  std::string_view row = trim(strip_comment(text));
  if (is_separator_note(row)) return {};
  if (!is_text(row)) throw InputError("this is not text");
  for (const std::string_view brackets : {"[]", "{}", "()"}) {
    const std::string_view bare = trim(row, ", ");
    if (bare.starts_with(brackets[0]) && bare.find(brackets[1]) == bare.size() - 1)
      row = trim(bare, brackets);
  }
  const char separator = separator_of(row);
  std::vector<std::string> cells = split_fields(row, separator);
  std::erase(cells, "");
  for (const std::string& cell : cells) {
    const bool in_quotes = row.find_first_of("\"'") != std::string_view::npos && cells.size() > 1;
    if (!in_quotes && cell.find_first_of(" ,;()[]{}") != std::string::npos) {
      throw InputError(fmt::format(
          "{} may be one cell or several; use one kind of separator, and quote such a name",
          quote(cell)));
    }
  }
  return cells;
}

/// A title or a header would otherwise become a winning line of cells that nobody meant.
void refuse_stray_words(const std::vector<ListedLine>& rows, const LineReader& in) {
  const auto numeric = [](const ListedLine& row) {
    return std::ranges::all_of(row.cells, all_digits);
  };
  if (2 * std::ranges::count_if(rows, numeric) <= std::ssize(rows)) return;
  if (const auto stray = std::ranges::find_if_not(rows, numeric); stray != rows.end()) {
    throw InputError(fmt::format(
        "{}: {} is a word among numbered cells; if this is a title or a header, start it with #",
        in.where(stray->line_number), quote(*std::ranges::find_if_not(stray->cells, all_digits))));
  }
}

/// `1-2-3` would otherwise be one cell. Names such as `1-2` are known by coming in several lines.
void refuse_joined_cells(const std::vector<ListedLine>& rows, const LineReader& in) {
  const auto parts = [](const std::string& cell) { return words(cell, "-/:+&>_.").size(); };
  std::set<std::string_view> seen;
  bool all_lone = true;
  bool all_joined = true;
  for (const ListedLine& row : rows) {
    all_lone &= row.cells.size() == 1;
    for (const std::string& cell : row.cells) {
      if (row.quoted || (!seen.insert(cell).second && row.cells.size() > 1)) return;
      all_joined &= parts(cell) > 1;
    }
  }
  if (all_joined || (all_lone && first_character(rows[0].cells[0]) != rows[0].cells[0])) {
    throw InputError(fmt::format(
        "{}: {} may be one cell or several; put spaces between cells, or quote such a name",
        in.where(rows[0].line_number), quote(rows[0].cells[0])));
  }
}

/// Among named cells a title is harder to tell, but it seldom shares a word with another line. Nor
/// need the counts of cells and lines.
void refuse_lone_first_line(const std::vector<ListedLine>& rows,
                            const std::vector<std::vector<int>>& lines, const LineReader& in) {
  std::vector<int> uses(kMaxSites);
  for (const auto& line : lines) {
    for (const int cell : line) ++uses[cell];
  }
  const ListedLine& first = rows[0];
  const bool stands_out = std::ranges::max(uses) > 1 || lines[0].size() != lines.back().size();
  const bool may_be_header =
      !std::ranges::all_of(first.cells, all_digits) || first.cells.size() < lines.back().size();
  if (stands_out && may_be_header && !first.quoted &&
      std::ranges::all_of(lines[0], [&](int cell) { return uses[cell] == 1; })) {
    throw InputError(fmt::format(
        "{}: shares no cell with another line; if it is a title or a header, start it with #, and "
        "if it is a winning line, put its names in double quotes",
        in.where(first.line_number)));
  }
}

}  // namespace

void read_winning_lines(LineReader& in, GameSpec& spec, const Warn& warn) {
  NameList names(kMaxSites);
  std::vector<ListedLine> rows;
  while (const auto line = in.next()) {
    try {
      ListedLine row{in.line_number(), cells_of(*line), line->find('"') != std::string_view::npos};
      if (row.cells.empty()) continue;
      if (rows.size() == kMaxWinningLines)
        throw InputError(
            fmt::format("there are more lines than the limit of {}", kMaxWinningLines));
      std::vector<int>& cells = spec.groups.emplace_back();
      for (const std::string& name : row.cells) {
        cells.push_back(names.add(name));
        if (std::ranges::count(cells, cells.back()) > 1)
          throw InputError(fmt::format("cell {} is named twice", quote(name)));
      }
      rows.push_back(std::move(row));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", in.where(), error.what()));
    }
  }
  if (rows.empty()) throw InputError(fmt::format("{}: names no winning line", in.name()));
  refuse_stray_words(rows, in);
  refuse_joined_cells(rows, in);
  refuse_lone_first_line(rows, spec.groups, in);
  spec.names =
      names.finish(spec.groups, [&](const std::string& text) { warn(in.name() + ": " + text); });
  for (auto& cells : spec.groups) std::ranges::sort(cells);
  std::ranges::sort(spec.groups);
  spec.groups.erase(std::unique(spec.groups.begin(), spec.groups.end()), spec.groups.end());
}

}  // namespace posdb
