// Positions and moves on cells or vertices. A position is its letters, X.O/.X., or the list of
// moves that leads to it, b2 a1; where a text could be either, both readings are tried.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "formats/notation/hands.h"
#include "formats/notation/move_list.h"
#include "formats/notation/syntax.h"
#include "formats/text/attempt.h"
#include "formats/text/fields.h"
#include "formats/text/strings.h"
#include "generator/game/explanation.h"
#include "posdb/error.h"

namespace posdb {
namespace {

/// Where there is one kind of stone, O is read as X.
std::string_view letters_of(const Game& game) {
  const std::string_view letters = game.presentation().letters;
  return letters == ".X" ? ".XO" : letters;
}

/// The lowest empty cell of a column.
std::optional<int> landing_cell(Board board, const Position& position, int column) {
  for (int row = board.rows - 1; row >= 0; --row) {
    if (board.contains(column, row) && position[board.cell(column, row)] == kEmpty)
      return board.cell(column, row);
  }
  return std::nullopt;
}

/// Decides which of two errors is the more helpful.
bool meant_as_move(const Notation& notation, std::string_view word) {
  const Game& game = notation.game();
  if (word.empty()) return false;
  if (notation.names_move(word) || is_turn_word(word) ||
      (game.structure().has_gravity && all_digits(word)))
    return true;
  if (game.spec().board == Board{}) return !notation.grid().has_only_letters(word.substr(0, 1));
  const bool may_be_long = game.structure().pieces_move || notation.names().has_large_moves();
  return (word.size() <= 4 || may_be_long) && is_digit(word.back()) && to_upper(word[0]) >= 'A' &&
         to_upper(word[0]) <= 'Z';
}

/// What `spell` writes is most of any long list, and needs none of the care that other forms do.
std::optional<Position> parse_own_spelling(const Notation& notation, std::string_view text) {
  const Game& game = notation.game();
  const Board board = game.spec().board;
  const std::size_t sites = game.sites();
  if (letters_of(game) != ".XO" || game.has_hands() || !board.is_rectangle() ||
      text.size() != sites + std::max(board.rows - 1, 0) ||
      (board == Board{} && notation.site_named(text)))
    return std::nullopt;
  const State right = game.kind() == SiteKind::SharedCell ? kLeft : kRight;
  const std::size_t columns = board == Board{} ? sites : board.columns;
  Position position(sites);
  std::size_t known = 0;
  for (std::size_t site = 0, at = 0; site < sites; ++at) {
    for (const char letter : text.substr(at, columns)) {
      position[site++] = static_cast<State>(kLeft * static_cast<int>(letter == 'X') +
                                            right * static_cast<int>(letter == 'O'));
      known += static_cast<std::size_t>(position[site - 1] != kEmpty) +
               static_cast<std::size_t>(letter == '.');
    }
    at += columns;
    known += static_cast<std::size_t>(at < text.size() && text[at] == '/');
  }
  return known == text.size() ? std::optional(std::move(position)) : std::nullopt;
}

/// Why `mover` has no move on these sites.
std::string why_not(const Notation& notation, const Position& position, Side mover,
                    const CellSet& sites) {
  const Game& game = notation.game();
  const Board board = game.spec().board;
  const int first = *sites.begin();
  std::string hint;
  if (game.structure().has_gravity) {
    const std::optional<int> landing = landing_cell(board, position, board.x(first));
    if (!landing) return "the column is full";
    if (!sites.contains(*landing))
      hint = fmt::format("; row 1 is the top, and a stone in this column falls to {}",
                         game.spec().names[*landing]);
  }
  for (const int site : sites) {
    if (position[site] != kEmpty) return "the cell is taken" + hint;
  }
  if (game.rules().ending(position)) return "the game is already over";
  return why_no_move(game, position, mover, sites).words + hint;
}

class CellSyntax final : public Syntax {
 public:
  ParsedPosition read(const Notation& notation, std::string_view text) const override {
    if (std::optional<Position> position = parse_own_spelling(notation, text))
      return {std::move(*position)};
    if (std::optional<ParsedPosition> common = read_common(notation, text))
      return std::move(*common);
    if (notation.game().has_hands()) return parse_with_hands(notation, trim(text));
    return parse_cells_or_moves(notation, trim(text));
  }

