#include "tools/suite/reachable_space.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "formats/text/units.h"
#include "posdb/error.h"
#include "solver/diagram/store/node_id.h"
#include "solver/runtime/buffer.h"
#include "solver/runtime/parallel.h"

namespace posdb::suite {
namespace {

__extension__ using WideKey = unsigned __int128;

/// From the top, a key's digits are 1 more than the stones, the state of each site, and the mover.
/// So no key is 0, and sorting keys groups them by stones.
template <class Key>
class ReachableSpace final : public PositionSpace {
 public:
  ReachableSpace(const TableReader& table, MemoryBudget& budget, const JobControl& control)
      : game_(table.game()), keys_(budget, 0) {
    for (int site = 0; site < game_.sites(); ++site) tier_keys_ *= states(site);
    std::size_t found = 0;
    try {
      walk(found, budget, control);
    } catch (const OutOfMemory&) {
      throw OutOfMemory(fmt::format(
          "`reachable` must hold all that play reaches, and {} of memory ran out after {} "
          "positions; raise `memory`, or drop `reachable` to take any legal position",
          format_bytes(budget.limit()), format_count(found)));
    }
    const auto is_outside = [&](Key key) { return !table.knows(decode(key).position); };
    keys_.resize(std::remove_if(keys_.begin(), keys_.begin() + found, is_outside) - keys_.begin());
    std::ranges::sort(keys_);
  }

  double size(int stones) const override {
    return static_cast<double>(first_with(stones + 1) - first_with(stones));
  }

  Candidate at(int stones, double rank) const override {
    assert(rank < size(stones));
    return decode(first_with(stones)[static_cast<std::size_t>(rank)]);
  }

 private:
  Key states(int site) const { return game_.encoder().states(site); }

  Key key_of(const Position& position, Side mover) const {
    Key key = 1 + game_.encoder().stones(position);
    for (int site = 0; site < game_.sites(); ++site) key = key * states(site) + position[site];
    return 2 * key + index(mover);
  }

  Candidate decode(Key key) const {
    Candidate found{Position(game_.sites()), kSides[static_cast<int>(key % 2)]};
    key /= 2;
    for (int site = game_.sites(); site-- > 0; key /= states(site))
      found.position[site] = static_cast<State>(key % states(site));
    return found;
  }

  const Key* first_with(int stones) const {
    return std::ranges::lower_bound(keys_, (stones + 1) * tier_keys_);
  }

  /// Where a hash set has the key, or else 0.
  static Key& slot_of(const Buffer<Key>& slots, Key key) {
    const std::uint64_t hash = diagram::scramble(
        static_cast<std::uint64_t>(key) ^ diagram::scramble(static_cast<std::uint64_t>(key >> 63)));
    auto at = static_cast<std::size_t>(WideKey{hash} * slots.size() >> 64);
    while (slots[at] != 0 && slots[at] != key) at = at + 1 == slots.size() ? 0 : at + 1;
    return slots[at];
  }

  /// What one move leads to from these, and the set lacks.
  std::vector<Key> unseen_after(std::span<const Key> keys, const Buffer<Key>& slots) const {
    std::vector<Key> unseen;
    Position next;
    for (const Key key : keys) {
      const auto [position, mover, history] = decode(key);
      for (const Move& move : game_.rules().moves(position, mover.value())) {
        next = position;
        next = after(std::move(next), move);
        const Key option = key_of(next, opponent(mover.value()));
        if (slot_of(slots, option) == 0) unseen.push_back(option);
      }
    }
    return unseen;
  }

  /// Breadth first, with the first `found` of the keys as the queue.
  void walk(std::size_t& found, MemoryBudget& budget, const JobControl& control) {
    Buffer<Key> slots(budget, 0);
    const auto add = [&](Key key) {
      if (found == keys_.size()) {
        keys_.resize(found + found / 2 + 1024);
        slots.reset(keys_.size() * 3 / 2);
        for (const Key old : keys_.span().first(found)) slot_of(slots, old) = old;
      }
      if (Key& slot = slot_of(slots, key); slot == 0) keys_[found++] = slot = key;
    };
    add(key_of(game_.start(), Side::Left));
    constexpr std::size_t kShare = 128;
    for (std::size_t next = 0; next < found;) {
      control.check();
      const auto batch =
          keys_.span().subspan(next, std::min(found - next, 8 * kShare * thread_count()));
      next += batch.size();
      std::vector<std::vector<Key>> shares((batch.size() + kShare - 1) / kShare);
      parallel_each(shares.size(), [&](std::size_t i) {
        shares[i] = unseen_after(
            batch.subspan(i * kShare, std::min(kShare, batch.size() - i * kShare)), slots);
      });
      for (const std::vector<Key>& share : shares) std::ranges::for_each(share, add);
    }
  }

  const Game& game_;
  Key tier_keys_ = 2;  ///< How many keys each stone count has room for.
  Buffer<Key> keys_;
};

}  // namespace

std::unique_ptr<PositionSpace> reachable_space(const TableReader& table, MemoryBudget& budget,
                                               const JobControl& control) {
  const Encoder& encoder = table.game().encoder();
  double keys = 2 * (encoder.sites() + 2);
  for (int site = 0; site < encoder.sites(); ++site) keys *= encoder.states(site);
  assert(keys < 0x1p127);  // A dense table has at most 64 cells of three states, and hands.
  if (keys < 0x1p63) return std::make_unique<ReachableSpace<std::uint64_t>>(table, budget, control);
  return std::make_unique<ReachableSpace<WideKey>>(table, budget, control);
}

}  // namespace posdb::suite
