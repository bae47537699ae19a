#include "formats/notation/hands.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/text/fields.h"
#include "formats/text/sizes.h"
#include "formats/text/strings.h"
#include "posdb/error.h"

namespace posdb {
namespace {

constexpr std::string_view kInHand = "in hand:";
/// Takes the place of the comma while a row is split.
constexpr char kHiddenComma = '\x1F';

Hands parse_hands(const Game& game, std::string_view left, std::string_view right) {
  const int full = game.encoder().hand();
  return {parse_size(trim(left), "Left's hand", 0, full),
          parse_size(trim(right), "Right's hand", 0, full)};
}

CellsAndHands split_picture(const Game& game, std::string_view text, std::size_t at) {
  if (text.rfind(kInHand) != at)
    throw InputError("there are two lines of hands; give one position");
  const std::string_view rest = text.substr(at + kInHand.size());
  const auto parts = words(rest.substr(0, rest.find('\n')), " ,\r");
  if (parts.size() != 4 || parts[0] != "X" || parts[2] != "O")
    throw InputError("write the hands as in 'in hand: X 1, O 1'");
  return {text.substr(0, at), parse_hands(game, parts[1], parts[3])};
}

std::string with_hidden_commas(const Game& game, std::string_view row) {
  std::string hidden;
  while (game.has_hands() && has(row, ',')) {
    const std::string_view before = row.substr(0, row.find(','));
    row.remove_prefix(before.size() + 1);
    const std::string_view next = row.substr(std::min(row.size(), row.find_first_not_of(' ')));
    const bool is_in_hands = has(before, ':') &&
                             all_digits(trim(before.substr(before.rfind(':') + 1), " ")) &&
                             !next.empty() && is_digit(next[0]);
    hidden.append(before) += is_in_hands ? kHiddenComma : ',';
    if (is_in_hands) row = next;
  }
  return hidden.append(row);
}

std::vector<std::string> with_commas(const Game& game, std::vector<std::string> fields) {
  if (!game.has_hands()) return fields;
  for (std::string& field : fields) std::ranges::replace(field, kHiddenComma, ',');
  return fields;
}

}  // namespace

std::string hands_in_words(const Game& game, const Position& position) {
  const std::string& letters = game.presentation().letters;
  const auto [left, right] = hands_of(position);
  return fmt::format("{} {} {}, {} {}", kInHand, letters[kLeft], left, letters[kRight], right);
}

std::optional<CellsAndHands> split_hands(const Game& game, std::string_view text) {
  if (const std::size_t at = text.find(kInHand); at != std::string_view::npos)
    return split_picture(game, text, at);
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const std::string_view ending = text.substr(colon + 1);
  // A move may have a colon too, before a site.
  if (!has_only(ending, "0123456789,- ") || std::ranges::count(game.spec().names, trim(ending)) > 0)
    return std::nullopt;
  const auto hands = split(ending, ',');
  if (hands.size() != 2)
    throw InputError(fmt::format("{0} is not two hands; write Left's and Right's, as in :{1},{1}",
                                 quote(text.substr(colon)), game.encoder().hand()));
  return CellsAndHands{text.substr(0, colon), parse_hands(game, hands[0], hands[1])};
}

char separator_of(const Game& game, std::string_view row) {
  return separator_of(with_hidden_commas(game, row));
}

std::vector<std::string> split_fields(const Game& game, std::string_view row, char separator) {
  return with_commas(game, split_fields(with_hidden_commas(game, row), separator));
}

std::vector<std::string> split_columns(const Game& game, std::string_view row, char separator) {
  return with_commas(game, split_columns(with_hidden_commas(game, row), separator));
}

std::optional<std::size_t> fields_up_to_hands(const Notation& notation,
                                              const std::vector<std::string>& fields) {
  if (!notation.game().has_hands()) return std::nullopt;
  const auto last = std::ranges::find_if_not(
      fields, [&](const std::string& field) { return notation.grid().has_only_letters(field); });
  if (last == fields.end() || !has(with_hidden_commas(notation.game(), *last), kHiddenComma))
    return std::nullopt;
  return last - fields.begin() + 1;
}

}  // namespace posdb
