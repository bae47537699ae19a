#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/notation/move_names.h"

namespace posdb {

/// The names of moves where pieces move: a1-b1, with a second step a1-b1/c1, and with a stone that
/// the player chose to take a1-b1xc1. A move with no route is named by its sites. Where two moves
/// of a position would share a name, each says more: the stone that it leaves, as in a1-b1=A; or
/// all that it does, as in a1-b1:a1=.:b1=X:c1=.
class RouteNames {
 public:
  /// Both must outlive it.
  RouteNames(const Game& game, const MoveNames& sites) : game_(game), sites_(sites) {}

  std::string spell(const Position& position, const Move& move) const;

  /// Whether `text` is written as a move is, legal or not. It may also be a1b1, a1xb1 or a1-b1(c1).
  bool names_move(std::string_view text) const { return !readings(text).empty(); }
  /// The move of `mover` that `text` names. Throws InputError, saying why not.
  Move parse(const Position& position, Side mover, std::string_view text) const;

 private:
  struct Stop {
    int site;
    std::optional<State> gets;
    bool follows_x;
  };
  /// The sites in a text, in order.
  using Reading = std::vector<Stop>;

  /// From the shortest to the fullest.
  std::array<std::string, 5> names_of(const Move& move) const;
  std::vector<Reading> readings(std::string_view text) const;
  bool fits(const Reading& reading, const Move& move) const;
  std::string why_not(const Position& position, Side mover, const Reading& reading) const;

  const Game& game_;
  const MoveNames& sites_;
};

}  // namespace posdb
