#pragma once

#include <functional>
#include <string>

#include "formats/text/line_reader.h"
#include "generator/encoding/board.h"
#include "generator/encoding/position.h"
#include "generator/game/game_spec.h"

namespace posdb {

inline bool is_hex(const GameSpec& spec) { return spec.rules == "hex"; }

/// Where the main line of a game record ends.
struct GameRecord {
  Board board;
  Position position;
  Side mover = Side::Left;

  /// The name of its game.
  std::string game() const;
  bool is_of(const GameSpec& spec) const { return is_hex(spec) && spec.board == board; }
};

/// Reads a game of Hex, as HexGui, Benzene or Little Golem write it. Throws InputError with the
/// line. `before_move` sees the game as it stands before each move but a resignation.
GameRecord read_sgf(LineReader& in, const std::function<void(const GameRecord&)>& before_move = {});

/// The board after "swap-pieces": the stones change colour, and are mirrored in the long diagonal.
/// Throws InputError unless the board is square.
Position swap_pieces(Board board, const Position& position);

}  // namespace posdb
