#include "formats/notation/notation.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formats/notation/move_list.h"
#include "formats/notation/pasted.h"
#include "formats/text/attempt.h"
#include "formats/text/fields.h"
#include "formats/text/strings.h"
#include "generator/game/explanation.h"
#include "posdb/error.h"

namespace posdb {
namespace {

constexpr std::string_view kGaps = " \t\r\n,";

/// The lowest empty cell of a column.
std::optional<int> landing_cell(Board board, const Position& position, int column) {
  for (int row = board.rows - 1; row >= 0; --row) {
    if (board.contains(column, row) && position[board.cell(column, row)] == kEmpty)
      return board.cell(column, row);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Outcome> class_named(std::string_view text) {
  const auto* const found = std::ranges::find(
      kClasses, to_lower(text), [](Outcome outcome) { return to_lower(name(outcome)); });
  return found == kClasses.end() ? std::nullopt : std::optional(*found);
}

Notation::Notation(const Game& game)
    : game_(game),
      letters_(game.presentation().letters == ".X" ? std::string_view(".XO")
                                                   : game.presentation().letters),
      grid_(game),
      names_(game) {}

bool Notation::names_move(std::string_view text) const {
  return names_.column_named(text) || !names_.moves_named(text).empty();
}

bool Notation::could_be_part(std::string_view text) const {
  if (text.size() > kLongestPosition || names_move(text)) return true;
  return std::ranges::all_of(words(text, " \t\r\n,/"), [&](std::string_view word) {
    if (game_.kind() == SiteKind::Heap) return is_digit(word[0]);
    return names_move(word) || grid_.has_only_letters(word);
  });
}

/// Decides which of two errors is the more helpful.
bool Notation::meant_as_move(std::string_view word) const {
  if (word.empty()) return false;
  if (names_move(word) || is_turn_word(word) || (game_.structure().has_gravity && all_digits(word)))
    return true;
  if (game_.spec().board == Board{}) return !grid_.has_only_letters(word.substr(0, 1));
  return (word.size() <= 4 || names_.has_large_moves()) && is_digit(word.back()) &&
         to_upper(word[0]) >= 'A' && to_upper(word[0]) <= 'Z';
}

/// What `spell` writes is most of any long list, and needs none of the care that other forms do.
std::optional<Position> Notation::parse_own_spelling(std::string_view text) const {
  const Board board = game_.spec().board;
  const std::size_t sites = game_.sites();
  if (game_.kind() == SiteKind::Heap || letters_ != ".XO" || board.triangle ||
      text.size() != sites + std::max(board.rows - 1, 0) || (board == Board{} && site_named(text)))
    return std::nullopt;
  const State right = game_.kind() == SiteKind::SharedCell ? kLeft : kRight;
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

ParsedPosition Notation::read(std::string_view text) const {
  if (std::optional<Position> position = parse_own_spelling(text)) return {std::move(*position)};
  if (text.size() > kLongestPosition)
    throw InputError(fmt::format("a position is past the limit of {} MiB", kLongestPosition >> 20));
  text = trim(text);
  if (std::optional<ParsedPosition> pasted = read_pasted(*this, text)) return std::move(*pasted);
  if (to_lower(text) == "start") {
    if (site_named(text) && game_.kind() != SiteKind::Heap)
      throw InputError("'start' is also a move in this game; write the cells instead");
    return {game_.start()};
  }
  return game_.kind() == SiteKind::Heap ? parse_nim(text) : parse_cells_or_moves(text);
}

ParsedPosition Notation::parse_cells_or_moves(std::string_view text) const {
  const bool only_letters = grid_.has_only_letters(text);
  if (only_letters && !game_.structure().has_gravity &&
      !names_move(text.substr(0, text.find_first_of(kGaps))))
    return {grid_.read(text)};
  const std::vector<std::string> turns = split_moves(*this, text);
  if (turns.empty() || !meant_as_move(turns[0])) return {grid_.read(text)};
  // Vertices may be named x or b, and a grid may have labels or digits, as columns do.
  const bool may_be_grid =
      only_letters ||
      (game_.spec().board != Board{} &&
       (has_any(text, "\n/|") || (game_.structure().has_gravity && has_any(text, "0.-"))));
  if (!may_be_grid) return play_moves(*this, turns);

  const auto cells = attempt([&] { return grid_.read(text); });
  const auto moves = attempt([&] { return play_moves(*this, turns); });
  if (cells && moves && moves->position != cells)
    throw InputError(
        "this could be cells or a list of moves; write the cells as X, O and . with no gaps");
  if (moves) return *moves;
  if (cells) return {*cells};
  // Both readings fail. The one that the text is more like gives the error.
  const auto named = std::ranges::count_if(
      turns, [&](const std::string& turn) { return names_move(turn) || is_turn_word(turn); });
  const bool like_moves = named == std::ssize(turns) ||
                          (!only_letters && !has_any(text, "|/") &&
                           2 * named >= std::ssize(turns) && std::ssize(turns) < game_.sites());
  return like_moves ? play_moves(*this, turns) : ParsedPosition{grid_.read(text)};
}

Move Notation::parse_move(const Position& position, Side mover, std::string_view text) const {
  const std::vector<Move> moves = game_.rules().moves(position, mover);
  if (game_.kind() == SiteKind::Heap) {
    const Position next = parse_heaps(text);
    const auto move = std::ranges::find_if(moves, [&](const Move& one) {
      return next[one.site()] == one.to() && after(position, one) == next;
    });
    if (move == moves.end()) throw InputError("a move makes one heap smaller");
    return *move;
  }
  if (text.starts_with('"') && !names_move(text)) {
    std::string_view rest = text;
    const std::string name = take_quoted(rest);
    if (rest.empty() && !name.starts_with('"')) return parse_move(position, mover, name);
  }
  const std::optional<int> column = names_.column_named(text);
  const std::vector<NamedMove> named = names_.moves_named(text);
  const Board board = game_.spec().board;
  std::vector<Move> meant;
  std::ranges::copy_if(moves, std::back_inserter(meant), [&](const Move& move) {
    if (column) return board.x(*move.sites().begin()) == column;
    return std::ranges::any_of(named, [&](const NamedMove& one) { return one.matches(move); });
  });
  if (meant.size() == 1) return meant[0];
  if (meant.size() > 1)
    throw InputError(fmt::format("this could be {} or {}", spell(position, meant[0]),
                                 spell(position, meant[1])));
  if (!named.empty()) throw InputError(why_not(position, mover, named[0].sites));
  if (column) {
    const int cell = landing_cell(board, position, *column).value_or(*column);
    throw InputError(why_not(position, mover, CellSet::only(cell)));
  }
  if (game_.structure().has_gravity && (all_digits(text) || text.size() == 1))
    throw InputError(fmt::format("{} has no such column; they go from 1 to {}, or from a to {:c}",
                                 game_.spec().name, board.columns, 'a' + board.columns - 1));
  throw InputError(fmt::format("{} has no such cell", game_.spec().name));
}

/// Why `mover` has no move on these sites.
std::string Notation::why_not(const Position& position, Side mover, const CellSet& sites) const {
  const Board board = game_.spec().board;
  const int first = *sites.begin();
  std::string hint;
  if (game_.structure().has_gravity) {
    const std::optional<int> landing = landing_cell(board, position, board.x(first));
    if (!landing) return "the column is full";
    if (!sites.contains(*landing))
      hint = fmt::format("; row 1 is the top, and a stone in this column falls to {}",
                         game_.spec().names[*landing]);
  }
  for (const int site : sites) {
    if (position[site] != kEmpty) return "the cell is taken" + hint;
  }
  if (game_.rules().ending(position)) return "the game is already over";
  return why_no_move(game_, position, mover, sites).words + hint;
}

std::string Notation::why_illegal(const Position& position) const {
  const Reason reason = broken_rule(game_, position);
  std::vector<std::string> names;
  for (const int site : reason.sites) names.push_back(printable(game_.spec().names[site]));
  return names.empty() ? reason.words
                       : fmt::format("{} (see {})", reason.words, fmt::join(names, ", "));
}

/// Heaps, or a list of moves, each of which is the heaps after it.
ParsedPosition Notation::parse_nim(std::string_view text) const {
  if (text.starts_with("(0): ") || text.starts_with("(1): "))  // OpenSpiel's, with its player.
    return {parse_heaps(text.substr(5)), kSides[text[1] - '0']};
  const std::vector<std::string> moves = split_moves(*this, text);
  const auto is_whole = [&](std::string_view word) {
    return is_turn_word(word) || (has(word, ',') == (game_.sites() > 1) && trim(word, ",") == word);
  };
  const bool is_list = std::ssize(words(text, kGaps)) > game_.sites() &&
                       (moves.size() > 1 || (moves.size() == 1 && moves[0] != text));
  if (is_list && std::ranges::all_of(moves, is_whole)) return play_moves(*this, moves);
  return {parse_heaps(text)};
}

Position Notation::parse_heaps(std::string_view text) const {
  refuse_empty_fields(text);
  const auto heaps = words(text, kGaps);
  const GameSpec& spec = game_.spec();
  if (heaps.size() != spec.heaps.size()) {
    throw InputError(fmt::format("{}, where {} has {}", counted(heaps.size(), "heap"), spec.name,
                                 spec.heaps.size()));
  }
  Position position;
  for (std::size_t heap = 0; heap < heaps.size(); ++heap) {
    const std::optional<int> size = parse_natural(heaps[heap]);
    if (!size || *size > spec.heaps[heap]) {
      throw InputError(fmt::format("heap {} must be from 0 to {}, not {}", heap + 1,
                                   spec.heaps[heap], quote(heaps[heap])));
    }
    position.push_back(static_cast<State>(*size));
  }
  return position;
}

std::string Notation::spell(const Position& position) const {
  std::string text;
  if (game_.kind() == SiteKind::Heap) {
    for (const State heap : position) text += (text.empty() ? "" : ",") + std::to_string(heap);
    return text;
  }
  const Board board = game_.spec().board;
  const int sites = static_cast<int>(position.size());
  const int rows = std::max(board.rows, 1);
  const char* const letters = letters_.data();
  text.assign(sites + rows - 1, '/');
  char* const out = text.data();
  for (int row = 0, site = 0; row < rows; ++row) {
    const int end = row + 1 == rows ? sites : std::min(sites, site + board.row_length(row));
    for (; site < end; ++site) out[site + row] = letters[position[site]];
  }
  return text;
}

std::string Notation::spell(const Position& position, const Move& move) const {
  return game_.kind() == SiteKind::Heap ? spell(after(position, move)) : names_.spell(move);
}

}  // namespace posdb
