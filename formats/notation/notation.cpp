#include "formats/notation/notation.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formats/notation/move_list.h"
#include "formats/notation/pasted.h"
#include "formats/text/attempt.h"
#include "formats/text/fields.h"
#include "formats/text/strings.h"
#include "generator/rules/explanation.h"
#include "posdb/error.h"

namespace posdb {
namespace {

constexpr std::size_t kLongestMove = 4096;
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

}  // namespace

std::optional<Outcome> class_named(std::string_view text) {
  const auto* const found = std::ranges::find(
      kClasses, to_lower(text), [](Outcome outcome) { return to_lower(name(outcome)); });
  return found == kClasses.end() ? std::nullopt : std::optional(*found);
}

Notation::Notation(const Game& game)
    : game_(game),
      letters_(game.letters() == ".X" ? ".XO" : game.letters()),
      other_alphabet_(game.other_alphabet()) {
  const auto& names = game.spec().names;
  for (int site = 0; site < game.sites(); ++site) sites_.emplace(names[site], site);
  for (const Side side : kSides) {
    const std::vector<Move> moves = game.repertoire(side);
    has_choice_of_stone_ |=
        std::ranges::any_of(moves, [&](Move move) { return move.to != moves[0].to; });
    has_large_moves_ |= !std::ranges::all_of(moves, &Move::is_single);
  }
}

std::optional<int> Notation::site_named(std::string_view name) const {
  const auto found =
      sites_.find(game_.spec().board == Board{} ? std::string(name) : to_lower(name));
  return found == sites_.end() ? std::nullopt : std::optional(found->second);
}

/// Its stone is kEmpty unless the text gives one.
std::optional<Move> Notation::move_named(std::string_view text) const {
  if (const std::optional<int> site = site_named(text)) return Move{*site};
  if (has_choice_of_stone_ && text.size() > 2 && has("=:", text[text.size() - 2])) {
    const std::size_t state = letters_.find(to_upper(text.back()), 1);
    std::optional<Move> move = state == std::string_view::npos
                                   ? std::nullopt
                                   : move_named(text.substr(0, text.size() - 2));
    if (move && move->to == kEmpty)
      return Move{move->site, static_cast<State>(state), move->further};
  }
  const auto parts = has_large_moves_ ? split(text, '-') : std::vector<std::string_view>{};
  std::vector<int> sites(parts.size());
  std::ranges::transform(parts, sites.begin(),
                         [&](std::string_view part) { return site_named(part).value_or(-1); });
  std::ranges::sort(sites);
  if (sites.empty() || sites.size() > Move::kMostSites || sites[0] < 0 ||
      std::ranges::adjacent_find(sites) != sites.end())
    return std::nullopt;
  Move move{sites[0]};
  std::copy(sites.begin() + 1, sites.end(), move.further.begin());
  return move;
}

/// From 1 in the text, and from 0 in the result.
std::optional<int> Notation::column_named(std::string_view text) const {
  const int number = game_.has_gravity() ? parse_natural(text).value_or(0) : 0;
  return number >= 1 && number <= game_.spec().board.columns ? std::optional(number - 1)
                                                             : std::nullopt;
}

bool Notation::names_move(std::string_view text) const {
  return text.size() < kLongestMove && (move_named(text) || column_named(text));
}

bool Notation::is_cell_letter(char letter) const {
  return has(letters_, normalised(letter)) || has(other_alphabet_, normalised(letter));
}

bool Notation::could_be_part(std::string_view text) const {
  if (text.size() > kLongestPosition || names_move(text)) return true;
  return std::ranges::all_of(words(text, kSeparators), [&](std::string_view word) {
    if (game_.kind() == SiteKind::Heap) return is_digit(word[0]);
    return names_move(word) || only_cell_letters(word);
  });
}

bool Notation::only_cell_letters(std::string_view text) const {
  return std::ranges::all_of(text,
                             [&](char c) { return is_cell_letter(c) || has(kSeparators, c); });
}

/// Decides which of two errors is the more helpful.
bool Notation::meant_as_move(std::string_view word) const {
  if (names_move(word) || is_turn_word(word) || (game_.has_gravity() && is_digit(word[0])))
    return true;
  if (game_.spec().board == Board{}) return !only_cell_letters(word.substr(0, 1));
  return (word.size() <= 4 || has_large_moves_) && is_digit(word.back()) &&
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
  const std::string plain = from_pasted(*this, text);
  text = trim(plain);
  if (to_lower(text) == "start") {
    if (site_named(text) && game_.kind() != SiteKind::Heap)
      throw InputError("'start' is also a move in this game; write the cells instead");
    return {game_.start()};
  }
  if (game_.kind() == SiteKind::Heap) return parse_nim(text);

  const auto parts = words(text, kGaps);
  const auto is_name = [&](std::string_view part) { return names_move(part); };
  if (!only_cell_letters(text)) {
    const std::vector<std::string> turns = split_moves(*this, text);
    if (!turns.empty() && !turns[0].empty() && meant_as_move(turns[0])) return parse_moves(text);
    return {parse_cells(text)};
  }
  if (parts.empty() || !std::ranges::all_of(parts, is_name)) return {parse_cells(text)};

  // Vertices may be named x or b, and then the same text can be cells and moves.
  const auto cells = attempt([&] { return parse_cells(text); });
  if (!cells) return parse_moves(text);
  const auto moves = attempt([&] { return parse_moves(text); });
  if (moves && moves->position != cells) {
    throw InputError(
        "this could be cells or a list of moves; write the cells as X, O and . with no gaps");
  }
  return moves.value_or(ParsedPosition{*cells});
}

Position Notation::parse_cells(std::string_view text) const {
  std::string letters;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (has(kSeparators, text[i])) continue;
    if (!is_cell_letter(text[i])) {
      throw InputError(fmt::format("{} is not a cell; write {} or .",
                                   quote(first_character(text.substr(i))),
                                   fmt::join(letters_.substr(1), ", ")));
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
  const std::size_t foreign = letters.find_first_not_of(letters_);
  const std::string alphabet =
      foreign == std::string_view::npos
          ? std::string(letters_)
          : std::string{other_alphabet_[2], other_alphabet_[0], other_alphabet_[1]};
  if (const std::size_t clash = letters.find_first_not_of(alphabet);
      clash != std::string_view::npos) {
    throw InputError(
        fmt::format("'{}' and '{}' are from two alphabets; use one, such as X, O and .",
                    letters[clash], letters[foreign]));
  }
  Position position(letters.size(), kEmpty);
  const std::size_t highest = game_.letters().size() - 1;  // With one kind of stone, O is X too.
  for (std::size_t site = 0; site < letters.size(); ++site)
    position[site] = static_cast<State>(std::min(alphabet.find(letters[site]), highest));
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
    const int length = board.row_length(std::min(static_cast<int>(row), board.rows - 1));
    if (const std::size_t cells = count_cells(rows[row]); std::cmp_not_equal(cells, length)) {
      throw InputError(fmt::format("row {} has {}, where the board has {}", row + 1,
                                   counted(cells, "cell"), counted(length, "column")));
    }
  }
  if (std::ssize(rows) != board.rows) {
    throw InputError(
        fmt::format("{}, where the board has {}", counted(rows.size(), "row"), board.rows));
  }
}

ParsedPosition Notation::parse_moves(std::string_view text) const {
  std::vector<std::string> moves = split_moves(*this, text);
  if (game_.has_gravity() && moves.size() == 1 && all_digits(text) && text.size() > 1) {
    if (game_.spec().board.columns > 9)
      throw InputError(
          "on a board of ten columns or more, write the columns played with spaces between them");
    moves.clear();
    for (std::size_t i = 0; i < text.size(); ++i) moves.emplace_back(text.substr(i, 1));
  }
  return play_moves(*this, moves);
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
  if (text.starts_with('"') && !names_move(text)) {
    std::string_view rest = text;
    const std::string name = take_quoted(rest);
    if (rest.empty() && !name.starts_with('"')) return parse_move(position, mover, name);
  }
  const std::optional<int> column = column_named(text);
  const std::optional<Move> named = text.size() < kLongestMove ? move_named(text) : std::nullopt;
  std::vector<Move> meant;
  // Names with dashes of their own are known by their whole spelling.
  std::ranges::copy_if(moves, std::back_inserter(meant), [&](Move move) {
    if (column) return game_.spec().board.x(move.site) == column;
    if (!named) return spell(position, move) == text;
    return move.sites() == named->sites() && (named->to == kEmpty || named->to == move.to);
  });
  if (meant.size() == 1) return meant[0];
  if (meant.size() > 1)
    throw InputError(fmt::format("this could be {} or {}", spell(position, meant[0]),
                                 spell(position, meant[1])));
  if (!named && !column)
    throw InputError(fmt::format("{} has no such {}", game_.spec().name,
                                 game_.has_gravity() && all_digits(text) ? "column" : "cell"));
  if (column && position[*column] != kEmpty) throw InputError("the column is full");
  if (named)
    named->for_each_site([&](int site) {
      if (position[site] != kEmpty) throw InputError("the cell is taken");
    });
  if (game_.ending(game_.encoder().encode(position))) throw InputError("the game is already over");
  throw InputError(named ? why_no_move(game_, position, mover, named->sites()).words
                         : "the rules forbid a stone in that column");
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

std::string Notation::spell(const Position& position, Move move) const {
  if (game_.kind() == SiteKind::Heap) return spell(after(position, move));
  std::string text;
  move.for_each_site(
      [&](int site) { text += (site == move.site ? "" : "-") + game_.spec().names[site]; });
  return has_choice_of_stone_ ? text + "=" + letters_[move.to] : text;
}

}  // namespace posdb
