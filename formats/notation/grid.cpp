#include "formats/notation/grid.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "formats/notation/grid_text.h"
#include "formats/notation/sgf.h"
#include "formats/text/strings.h"
#include "posdb/error.h"

namespace posdb {
namespace {

char plain_cell(char cell) { return cell == '-' || cell == '_' ? '.' : to_upper(cell); }

std::string quote_cell(char cell) { return cell == kMinusOne ? "'-1'" : quote({&cell, 1}); }

bool is_legal_board(const Game& game, const Position& position) {
  return game.rules().legal(position);
}

/// Whether it is legal, and the sides could have moved in turn.
bool is_playable_board(const Game& game, const Position& position) {
  return is_legal_board(game, position) &&
         std::abs(std::ranges::count(position, kLeft) - std::ranges::count(position, kRight)) <= 1;
}

Position upside_down(Board board, const Position& position) {
  Position turned(position.size());
  for (int cell = 0; cell < board.cells(); ++cell)
    turned[board.cell(board.x(cell), board.rows - 1 - board.y(cell))] = position[cell];
  return turned;
}

}  // namespace

GridReader::GridReader(const Game& game) : game_(game), is_hex_(is_hex(game.spec())) {
  const std::string_view letters = game.presentation().letters;
  alphabets_.emplace_back(letters == ".X" ? ".XO" : letters);
  if (const std::string_view other = game.presentation().other_alphabet; !other.empty())
    alphabets_.push_back({other[2], other[0], other[1]});
  if (letters == ".X") alphabets_.emplace_back(".#");
  if (letters == ".XO" && game.structure().has_gravity) alphabets_.emplace_back("BXO");
  if (alphabets_[0] == ".XO") {
    for (const char empty : {'0', '.'}) {
      for (const char right : {'2', kMinusOne}) alphabets_.push_back({empty, '1', right});
    }
  }
  for (const std::string& alphabet : alphabets_) symbols_ += alphabet;
}

char GridReader::normalised(char cell) const {
  // OpenSpiel marks a stone of Hex that is joined to an edge: y and z are x's, and p and q are o's.
  if (is_hex_ && has("yzpq", cell)) return cell >= 'y' ? 'X' : 'O';
  return plain_cell(cell);
}

bool GridReader::has_only_letters(std::string_view text) const {
  return std::ranges::all_of(text, [&](char c) {
    return has(" \t\r\n,/", c) || (has(is_digit(c) ? alphabets_[0] : symbols_, plain_cell(c)));
  });
}

Position GridReader::read(std::string_view text) const {
  const std::vector<std::string> rows = split_grid(game_, text);
  std::string cells;
  for (const std::string_view row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      cells += normalised(row[i]);
      if (has(symbols_, cells.back())) continue;
      throw InputError(fmt::format(
          "{} is not a cell; write {} or .",
          row[i] == kMinusOne ? quote_cell(row[i]) : quote(first_character(row.substr(i))),
          fmt::join(alphabets_[0].substr(1), ", ")));
    }
  }
  check_shape(rows);
  const std::string_view alphabet = alphabet_of(cells);
  Position position = states(cells, alphabet);
  if (!game_.structure().has_gravity) return position;
  if (rows.size() == 1 && alphabet == "BXO") return read_by_columns(position);
  if (has(text, '\n') || has(alphabet, '1')) refuse_other_layouts(cells, position);
  return position;
}

/// Wherever the text shows rows, they must be the board's.
void GridReader::check_shape(const std::vector<std::string>& rows) const {
  if (rows.size() == 1) {
    if (std::ssize(rows[0]) == game_.cells()) return;
    throw InputError(fmt::format("{}, where {} has {}", counted(rows[0].size(), "cell"),
                                 game_.spec().name, game_.cells()));
  }
  const Board board = game_.spec().board;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const int length = board.row_length(std::min(static_cast<int>(row), board.rows - 1));
    if (std::ssize(rows[row]) != length) {
      throw InputError(fmt::format("row {} has {}, where the board has {}", row + 1,
                                   counted(rows[row].size(), "cell"), counted(length, "column")));
    }
  }
  if (std::ssize(rows) != board.rows) {
    throw InputError(
        fmt::format("{}, where the board has {}", counted(rows.size(), "row"), board.rows));
  }
}

std::string_view GridReader::alphabet_of(std::string_view cells) const {
  const auto reach = [&](const std::string& alphabet) { return cells.find_first_not_of(alphabet); };
  const std::string& best = *std::ranges::max_element(alphabets_, {}, reach);
  if (has_only(cells, best)) return best;
  const char clash = cells[reach(best)];
  const std::string& its_own = *std::ranges::find_if(
      alphabets_, [&](const std::string& alphabet) { return has(alphabet, clash); });
  throw InputError(fmt::format("{} and {} are from two alphabets; use one, such as X, O and .",
                               quote_cell(cells[reach(its_own)]), quote_cell(clash)));
}

Position GridReader::states(std::string_view cells, std::string_view alphabet) const {
  const std::size_t highest =
      game_.presentation().letters.size() - 1;  // With one kind of stone, O is X too.
  Position position(cells.size());
  for (std::size_t site = 0; site < cells.size(); ++site)
    position[site] = static_cast<State>(std::min(alphabet.find(cells[site]), highest));
  return position;
}

/// The UCI data of Connect Four has b for a blank, and goes up each column in turn.
Position GridReader::read_by_columns(const Position& by_rows) const {
  const Board board = game_.spec().board;
  Position position(by_rows.size());
  for (int i = 0; i < board.cells(); ++i)
    position[board.cell(i / board.rows, board.rows - 1 - i % board.rows)] = by_rows[i];
  if (position == by_rows || !is_legal_board(game_, by_rows)) return position;
  if (!is_legal_board(game_, position)) return by_rows;
  throw InputError("these cells could go by rows or by columns; put a / between the rows");
}

/// Where stones fall, a board that makes no sense as it stands may be laid out in another way.
void GridReader::refuse_other_layouts(std::string_view cells, const Position& position) const {
  const Board board = game_.spec().board;
  if (has(cells, kMinusOne) && !has(cells, '.') && !is_playable_board(game_, position)) {
    const Position other = states(cells, std::string{kMinusOne, '0', '1'});
    if (is_playable_board(game_, other) || is_playable_board(game_, upside_down(board, other)))
      throw InputError(
          "-1 could be an empty cell here, with 0 and 1 for the players; write 0 for an empty "
          "cell, 1 for Left and -1 for Right");
  }
  if (!is_legal_board(game_, position) && is_legal_board(game_, upside_down(board, position)))
    throw InputError(
        "either the stones float, or the bottom row comes first; write the top row first");
}

}  // namespace posdb
