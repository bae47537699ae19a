#include "formats/notation/notation.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formats/text/strings.h"
#include "posdb/error.h"

namespace posdb {
namespace {

/// An alphabet is its letters for Left, Right and an empty cell.
constexpr std::string_view kAlphabet = "XO.";
constexpr std::string_view kGaps = " \t\r\n,";
constexpr std::string_view kRowEnds = "/\n";
constexpr std::string_view kSeparators = " \t\r\n,/";

char normalised(char letter) { return letter == '-' || letter == '_' ? '.' : to_upper(letter); }
bool has(std::string_view letters, char letter) {
  return letters.find(letter) != std::string_view::npos;
}

std::size_t count_cells(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return !has(kSeparators, c); });
}

/// Two commas with nothing between them could be a cell that was left out.
void refuse_empty_fields(std::string_view text) {
  const auto fields = split(text, ',');
  for (std::size_t i = 0; i + 1 < fields.size(); ++i) {
    if (trim(fields[i]).empty())
      throw InputError(fmt::format("nothing stands before comma {}", i + 1));
  }
}

template <class Parse>
std::optional<Position> attempt(Parse parse) {
  try {
    return parse();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<Outcome> class_named(std::string_view text) {
  const auto* const found = std::ranges::find(
      kClasses, to_lower(text), [](Outcome outcome) { return to_lower(name(outcome)); });
  return found == kClasses.end() ? std::nullopt : std::optional(*found);
}

Notation::Notation(const Game& game) : game_(game), other_alphabet_(game.other_alphabet()) {
  const auto& names = game.spec().names;
  for (int site = 0; site < game.sites(); ++site) sites_.emplace(names[site], site);
}

std::optional<int> Notation::site_named(std::string_view name) const {
  const auto found =
      sites_.find(game_.spec().board == Board{} ? std::string(name) : to_lower(name));
  return found == sites_.end() ? std::nullopt : std::optional(found->second);
}

bool Notation::is_cell_letter(char letter) const {
  return has(kAlphabet, normalised(letter)) || has(other_alphabet_, normalised(letter));
}

bool Notation::could_be_part(std::string_view text) const {
  return std::ranges::all_of(words(text, kSeparators), [&](std::string_view word) {
    if (game_.kind() == SiteKind::Heap) return is_digit(word[0]);
    return site_named(word) || only_cell_letters(word);
  });
}

bool Notation::only_cell_letters(std::string_view text) const {
  return std::ranges::all_of(text,
                             [&](char c) { return is_cell_letter(c) || has(kSeparators, c); });
}

/// Decides which of two errors is the more helpful.
bool Notation::meant_as_move(std::string_view word) const {
  if (game_.spec().board == Board{})
    return site_named(word) || !only_cell_letters(word.substr(0, 1));
  return word.size() <= 4 && is_digit(word.back()) && to_upper(word[0]) >= 'A' &&
         to_upper(word[0]) <= 'Z';
}

/// What `spell` writes is most of any long list, and needs none of the care that other forms do.
std::optional<Position> Notation::parse_own_spelling(std::string_view text) const {
  const Board board = game_.spec().board;
  const std::size_t sites = game_.sites();
  if (game_.kind() == SiteKind::Heap || text.size() != sites + std::max(board.rows - 1, 0) ||
      (board == Board{} && site_named(text)))
    return std::nullopt;
  const State right = game_.impartial() ? kLeft : kRight;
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

Position Notation::parse(std::string_view text) const {
  if (std::optional<Position> position = parse_own_spelling(text)) return std::move(*position);
  text = trim(text);
  if (to_lower(text) == "start") {
    if (site_named(text) && game_.kind() != SiteKind::Heap)
      throw InputError("'start' is also a move in this game; write the cells instead");
    return game_.start();
  }
  if (game_.kind() == SiteKind::Heap) return parse_nim(text);

  const auto parts = words(text, kGaps);
  const auto is_name = [&](std::string_view part) { return site_named(part).has_value(); };
  if (!only_cell_letters(text))
    return meant_as_move(parts[0]) ? parse_moves(text) : parse_cells(text);
  if (parts.empty() || !std::ranges::all_of(parts, is_name)) return parse_cells(text);

  // Vertices may be named x or b, and then the same text can be cells and moves.
  const auto cells = attempt([&] { return parse_cells(text); });
  if (!cells) return parse_moves(text);
  if (const auto moves = attempt([&] { return parse_moves(text); }); moves && moves != cells) {
    throw InputError(
        "this could be cells or a list of moves; write the cells as X, O and . with no gaps");
  }
  return *cells;
}

Position Notation::parse_cells(std::string_view text) const {
  std::string letters;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (has(kSeparators, text[i])) continue;
    if (!is_cell_letter(text[i])) {
      throw InputError(
          fmt::format("{} is not a cell; write X, O or .", quote(first_character(text.substr(i)))));
    }
    letters += normalised(text[i]);
  }
  refuse_empty_fields(text);
  check_rows(text);
  if (std::ssize(letters) != game_.sites()) {
    throw InputError(fmt::format("{}, where {} has {}", counted(letters.size(), "cell"),
                                 game_.spec().name, game_.sites()));
  }
  return read_letters(letters);
}

Position Notation::read_letters(std::string_view letters) const {
  const std::size_t foreign = letters.find_first_not_of(kAlphabet);
  const std::string_view alphabet = foreign == std::string_view::npos ? kAlphabet : other_alphabet_;
  if (const std::size_t clash = letters.find_first_not_of(alphabet);
      clash != std::string_view::npos) {
    throw InputError(
        fmt::format("'{}' and '{}' are from two alphabets; use one, such as X, O and .",
                    letters[clash], letters[foreign]));
  }
  Position position(letters.size(), kEmpty);
  for (std::size_t site = 0; site < letters.size(); ++site) {
    if (letters[site] == alphabet[0]) position[site] = kLeft;
    if (letters[site] == alphabet[1]) position[site] = game_.impartial() ? kLeft : kRight;
  }
  return position;
}

/// Wherever the text shows rows, by slashes, lines or groups, they must be the board's.
void Notation::check_rows(std::string_view text) const {
  const Board board = game_.spec().board;
  std::vector<std::string_view> rows = words(text, kGaps);
  if (text.find_first_of(kRowEnds) != std::string_view::npos) {
    if (board == Board{})
      throw InputError(fmt::format("{} has no rows to separate", game_.spec().name));
    rows = split(text, has(text, '/') ? '/' : '\n');
  } else if (rows.size() <= 1 || rows.size() == count_cells(text) || board == Board{}) {
    return;
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (const std::size_t cells = count_cells(rows[row]);
        std::cmp_not_equal(cells, board.columns)) {
      throw InputError(fmt::format("row {} has {}, where the board has {}", row + 1,
                                   counted(cells, "cell"), counted(board.columns, "column")));
    }
  }
  if (std::ssize(rows) != board.rows) {
    throw InputError(
        fmt::format("{}, where the board has {}", counted(rows.size(), "row"), board.rows));
  }
}

Position Notation::parse_moves(std::string_view text) const {
  Position position = game_.start();
  std::size_t played = 0;
  for (const std::string_view word : words(text, kGaps)) {
    try {
      position = after(position, parse_move(position, kSides[played++ % 2], word));
    } catch (const InputError& error) {
      throw InputError(fmt::format("move {}, {}: {}", played, quote(word), error.what()));
    }
  }
  return position;
}

Move Notation::parse_move(const Position& position, Side mover, std::string_view text) const {
  const std::vector<Move> moves = game_.moves(game_.encoder().encode(position), mover);
  if (game_.kind() == SiteKind::Heap) {
    const Position next = parse_heaps(text);
    const auto move = std::ranges::find_if(
        moves, [&](Move one) { return next[one.site] == one.to && after(position, one) == next; });
    if (move == moves.end()) throw InputError("a move makes one heap smaller");
    return *move;
  }
  const std::optional<int> site = site_named(text);
  if (!site) throw InputError(fmt::format("{} has no such cell", game_.spec().name));
  if (position[*site] != kEmpty) throw InputError("the cell is taken");
  if (const auto move = std::ranges::find(moves, *site, &Move::site); move != moves.end())
    return *move;
  throw InputError(game_.ending(game_.encoder().encode(position))
                       ? "the game is already over"
                       : fmt::format("the rules forbid it to {}", name(mover)));
}

/// Heaps, or a list of moves, each of which is the heaps after it.
Position Notation::parse_nim(std::string_view text) const {
  if (text.starts_with("(0): ") || text.starts_with("(1): "))
    return parse_heaps(text.substr(5));  // OpenSpiel's.
  const auto moves = words(text);
  const auto is_whole = [](std::string_view word) {
    return has(word, ',') && trim(word, ",") == word;
  };
  if (moves.size() < 2 || !std::ranges::all_of(moves, is_whole) ||
      std::ssize(words(text, kGaps)) == game_.sites()) {
    return parse_heaps(text);
  }
  Position position = game_.start();
  for (std::size_t number = 0; number < moves.size(); ++number) {
    const Position next = parse_heaps(moves[number]);
    const auto [was, is] = std::ranges::mismatch(position, next);
    if (was == position.end() || *is > *was || !std::equal(was + 1, position.end(), is + 1)) {
      throw InputError(fmt::format("move {}, {}: a move makes one heap smaller", number + 1,
                                   quote(moves[number])));
    }
    position = next;
  }
  return position;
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
  const bool heaps = game_.kind() == SiteKind::Heap;
  const std::size_t columns = game_.spec().board.columns;
  std::string text;
  for (std::size_t site = 0, column = 0; site < position.size(); ++site, ++column) {
    if (heaps) {
      text += (site == 0 ? "" : ",") + std::to_string(position[site]);
      continue;
    }
    if (site > 0 && column == columns) {
      text += '/';
      column = 0;
    }
    text += ".XO"[position[site]];
  }
  return text;
}

std::string Notation::spell(const Position& position, Move move) const {
  if (game_.kind() != SiteKind::Heap) return game_.spec().names[move.site];
  return spell(after(position, move));
}

}  // namespace posdb
