#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "generator/game/game.h"

namespace posdb {

/// Reads a position that is written cell by cell, in any of the game's alphabets.
class GridReader {
 public:
  /// The game must outlive it.
  explicit GridReader(const Game& game);

  /// Throws InputError if the grid is not the game's, or has two readings.
  Position read(std::string_view text) const;

  /// Whether it has nothing but cells, gaps and slashes. Digits do not count, as they may be moves.
  bool has_only_letters(std::string_view text) const;

 private:
  char normalised(char cell) const;
  void check_shape(const std::vector<std::string>& rows) const;
  std::string_view alphabet_of(std::string_view cells) const;
  Position states(std::string_view cells, std::string_view alphabet) const;
  Position read_by_columns(const Position& by_rows) const;
  void refuse_other_layouts(std::string_view cells, const Position& position) const;

  const Game& game_;
  std::vector<std::string> alphabets_;  ///< Each has a character for each state, in order.
  std::string symbols_;                 ///< Those of all alphabets.
  bool is_hex_;
};

}  // namespace posdb
