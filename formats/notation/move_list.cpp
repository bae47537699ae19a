#include "formats/notation/move_list.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/notation/sgf.h"
#include "formats/text/fields.h"
#include "formats/text/strings.h"
#include "posdb/error.h"

namespace posdb {
namespace {

constexpr std::string_view kMoveGaps = " \t\r\n,";

/// The length of the first word, or of the first few if only together they are a move. A name with
/// a comma comes before its parts.
std::size_t length_of_move(const Notation& notation, std::string_view text) {
  constexpr int kMostWords = 8;
  constexpr std::size_t kLongestName = 256;
  const auto gap = [&](std::size_t from) {
    return std::min(text.size(), text.find_first_of(kMoveGaps, from));
  };
  const std::string_view whole =
      text.substr(0, text.substr(0, kLongestName).find_first_of(kSpaces));
  if (has(whole, ',') && notation.names_move(whole)) return whole.size();
  std::size_t end = gap(0);
  for (int i = 0; i < kMostWords; ++i, end = gap(end + 1)) {
    if (notation.names_move(text.substr(0, end))) return end;
  }
  return gap(0);
}

/// Without the 12. or 12) in front of it.
std::string_view without_move_number(std::string_view word) {
  const std::size_t digits = word.find_first_not_of("0123456789");
  if (digits == 0 || digits == std::string_view::npos ||
      (word[digits] != '.' && word[digits] != ')'))
    return word;
  const std::string_view move = word.substr(digits + 1);
  return all_digits(move) ? word : move;  // 1.5 is more likely a slip.
}

/// a1b2c1 as its cells; nothing unless each is a letter and a number.
std::vector<std::string_view> joined_cells(std::string_view word) {
  std::vector<std::string_view> cells;
  while (!word.empty()) {
    const std::size_t end = std::min(word.size(), word.find_first_not_of("0123456789", 1));
    if (end == 1 || to_upper(word[0]) < 'A' || to_upper(word[0]) > 'Z') return {};
    cells.push_back(word.substr(0, end));
    word.remove_prefix(end);
  }
  return cells;
}

/// Whether the text is 4453 or ddec: columns that are run together.
bool is_run_of_columns(const Notation& notation, std::string_view text) {
  const Game& game = notation.game();
  if (!game.structure().has_gravity || text.size() < 2) return false;
  if (!all_digits(text))
    return std::ranges::all_of(text, [&](char c) {
      return !is_digit(c) && notation.names_move({&c, 1});
    });
  if (game.spec().board.columns > 9 && std::ssize(text) != game.sites())
    throw InputError(
        "on a board of ten columns or more, write the columns played with spaces between them");
  return game.spec().board.columns <= 9;
}

}  // namespace

std::vector<std::string> split_moves(const Notation& notation, std::string_view text) {
  const Game& game = notation.game();
  std::vector<std::string> turns;
  if (notation.has_commas()) {
    for (const std::string_view word : words(text)) {
      if (!without_move_number(word).empty()) turns.emplace_back(without_move_number(word));
    }
    return turns;
  }
  if (is_run_of_columns(notation, text)) {
    for (const char column : text) turns.emplace_back(1, column);
    return turns;
  }
  for (std::string_view rest = text; !(rest = trim(rest, kMoveGaps)).empty();) {
    std::string_view word = rest.substr(0, length_of_move(notation, rest));
    const bool is_move = notation.names_move(word);
    if (!is_move && (rest.starts_with('"') || rest.starts_with('\''))) {
      turns.push_back(take_quoted(rest));
      continue;
    }
    rest.remove_prefix(word.size());
    if (!is_move) word = without_move_number(word);
    const bool is_whole = is_move || game.spec().board == Board{} || game.structure().pieces_move;
    const auto cells = is_whole ? std::vector<std::string_view>{} : joined_cells(word);
    turns.insert(turns.end(), cells.begin(), cells.end());
    if (cells.empty() && !word.empty()) turns.emplace_back(word);
  }
  return turns;
}

std::string join_moves(const Notation& notation, const std::vector<std::string>& turns) {
  const Game& game = notation.game();
  const int columns = game.spec().board.columns;
  std::string words;
  std::string digits;
  for (const std::string& turn : turns) {
    words += (words.empty() ? "" : " ") + as_word(turn);
    if (!game.structure().has_gravity || columns > 9) continue;
    if (turn.size() == 1 && is_digit(turn[0])) {
      digits += turn;
    } else if (turn.size() == 1) {
      digits += static_cast<char>('1' + to_upper(turn[0]) - 'A');
    } else if (const std::optional<int> site = notation.site_named(turn)) {
      digits += static_cast<char>('1' + *site % columns);
    }
  }
  return turns.empty() ? "start" : digits.size() == turns.size() ? digits : words;
}

bool is_turn_word(std::string_view word) {
  return is_among(to_lower(word),
                  {"pass", "swap", "swap-pieces", "swap-sides", "resign", "forfeit"});
}

ParsedPosition play_moves(const Notation& notation, std::vector<std::string> turns,
                          const std::function<void(const Position&, Side)>& after_turn) {
  const Game& game = notation.game();
  Position position = game.start();
  Side mover = Side::Left;
  for (std::size_t i = 0; i < turns.size(); ++i, mover = opponent(mover)) {
    const std::string word = to_lower(turns[i]);
    try {
      if (!is_turn_word(word) || notation.names_move(turns[i])) {
        position = after(position, notation.parse_move(position, mover, turns[i]));
      } else if (word.starts_with("swap")) {
        if (!game.presentation().allows_swap) throw InputError("this game has no swap rule");
        if (i != 1 || position == game.start())
          throw InputError("a swap must follow the first stone");
        // Who takes over the first stone leaves the other colour to move still.
        if (word == "swap-sides") mover = opponent(mover);
        if (word != "swap-sides") position = swap_pieces(game.spec().board, position);
      } else if (word != "pass" && i + 1 < turns.size()) {
        throw InputError("no move can follow this");
      } else if (word != "pass") {
        break;
      }
    } catch (const InputError& error) {
      throw InputError(fmt::format("move {}, {}: {}", i + 1, quote(turns[i]), error.what()));
    }
    if (after_turn) after_turn(position, opponent(mover));
  }
  return {position, mover, std::move(turns)};
}

}  // namespace posdb