  Move parse_move(const Notation& notation, const Position& position, Side mover,
                  std::string_view text) const override {
    const Game& game = notation.game();
    if (text.starts_with('"') && !notation.names_move(text)) {
      std::string_view rest = text;
      const std::string name = take_quoted(rest);
      if (rest.empty() && !name.starts_with('"'))
        return parse_move(notation, position, mover, name);
    }
    if (game.structure().pieces_move) return notation.routes().parse(position, mover, text);
    const std::vector<Move> moves = game.rules().moves(position, mover);
    const std::optional<int> column = notation.names().column_named(text);
    const std::vector<NamedMove> named = notation.names().moves_named(text);
    const Board board = game.spec().board;
    std::vector<Move> meant;
    std::ranges::copy_if(moves, std::back_inserter(meant), [&](const Move& move) {
      if (column) return board.x(*move.sites().begin()) == column;
      return std::ranges::any_of(named, [&](const NamedMove& one) { return one.matches(move); });
    });
    if (meant.size() == 1) return meant[0];
    if (meant.size() > 1)
      throw InputError(fmt::format("this could be {} or {}", spell(notation, position, meant[0]),
                                   spell(notation, position, meant[1])));
    if (!named.empty()) throw InputError(why_not(notation, position, mover, named[0].sites));
    if (column) {
      const int cell = landing_cell(board, position, *column).value_or(*column);
      throw InputError(why_not(notation, position, mover, CellSet::only(cell)));
    }
    if (game.structure().has_gravity && (all_digits(text) || text.size() == 1))
      throw InputError(fmt::format("{} has no such column; they go from 1 to {}, or from a to {:c}",
                                   game.spec().name, board.columns, 'a' + board.columns - 1));
    throw InputError(fmt::format("{} has no such cell", game.spec().name));
  }

  std::string spell(const Notation& notation, const Position& position) const override {
    const Game& game = notation.game();
    std::string text;
    const Board board = game.spec().board;
    const int sites = game.cells();
    const int rows = std::max(board.rows, 1);
    const char* const letters = letters_of(game).data();
    text.assign(sites + rows - 1, '/');
    char* const out = text.data();
    for (int row = 0, site = 0; row < rows; ++row) {
      const int end = row + 1 == rows ? sites : std::min(sites, site + board.row_length(row));
      for (; site < end; ++site) out[site + row] = letters[position[site]];
    }
    if (game.has_hands()) text += fmt::format(":{}", fmt::join(hands_of(position), ","));
    return text;
  }

  std::string spell(const Notation& notation, const Position& position,
                    const Move& move) const override {
    return notation.game().structure().pieces_move ? notation.routes().spell(position, move)
                                                   : notation.names().spell(move);
  }

  bool could_be_word(const Notation& notation, std::string_view word) const override {
    return notation.names_move(word) || notation.grid().has_only_letters(word);
  }

  bool has_letters() const override { return true; }
  bool has_commas() const override { return false; }
  std::string_view how_to_move() const override { return "where to play"; }

 private:
  static ParsedPosition parse_with_hands(const Notation& notation, std::string_view text) {
    const Game& game = notation.game();
    if (const std::optional<CellsAndHands> parts = split_hands(game, text)) {
      Position position = notation.grid().read(trim(parts->cells));
      for (const int hand : parts->hands) position.push_back(static_cast<State>(hand));
      return {position};
    }
    const std::vector<std::string> turns = split_moves(notation, text);
    if (!turns.empty() && (notation.names_move(turns[0]) ||
                           (meant_as_move(notation, turns[0]) && !is_digit(turns[0][0]))))
      return play_moves(notation, turns);
    throw InputError(
        fmt::format("a position ends with the hands, as in :{0},{0}", game.encoder().hand()));
  }

  static ParsedPosition parse_cells_or_moves(const Notation& notation, std::string_view text) {
    const Game& game = notation.game();
    const bool only_letters = notation.grid().has_only_letters(text);
    if (only_letters && !game.structure().has_gravity &&
        !notation.names_move(text.substr(0, text.find_first_of(kGaps))))
      return {notation.grid().read(text)};
    const std::vector<std::string> turns = split_moves(notation, text);
    if (turns.empty() || !meant_as_move(notation, turns[0])) return {notation.grid().read(text)};
    // Vertices may be named x or b, and a grid may have labels or digits, as columns do.
    const bool may_be_grid =
        only_letters ||
        (game.spec().board != Board{} &&
         (has_any(text, "\n/|") || (game.structure().has_gravity && has_any(text, "0.-"))));
    if (!may_be_grid) return play_moves(notation, turns);

    const auto cells = attempt([&] { return notation.grid().read(text); });
    const auto moves = attempt([&] { return play_moves(notation, turns); });
    if (cells && moves && moves->position != cells)
      throw InputError(
          "this could be cells or a list of moves; write the cells as X, O and . with no gaps");
    if (moves) return *moves;
    if (cells) return {*cells};
    // Both readings fail. The one that the text is more like gives the error.
    const auto named = std::ranges::count_if(turns, [&](const std::string& turn) {
      return notation.names_move(turn) || is_turn_word(turn);
    });
    const bool like_moves =
        named == std::ssize(turns) ||
        (game.structure().pieces_move && !only_letters && notation.names_move(turns[0])) ||
        (!only_letters && !has_any(text, "|/") && 2 * named >= std::ssize(turns) &&
         std::ssize(turns) < game.sites());
    return like_moves ? play_moves(notation, turns) : ParsedPosition{notation.grid().read(text)};
  }
};

}  // namespace

const Syntax& cell_syntax() {
  static const CellSyntax kSyntax;
  return kSyntax;
}

}  // namespace posdb
