#pragma once

#include <string>
#include <string_view>

#include "generator/game/game.h"

namespace posdb {

/// On a board of points, the cells of a text that shows its rows, in the order of the sites. The
/// rows have slashes or line breaks between them, or are drawn with their numbers and lines:
///
///   1 X───.───O
///     │       │     gives "X.O..."
///   2 .───.───.
///
/// Throws InputError, but leaves the letters for the caller to check.
std::string cells_on_points(const Game& game, std::string_view text);

}  // namespace posdb
