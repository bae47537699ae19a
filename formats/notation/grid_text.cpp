#include "formats/notation/grid_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "formats/notation/point_rows.h"
#include "formats/text/fields.h"
#include "formats/text/strings.h"
#include "posdb/error.h"

namespace posdb {
namespace {

using GridLines = std::vector<std::string_view>;

constexpr std::string_view kCellGaps = " \t,";

/// Unicode's box drawing becomes bars and plus signs, and the slanted sides of Hex become spaces.
std::string with_plain_frame(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::string_view one = first_character(text);
    if (one >= "\u2500" && one <= "\u257F") {
      plain += is_among(one, {"\u2502", "\u2503", "\u2551"}) ? '|' : '+';
    } else {
      plain += one == "\\" ? " " : one == "\u00B7" ? "." : one;
    }
    text.remove_prefix(one.size());
  }
  return plain;
}

/// The cell that a word such as X, -1, 1. or 2.0 stands for, if it is just one.
std::optional<char> single_cell(std::string_view word) {
  if (word.size() == 1) return word[0];
  const bool is_number = word.size() > 1 &&
                         is_digit(word[word[0] == '-' || word[0] == '+' ? 1 : 0]) &&
                         (!is_digit(word[0]) || word[1] == '.');
  const std::optional<double> number = is_number ? parse_decimal(std::string(word)) : std::nullopt;
  if (number == -1) return kMinusOne;
  if (number == 0 || number == 1 || number == 2) return static_cast<char>('0' + *number);
  return std::nullopt;
}

std::string cells_in_words(std::string_view text) {
  std::string cells;
  for (const std::string_view word : words(text, kCellGaps)) {
    const std::optional<char> cell = single_cell(word);
    cells += cell ? std::string_view(&*cell, 1) : word;
  }
  return cells;
}

/// The cells of a row that should have `length`. Between bars, a blank is an empty cell.
std::string cells_in_row(std::string_view line, std::size_t length) {
  line = trim(line);
  if (!has(line, '|')) {
    const bool is_run = line.size() == length && !has_any(line, kCellGaps);  // As 1. is, of two.
    return is_run && line != "-1" ? std::string(line) : cells_in_words(line);
  }
  std::string cells;
  const GridLines pieces = split(line, '|');
  for (const std::string_view piece : pieces)
    cells += trim(piece).empty() ? "." : cells_in_words(piece);
  // Bars at the ends are a frame, unless the row needs the blanks beyond them.
  if (pieces.size() == length && cells.size() == length) return cells;
  if (line.ends_with('|') && !cells.empty()) cells.pop_back();
  return line.starts_with('|') && !cells.empty() ? cells.substr(1) : cells;
}

std::vector<std::string> cells_in_rows(Board board, const GridLines& lines) {
  std::vector<std::string> rows;
  for (const std::string_view line : lines) {
    const int row = std::min(static_cast<int>(rows.size()), board.rows - 1);
    rows.push_back(cells_in_row(line, lines.size() == 1 ? board.cells() : board.row_length(row)));
  }
  return rows;
}

bool rows_fit(Board board, const GridLines& lines) {
  int row = 0;
  return std::ranges::all_of(cells_in_rows(board, lines), [&](const std::string& cells) {
    return std::ssize(cells) == board.row_length(row++);
  });
}

/// On one line, groups of cells between bars or gaps are rows: ..#|#.. or X.O .X.
GridLines groups_in(std::string_view line) {
  const GridLines groups = words(line, has(line, '|') ? "|" : kCellGaps);
  const bool are_cells = std::ranges::all_of(groups, [](std::string_view group) {
    return trim(group).empty() || single_cell(trim(group));
  });
  return are_cells || groups.size() == 1 ? GridLines{line} : groups;
}

/// a b c, 1 2 3 or 0 1 2.
bool labels_columns(Board board, std::string_view line) {
  const std::string labels = to_lower(fmt::to_string(fmt::join(words(line, " \t,|+-"), "")));
  std::string letters;
  std::string from_one;
  std::string from_zero;
  for (int x = 0; x < board.columns; ++x) {
    letters += static_cast<char>('a' + x);
    from_one += std::to_string(x + 1);
    from_zero += std::to_string(x);
  }
  return is_among(labels, {letters, from_one, from_zero});
}

/// Takes off the lines of the frame, and the labels of the columns.
void keep_rows(Board board, GridLines& lines) {
  if (std::ssize(lines) <= board.rows) return;
  const bool has_bars = std::ranges::any_of(lines, [](auto line) { return has(line, '|'); });
  std::erase_if(lines, [&](std::string_view line) {
    // Dashes may also be a row of empty cells.
    return has_only(line, "-+=|:_ \t") &&
           (has_any(line, "+=") || (has_bars && !has(line, '|')) ||
            std::ssize(cells_in_row(line, board.columns)) != board.columns);
  });
  if (std::ssize(lines) <= board.rows) return;
  if (labels_columns(board, lines.back())) lines.pop_back();
  if (labels_columns(board, lines.front())) lines.erase(lines.begin());
}

/// Takes the labels off one side of the rows, if they count up or down from 0, 1 or a.
void drop_row_labels(const Game& game, GridLines& lines, bool on_left) {
  GridLines rest;
  std::vector<int> numbers;
  for (const std::string_view line : lines) {
    const GridLines parts = words(line, " \t,|:");
    if (parts.empty()) return;
    const std::string_view label = on_left ? parts.front() : parts.back();
    const int letter = label.size() == 1 ? to_upper(label[0]) - 'A' : -1;
    numbers.push_back(parse_natural(label).value_or(letter));
    const std::size_t at = label.data() - line.data();
    rest.push_back(trim(on_left ? line.substr(at + label.size()) : line.substr(0, at), ",:"));
  }
  const bool upwards = numbers.front() > numbers.back();
  if (upwards) std::ranges::reverse(numbers);
  const auto skips = [](int one, int next) { return next - 1 != one; };
  if (numbers[0] < 0 || numbers[0] > 1 ||
      std::ranges::adjacent_find(numbers, skips) != numbers.end())
    return;
  // Turned over, a board of hexagons leans the other way.
  if (upwards && game.presentation().geometry.shape == Geometry::Shape::Hexagons)
    throw InputError(
        "the rows are numbered from the bottom, so this could be two boards; put row 1 at the top");
  lines = rest;
}

}  // namespace

std::vector<std::string> split_grid(const Game& game, std::string_view text) {
  const Board board = game.spec().board;
  const std::string plain = with_plain_frame(plain_text(text));
  GridLines lines = words(plain, "/\r\n");
  std::erase_if(lines, [](std::string_view line) { return trim(line).empty(); });
  if (!game.presentation().geometry.points.empty() && lines.size() > 1)
    return {cells_on_points(game, plain_text(text))};
  if (board == Board{} && lines.size() > 1)
    throw InputError(fmt::format("{} has no rows to separate", game.spec().name));
  if (board != Board{}) keep_rows(board, lines);
  refuse_empty_fields(fmt::to_string(fmt::join(lines, "/")));
  if (lines.empty()) return {""};
  if (board == Board{}) return {cells_in_words(lines[0])};
  if (lines.size() == 1) lines = groups_in(lines[0]);
  for (const bool on_left : {true, false}) {
    if (board.rows > 1 && std::ssize(lines) == board.rows && !rows_fit(board, lines))
      drop_row_labels(game, lines, on_left);
  }
  return cells_in_rows(board, lines);
}

}  // namespace posdb
