#pragma once

#include "formats/text/line_reader.h"
#include "generator/encoding/board.h"
#include "generator/encoding/position.h"

namespace posdb {

/// Where the main line of a game record ends.
struct HexRecord {
  Board board;
  Position position;
  Side mover = Side::Left;
};

/// Reads a game of Hex, as HexGui, Benzene or Little Golem write it. Throws InputError with the
/// line.
HexRecord read_sgf(LineReader& in);

/// The board after "swap-pieces": the stones change colour, and are mirrored in the long diagonal.
/// Throws InputError unless the board is square.
Position swap_pieces(Board board, const Position& position);

}  // namespace posdb
