#pragma once

#include <string>

#include "formats/text/line_reader.h"
#include "generator/encoding/board.h"
#include "generator/encoding/position.h"
#include "generator/rules/game_spec.h"

namespace posdb {

/// Where the main line of a game record ends.
struct GameRecord {
  Board board;
  Position position;
  Side mover = Side::Left;

  /// The name of its game.
  std::string game() const;
  bool is_of(const GameSpec& spec) const { return spec.rules == "hex" && spec.board == board; }
};

/// Reads a game of Hex, as HexGui, Benzene or Little Golem write it. Throws InputError with the
/// line.
GameRecord read_sgf(LineReader& in);

/// The board after "swap-pieces": the stones change colour, and are mirrored in the long diagonal.
/// Throws InputError unless the board is square.
Position swap_pieces(Board board, const Position& position);

}  // namespace posdb
