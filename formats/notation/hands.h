#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/notation/notation.h"

// The hands in a position's text: `:5,4` after the cells, or under a picture `in hand: X 5, O 4`.
// Their comma separates nothing, so the rows of a list are split here.

namespace posdb {

/// As a picture has them.
std::string hands_in_words(const Game& game, const Position& position);

struct CellsAndHands {
  std::string_view cells;
  Hands hands;
};

/// Nothing if the text does not end in numbers after a colon. Throws InputError if those cannot be
/// the game's hands.
std::optional<CellsAndHands> split_hands(const Game& game, std::string_view text);

// As in formats/text/fields.h, for a row that may have a position.
char separator_of(const Game& game, std::string_view row);
std::vector<std::string> split_fields(const Game& game, std::string_view row, char separator);
std::vector<std::string> split_columns(const Game& game, std::string_view row, char separator);

/// If a row starts with cells and hands, how many fields those take.
std::optional<std::size_t> fields_up_to_hands(const Notation& notation,
                                              const std::vector<std::string>& fields);

}  // namespace posdb
