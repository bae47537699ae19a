#pragma once

#include <optional>
#include <string>

#include "formats/io/bytes.h"
#include "generator/encoding/census.h"
#include "generator/encoding/position.h"
#include "generator/game/game_spec.h"

namespace posdb {

inline constexpr int kLongestOpening = 1000;

/// What a table says of itself.
struct Header {
  GameSpec game;
  std::string engine;  ///< The one that solved it, and so how its results are laid out.
  Position root;       ///< The table holds all that can follow this.
  /// In an opening book: it holds only what follows within so many moves.
  std::optional<int> opening;
  bool has_depth = false;
  /// Positions with at most so many empty cells are not stored, but searched. 0 if all are stored.
  int searched_cells = 0;
  Outcome start = Outcome::Illegal;
  Census census;
  Bytes layout;  ///< The layout's own description of the data chunks.
};

void write_census(ByteWriter& out, const Census& census);
/// Throws Malformed.
Census read_census(ByteReader& in);

Bytes encode(const Header& header);
/// Throws Malformed.
Header decode_header(ByteView bytes, std::uint32_t version);

}  // namespace posdb
