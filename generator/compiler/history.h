#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "generator/compiler/move_shapes.h"
#include "posdb/error.h"

// Whether stones could have been played in turn, from the empty board with Left first. It is found
// by taking moves back.

namespace posdb::compiler {

/// Which parts of that search a game's rules make needless.
struct HistoryShortcuts {
  /// The numbers of stones tell whether the sides have made the right numbers of moves.
  bool counts_tell = false;
  /// Taking a stone away never ends the game, or makes a position illegal.
  bool fewer_is_safe = false;
  /// So any stones can be taken away in any order.
  bool any_order = false;
};

/// `IsPlayable` says whether play can go on from an earlier position.
template <class Boards, class IsPlayable>
class History {
 public:
  using Moves = std::array<std::vector<MoveShape<Boards>>, 2>;

  /// `removals` take back the moves of each side.
  History(const Moves& removals, HistoryShortcuts shortcuts, IsPlayable is_playable)
      : removals_(removals), shortcuts_(shortcuts), is_playable_(is_playable) {}

  /// Whether play can make the position with a move of `last`, or with none. Throws InputError if
  /// the stones could be cut into moves in too many ways to try.
  bool leads_to(const Boards& boards, Side last) { return unwinds(boards, last, /*is_last=*/true); }

 private:
  struct Hash {
    std::size_t operator()(const Boards& boards) const { return boards.hash() >> 8; }
  };
  /// A bit for each number of moves by which Left may be ahead, from -kLevel.
  static constexpr std::size_t kLevel = Boards::Sites::kCapacity;
  using Leads = std::bitset<2 * kLevel + 1>;
  /// It keeps each memo within a few megabytes, whatever the board.
  static constexpr std::size_t kMostKnown = (4 << 20) / (sizeof(Boards) + sizeof(Leads) + 32);

  bool unwinds(const Boards& boards, Side last, bool is_last) {
    if (boards == Boards{}) return last == Side::Right;
    // Left has made as many moves as Right, or one more.
    if (!shortcuts_.counts_tell && !leads(boards)[kLevel + (last == Side::Left ? 1 : 0)])
      return false;
    auto& dead_ends = dead_ends_[index(last)];
    if (!dead_ends.empty() && dead_ends.contains(boards)) return false;
    for (const MoveShape<Boards>& shape : removals_[index(last)]) {
      for (const int anchor : shape.fits.matches(boards)) {
        const Boards earlier = boards.after(shape.at(anchor, boards));
        if ((is_last || !shortcuts_.fewer_is_safe) && !is_playable_(earlier)) continue;
        if (shortcuts_.any_order || unwinds(earlier, opponent(last), /*is_last=*/false))
          return true;
      }
    }
    // Most searches end before a memo would pay.
    if (dead_ends.size() == kMostKnown) dead_ends.clear();
    if (++failures_ > 64) dead_ends.insert(boards);
    return false;
  }

  /// Over the ways to cut the stones into moves, in any order.
  Leads leads(const Boards& boards) {
    if (boards == Boards{}) return Leads().set(kLevel);
    if (const auto known = leads_.find(boards); known != leads_.end()) return known->second;
    if (leads_.size() >= kMostKnown)
      throw InputError(
          "the stones could have been played in too many ways to tell whose turn it is; name the "
          "side to move, or give the moves");
    const int first = *boards.occupied().begin();
    // Stones that rest on a move are cut out later.
    const auto is_made = [&](Literal literal) {
      return literal.states == just(kEmpty) ||
             literal.states == just(boards.at(first + literal.site));
    };
    Leads found;
    for (const Side side : kSides) {
      for (const MoveShape<Boards>& shape : removals_[index(side)]) {
        if (!shape.fits.anchors.contains(first) ||
            !std::ranges::all_of(shape.fits.literals, is_made))
          continue;
        const Leads rest = leads(boards.after(shape.at(first, boards)));
        found |= side == Side::Left ? rest << 1 : rest >> 1;
      }
    }
    return leads_[boards] = found;
  }

  const Moves& removals_;
  HistoryShortcuts shortcuts_;
  IsPlayable is_playable_;
  std::size_t failures_ = 0;
  std::array<std::unordered_set<Boards, Hash>, 2> dead_ends_;
  std::unordered_map<Boards, Leads, Hash> leads_;
};

}  // namespace posdb::compiler
