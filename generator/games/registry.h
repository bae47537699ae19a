#pragma once

#include <span>
#include <string_view>

#include "generator/rules/game.h"

namespace posdb {

/// What follows the colon in a game's name.
enum class Argument : std::uint8_t { Board, BoardAndRun, LinesFile, Graph, Heaps };

/// A kind of game.
struct Family {
  std::string_view rules;
  Argument argument;
  /// Letters that users also write for Left, Right and an empty cell.
  std::string_view other_alphabet;
  GamePtr (*make)(const GameSpec&);
};

std::span<const Family> families();

/// Throws InputError, listing the families, if there is none of that name.
const Family& family(std::string_view rules);

/// Throws InputError if `spec` is inconsistent or past a limit.
GamePtr make_game(const GameSpec& spec);

inline constexpr int kMaxBoardSide = 19;
inline constexpr int kMaxHeap = 65'535;

}  // namespace posdb
