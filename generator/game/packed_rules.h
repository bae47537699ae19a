#pragma once

#include <algorithm>
#include <optional>
#include <variant>
#include <vector>

#include "generator/game/rules.h"

namespace posdb {

/// The rules on Bitboards of the width that the game needs. No call allocates, but to make room in
/// the caller's list of moves. A game writes these, and gets the calls on a Position from them.
template <class PackedPosition>
class PackedRules : public Rules {
 public:
  using Boards = PackedPosition;
  using Sites = typename Boards::Sites;

  virtual Boards pack(const Position& position) const { return Boards::of(position); }
  virtual Boards after(const Boards& boards, const Move& move) const { return boards.after(move); }

  virtual bool legal(const Boards& boards) const = 0;
  /// The class of a legal position that a rule has ended. Being stuck is not such a rule.
  virtual std::optional<Outcome> verdict(const Boards& boards) const = 0;
  /// These two are for a legal position that has no verdict. The moves come in no special order.
  virtual bool can_move(const Boards& boards, Side side) const = 0;
  virtual void add_moves(const Boards& boards, Side side, std::vector<Move>& moves) const = 0;

  /// The sites that play can still change, as far as their own states tell.
  virtual Sites changeable(const Boards& /*boards*/) const {
    return Sites::first(encoder().sites());
  }
  /// One of those, with all the sites that play there can depend on, now or later. Play elsewhere
  /// is then a game of its own, if the last move wins.
  virtual Sites region(const Boards& /*boards*/, int /*site*/) const {
    return Sites::first(encoder().sites());
  }
  virtual int stones_to_goal(const Boards& /*boards*/, Side /*side*/) const { return 0; }

  std::optional<Result> final_result(const Boards& boards, Side mover) const {
    if (const std::optional<Outcome> over = verdict(boards)) return result_for(*over, mover);
    return can_move(boards, mover) ? std::nullopt : std::optional(stuck());
  }

  bool legal(const Position& position) const final { return legal(pack(position)); }

  std::optional<Outcome> ending(const Position& position) const final {
    const Boards boards = pack(position);
    if (const std::optional<Outcome> over = verdict(boards)) return over;
    if (can_move(boards, Side::Left) || can_move(boards, Side::Right)) return std::nullopt;
    return outcome_of(stuck(), stuck());
  }

  std::optional<Result> final_result(const Position& position, Side mover) const final {
    return final_result(pack(position), mover);
  }

  std::vector<Move> moves(const Position& position, Side side) const final {
    std::vector<Move> found;
    if (const Boards boards = pack(position); !verdict(boards)) add_moves(boards, side, found);
    if (!std::ranges::is_sorted(found)) std::ranges::sort(found);
    // Two rules of a file may allow one move.
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
  }

  int stones_to_goal(const Position& position, Side side) const final {
    return stones_to_goal(pack(position), side);
  }

  Packed packed() const final { return this; }

 protected:
  using Rules::Rules;
};

/// Calls `use` with the PackedRules of the game's own width.
template <class Use>
decltype(auto) with_packed(const Rules& rules, Use use) {
  // With std::visit, Clang 16 omits the virtual functions of a class that only `use` makes.
  const Rules::Packed packed = rules.packed();
  if (packed.index() == 0) return use(*std::get<0>(packed));
  if (packed.index() == 1) return use(*std::get<1>(packed));
  return use(*std::get<2>(packed));
}

}  // namespace posdb
