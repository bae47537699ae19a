#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "generator/game/game.h"

namespace posdb {

/// Whether the game has a board of points whose lines all go along rows, columns or diagonals, and
/// over no other point. Text can show no others.
bool can_draw_points(const Game& game);

/// Such a board as lines of text, with its coordinates, and a character on each point.
std::vector<std::string> draw_points(const Game& game, std::string_view cells);

}  // namespace posdb
