#pragma once

#include <string>
#include <vector>

#include "generator/game/game.h"

// What a game says of its rules, put into sentences for a player.

namespace posdb {

/// "a, b or c".
std::string series(const std::vector<std::string>& items, std::string_view word);

/// "who cannot move loses".
std::string stuck_in_words(Result stuck);

/// "cell", or where there is no board, "vertex".
std::string_view site_in_words(const GameSpec& spec, bool several = false);

/// "a line of 3", or if the board does not show the lines, "one of the sets {a b}, {b c}".
std::string lines_in_words(const GameSpec& spec);

/// Whether the first kind of stone is Left's, and the second Right's.
bool has_own_stones(const Game& game);

/// The rules, in whole sentences.
std::vector<std::string> rules_in_words(const Game& game);

/// The rule that an illegal position breaks, even if the game does not tell.
Reason broken_rule(const Game& game, const Position& position);

/// Why `mover` has no move on all of `sites`, which they must not have.
Reason why_no_move(const Game& game, const Position& position, Side mover, const CellSet& sites);

/// The sites that a player points at to make a move, in order: its route, or else all its sites.
std::vector<int> path_of(const Move& move);

/// Where pieces move: why `mover` has no move with this path, which is not empty.
Reason why_no_path(const Game& game, const Position& position, Side mover,
                   const std::vector<int>& path);

}  // namespace posdb
