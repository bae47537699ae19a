#include "solver/frontier/point_sampler.h"

#include <algorithm>
#include <bit>
#include <utility>

// Add a block's cells to a set of assets in random order. The chain passes through a given set of j
// of the k cells with probability 1 / C(k, j), and can meet a frontier only at its first success.
// So counting C(k, j) whenever that first success is minimal gives the frontier's size on average.

namespace posdb::frontier {
namespace {

/// A bit for each of 64 ways to colour a block.
using Lanes = std::uint64_t;

/// Plays out the empty cells for 64 colourings at once, judging endings as BlockSolver does.
class Playout {
 public:
  /// `assets[cell]` has the lanes in which that occupied cell is an asset of player 0.
  Playout(const LineRules& rules, Mask occupied, const std::array<Lanes, 32>& assets,
          std::uint64_t& steps)
      : steps_(steps), misere_(rules.misere), empty_(rules.full_board() & ~occupied) {
    for (const Mask line : rules.lines) {
      Line held{line & empty_, {~Lanes{0}, ~Lanes{0}}};
      for (Mask cells = line & occupied; cells != 0; cells &= cells - 1) {
        held.lanes[0] &= assets[std::countr_zero(cells)];
        held.lanes[1] &= ~assets[std::countr_zero(cells)];
      }
      if ((held.gaps != 0 || misere_) && (held.lanes[0] | held.lanes[1]) != 0)
        lines_.push_back(held);
    }
  }

  /// The lanes, of those `wanted`, in which player 0 succeeds moving second.
  Lanes succeeds_second(std::size_t which, Lanes wanted) {
    draw_goes_to_ = which == kToWin ? 1 : 0;
    known_.assign(kKnown, {});
    return wanted & ~succeeds_first(1, {}, wanted);
  }

 private:
  struct Line {
    Mask gaps;
    std::array<Lanes, 2> lanes;  ///< Where its occupied cells are all one player's assets.
  };
  struct Known {
    std::array<Mask, 2> assets = {~Mask{0}, 0};
    Lanes settled = 0;
    Lanes succeeds = 0;
  };
  static constexpr std::size_t kKnown = 1 << 12;

  Lanes succeeds_first(std::size_t mover, std::array<Mask, 2> assets, Lanes wanted) {
    const Mask empty = empty_ & ~assets[0] & ~assets[1];
    if (empty == 0 && mover == draw_goes_to_) return wanted;
    Known& slot = known_[(assets[0] * 0x9E3779B1U + assets[1] * 0x85EBCA6BU) >> 20];
    Known known = slot.assets == assets ? slot : Known{assets};
    if ((wanted & ~known.settled) == 0) return wanted & known.succeeds;

    steps_ += lines_.size() + std::popcount(empty);
    for (const Line& line : lines_) {
      const Mask missing = line.gaps & ~assets[mover];
      if (misere_ ? missing == 0 : (missing & (missing - 1)) == 0 && (missing & empty) != 0)
        known.succeeds |= line.lanes[mover];
    }
    Lanes open = wanted & ~known.settled & ~known.succeeds;
    for (Mask moves = empty; moves != 0 && open != 0; moves &= moves - 1) {
      std::array<Mask, 2> after = assets;
      after[misere_ ? 1 - mover : mover] |= moves & -moves;
      const Lanes refuted = succeeds_first(1 - mover, after, open);
      known.succeeds |= open & ~refuted;
      open = refuted;
    }
    known.settled |= wanted;
    slot = known;
    return wanted & known.succeeds;
  }

  std::uint64_t& steps_;
  bool misere_;
  Mask empty_;
  std::vector<Line> lines_;
  std::size_t draw_goes_to_ = 0;
  std::vector<Known> known_;
};

}  // namespace

PointSample sample_points(const LineRules& rules, int stones, Random& random) {
  std::vector<int> chain = random_order(rules.cells, random);
  chain.resize(stones);
  Mask occupied = 0;
  std::array<Lanes, 32> prefixes{};  // Lane j has the first j cells.
  for (int i = 0; i < stones; ++i) {
    occupied |= Mask{1} << chain[i];
    prefixes[chain[i]] = ~Lanes{1} << i;
  }

  PointSample sample;
  Lanes wins = 0;
  for (const std::size_t which : {kToWin, kToDraw}) {
    const Lanes successes = Playout(rules, occupied, prefixes, sample.steps)
                                .succeeds_second(which, (Lanes{2} << stones) - 1);
    if (successes == std::exchange(wins, successes)) continue;  // None, or a point that wins too.
    const int size = std::countr_zero(successes);
    std::array<Lanes, 32> all_but_one{};
    double sets = 1;
    for (int i = 0; i < size; ++i) {
      all_but_one[chain[i]] = ~(Lanes{1} << i);
      sets = sets * (stones - i) / (i + 1);
    }
    if (Playout(rules, occupied, all_but_one, sample.steps)
            .succeeds_second(which, (Lanes{1} << size) - 1) == 0)
      sample.points += sets;
  }
  return sample;
}

}  // namespace posdb::frontier
