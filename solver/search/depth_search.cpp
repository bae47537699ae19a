#include "solver/search/depth_search.h"

#include <algorithm>

#include "generator/game/packed_rules.h"
#include "solver/runtime/buffer.h"

namespace posdb::search {
namespace {

template <class Boards>
class Deepening final : public DepthSearch {
 public:
  Deepening(const PackedRules<Boards>& rules, bool needs_goal, MemoryBudget& budget)
      : rules_(rules), needs_goal_(needs_goal), budget_(budget), table_(budget, 1024) {}

  std::optional<int> depth(const Position& position, Side mover, Side winner,
                           std::uint64_t most_nodes, const JobControl& control) override {
    winner_ = winner;
    control_ = &control;
    limit_ = nodes_ + std::min(most_nodes, UINT64_MAX - nodes_);
    path_.clear();
    try {
      for (int moves = 0;; ++moves) {
        check_length_of_play(moves);
        if (nodes_ > table_.size()) grow();
        if (wins_within(rules_.pack(position), mover, moves)) return moves;
      }
    } catch (const Spent&) {
      return std::nullopt;
    }
  }

  std::uint64_t nodes() const override { return nodes_; }

  void save(const TakeRecord& take) const override {
    for (const Entry& entry : table_) {
      if (entry.sides != 0 && entry.work >= least_work_to_keep(nodes_)) take(record_of(entry));
    }
  }

  void load(ByteView record) override {
    if (++loaded_ > table_.size() / 16) grow();
    const auto entry = from_record<Entry>(record);
    slot_of(entry.boards, entry.sides) = entry;
  }

 private:
  struct Spent {};

  struct Entry {
    Boards boards;
    std::uint8_t sides;  ///< The mover and the winner, or 0 if it is vacant.
    std::int16_t too_few;
    std::int16_t enough;
    std::uint64_t work;  ///< The nodes spent on it.
  };

  Entry& slot_of(const Boards& boards, std::uint8_t sides) {
    return table_[__uint128_t{boards.hash(sides)} * table_.size() >> 64];
  }

  void grow() {
    if (budget_.room() <= 9 * table_.bytes()) return;
    for (const Entry& entry : std::exchange(table_, {budget_, 8 * table_.size()})) {
      if (entry.sides != 0) slot_of(entry.boards, entry.sides) = entry;
    }
  }

  bool wins_within(const Boards& boards, Side mover, int moves) {
    if (const std::optional<Result> over = rules_.final_result(boards, mover))
      return over == (mover == winner_ ? Result::Win : Result::Loss);
    const int own_moves = (moves + (mover == winner_ ? 1 : 0)) / 2;
    if (moves == 0 || (needs_goal_ && rules_.stones_to_goal(boards, winner_) > own_moves))
      return false;
    const auto sides = static_cast<std::uint8_t>(1 + 2 * index(mover) + index(winner_));
    Entry& slot = slot_of(boards, sides);
    Entry known =
        slot.sides == sides && slot.boards == boards ? slot : Entry{boards, sides, 0, INT16_MAX, 0};
    if (moves <= known.too_few || moves >= known.enough) return moves >= known.enough;
    if (nodes_ >= limit_) throw Spent{};
    const std::uint64_t before = nodes_;
    if (++nodes_ % 64 == 0) control_->check();
    const bool wins = mover_gets_its_way(boards, mover, moves) == (mover == winner_);
    (wins ? known.enough : known.too_few) = static_cast<std::int16_t>(moves);
    known.work += nodes_ - before;
    slot = known;
    return wins;
  }

  /// The moves that have done so elsewhere are tried first.
  bool mover_gets_its_way(const Boards& boards, Side mover, int moves) {
    std::array<std::uint64_t, kMaxSites>& history = history_[index(mover)];
    const auto merit = [&](const Move& move) { return history[(move.end() - 1)->site]; };
    const std::size_t first = path_.size();
    rules_.add_moves(boards, mover, path_);
    bool does = false;
    for (std::size_t i = first; i < path_.size() && !does; ++i) {
      std::iter_swap(path_.begin() + i,
                     std::ranges::max_element(path_.begin() + i, path_.end(), {}, merit));
      does = wins_within(rules_.after(boards, path_[i]), opponent(mover), moves - 1) ==
             (mover == winner_);
      if (does) history[(path_[i].end() - 1)->site] += moves * moves;
    }
    path_.resize(first);
    return does;
  }

  const PackedRules<Boards>& rules_;
  bool needs_goal_;
  MemoryBudget& budget_;
  Buffer<Entry> table_;
  std::array<std::array<std::uint64_t, kMaxSites>, 2> history_{};
  std::vector<Move> path_;  ///< The moves of each position on the way.
  Side winner_ = Side::Left;
  const JobControl* control_ = nullptr;
  std::uint64_t nodes_ = 0;
  std::uint64_t limit_ = 0;
  std::size_t loaded_ = 0;
};

}  // namespace

std::unique_ptr<DepthSearch> make_depth_search(const Rules& rules, bool needs_goal,
                                               MemoryBudget& budget) {
  return with_packed(
      rules, [&]<class Boards>(const PackedRules<Boards>& packed) -> std::unique_ptr<DepthSearch> {
        return std::make_unique<Deepening<Boards>>(packed, needs_goal, budget);
      });
}

}  // namespace posdb::search
