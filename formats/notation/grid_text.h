#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "generator/game/game.h"

namespace posdb {

/// Stands for the cell -1, so that every cell is one character.
inline constexpr char kMinusOne = '\n';

/// The rows of a grid of cells as a program printed it, without its frame and its labels, and with
/// a character for each cell. Text that shows no rows gives one.
///
///       a   b   c
///     +---+---+---+
///   1 | X |   | O |     gives "X.O" and ".X."
///   2 |   | X |   |
///
/// Throws InputError, but leaves the size and the letters for the caller to check.
std::vector<std::string> split_grid(const Game& game, std::string_view text);

}  // namespace posdb
