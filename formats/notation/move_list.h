#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/notation/notation.h"

namespace posdb {

/// The turns in a list of moves, without their numbers and quotes, and apart if they were run
/// together. A word that is no move stays as it is.
std::vector<std::string> split_moves(const Notation& notation, std::string_view text);

/// Those turns as one text that `Notation::read` reads: "b2 a1", "start" for none, and in Connect
/// Four the columns run together, as in "4453".
std::string join_moves(const Notation& notation, const std::vector<std::string>& turns);

/// Whether the word is a turn that places no stone: a pass, a swap or a resignation.
bool is_turn_word(std::string_view word);

/// The position after those turns from the start, Left first, and whose turn it is. Throws
/// InputError. `after_turn` is told the same for each turn that is played.
ParsedPosition play_moves(const Notation& notation, std::vector<std::string> turns,
                          const std::function<void(const Position&, Side)>& after_turn = {});

}  // namespace posdb
