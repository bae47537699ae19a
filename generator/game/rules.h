#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "generator/encoding/bitboards.h"
#include "generator/encoding/encoder.h"

namespace posdb {

template <class Boards>
class PackedRules;

/// A search or a value follows a line of play on the stack. This throws InputError if that has so
/// many moves that it might overflow, as it can where pieces move.
void check_length_of_play(std::size_t moves);

/// The rules of a game, for one position at a time. Immutable, so threads may share them. A loop
/// over many positions should use their packed form; see packed_rules.h.
class Rules {
 public:
  using Packed = std::variant<const PackedRules<SmallBoards>*, const PackedRules<MediumBoards>*,
                              const PackedRules<LargeBoards>*>;

  Rules(const Rules&) = delete;
  Rules& operator=(const Rules&) = delete;
  virtual ~Rules() = default;

  const Encoder& encoder() const { return encoder_; }
  const Position& start() const { return start_; }
  /// What a player gets who has no move while play is not over.
  Result stuck() const { return stuck_; }

  virtual bool legal(const Position& position) const = 0;
  /// The class of a legal position in which play is over: by a rule, or since neither side can
  /// move.
  virtual std::optional<Outcome> ending(const Position& position) const = 0;
  /// What `mover` gets if play is over for them: by the ending, or for want of a move.
  virtual std::optional<Result> final_result(const Position& position, Side mover) const = 0;
  /// The moves of `side` in a legal position, in rising order. There are none once play is over.
  virtual std::vector<Move> moves(const Position& position, Side side) const = 0;
  /// Where stones are placed: every move that `side` has in some position, in rising order.
  virtual std::vector<Move> placements(Side /*side*/) const { return {}; }

  /// At least how many more stones `side` needs for its goal, where the game has one.
  virtual int stones_to_goal(const Position& position, Side side) const = 0;

  /// Whose turn it is if Left began: Right if Left has more stones, and in an impartial game Left.
  /// It is nothing if play can reach the position with either side to move, as it may anywhere but
  /// at the start where pieces move.
  virtual std::optional<Side> turn(const Position& position) const { return likely_turn(position); }
  /// The same, but it throws InputError in place of giving nothing.
  Side side_to_move(const Position& position) const;
  /// A quick guess at that, by the number of stones.
  virtual Side likely_turn(const Position& position) const = 0;
  /// Whether alternate play from the start, Left first and stopping at the end, can lead here. It
  /// is not for games in which pieces move.
  virtual bool reachable(const Position& position) const = 0;

  /// Whether play from `root` can still change a site.
  virtual bool is_open(const Position& root, int site) const { return root[site] == kEmpty; }
  /// Those sites, in rising order.
  std::vector<int> open_sites(const Position& root) const;
  /// How many states an open site can take in play from `root`.
  virtual int states_from(const Position& /*root*/, int site) const {
    return encoder_.states(site);
  }
  /// How many stones stand on the other sites.
  int fixed_stones(const Position& root) const;

  virtual Packed packed() const = 0;

 protected:
  Rules(Encoder encoder, Position start, Result stuck)
      : encoder_(std::move(encoder)), start_(std::move(start)), stuck_(stuck) {}

 private:
  Encoder encoder_;
  Position start_;
  Result stuck_;
};

}  // namespace posdb
