#include "generator/rule_file/history.h"

#include <bitset>
#include <boost/container_hash/hash.hpp>
#include <unordered_map>
#include <unordered_set>

#include "posdb/error.h"

namespace posdb::rule_file {
namespace {

/// Takes moves back, one at a time.
class Unwinder {
 public:
  Unwinder(const RuleFile& book, Position position,
           const std::function<bool(const Position&)>& may_pass)
      : book_(book),
        position_(std::move(position)),
        may_pass_(may_pass),
        owns_stones_(book.is_placement()) {}

  bool unwinds(Side last) {
    // Left has made as many moves as Right, or one more.
    const int lead = last == Side::Left ? 1 : 0;
    const bool adds_up =
        owns_stones_
            ? std::ranges::count(position_, kLeft) - std::ranges::count(position_, kRight) == lead
            : leads()[kLevel + lead];
    return adds_up && unwinds_in_turn(last);
  }

 private:
  /// A bit for each number of moves by which Left may be ahead.
  using Leads = std::bitset<2 * kMaxSites + 1>;
  static constexpr std::size_t kLevel = kMaxSites;

  /// It keeps each memo within a few megabytes, whatever the board.
  bool is_full(const auto& memo) const {
    return memo.size() * (position_.size() * sizeof(State) + 256) > 4 << 20;
  }

  bool is_empty() const {
    return std::ranges::all_of(position_, [](State state) { return state == kEmpty; });
  }

  /// Calls `visit` with the move taken back, if it stands on the board.
  template <class Visit>
  bool without(Move move, Visit visit) {
    bool stands = true;
    move.for_each_site([&](int site) { stands &= position_[site] == move.to; });
    if (!stands) return false;
    move.for_each_site([&](int site) { position_[site] = kEmpty; });
    const bool found = visit();
    move.for_each_site([&](int site) { position_[site] = move.to; });
    return found;
  }

  bool unwinds_in_turn(Side last) {
    if (is_empty()) return last == Side::Right;
    if (dead_ends_[index(last)].contains(position_)) return false;
    // Where each stone has its owner, the counts stay right by themselves.
    const auto goes_on = [&] {
      return may_pass_(position_) &&
             (owns_stones_ ? unwinds_in_turn(opponent(last)) : unwinds(opponent(last)));
    };
    if (std::ranges::any_of(book_.moves[index(last)],
                            [&](Move move) { return without(move, goes_on); }))
      return true;
    if (is_full(dead_ends_[index(last)])) dead_ends_[index(last)].clear();
    dead_ends_[index(last)].insert(position_);
    return false;
  }

  /// Over the ways to cut the stones into moves, in any order.
  Leads leads() {
    const auto first = std::ranges::find_if(position_, [](State state) { return state != kEmpty; });
    if (first == position_.end()) return Leads().set(kLevel);
    if (const auto known = leads_.find(position_); known != leads_.end()) return known->second;
    if (is_full(leads_))
      throw InputError(
          "the stones could have been played in too many ways to tell whose turn it is; name the "
          "side to move, or give the moves");
    Leads found;
    for (const Side side : kSides) {
      for (const Move move : std::ranges::equal_range(book_.moves[index(side)],
                                                      first - position_.begin(), {}, &Move::site)) {
        without(move, [&] {
          found |= side == Side::Left ? leads() << 1 : leads() >> 1;
          return true;
        });
      }
    }
    return leads_[position_] = found;
  }

  const RuleFile& book_;
  Position position_;
  const std::function<bool(const Position&)>& may_pass_;

  bool owns_stones_;
  std::array<std::unordered_set<Position, boost::hash<Position>>, 2> dead_ends_;
  std::unordered_map<Position, Leads, boost::hash<Position>> leads_;
};

}  // namespace

bool can_be_played(const RuleFile& book, Position position, Side last,
                   const std::function<bool(const Position&)>& may_pass) {
  return Unwinder(book, std::move(position), may_pass).unwinds(last);
}

}  // namespace posdb::rule_file
