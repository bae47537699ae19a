#include "solver/frontier/block_solver.h"

#include <algorithm>
#include <bit>
#include <cassert>

#include "solver/runtime/prefetch.h"

namespace posdb::frontier {
namespace {

constexpr std::size_t kWordsInLine = 8;

void mark(PointSet set, Subset point) { set[point / 64] |= std::uint64_t{1} << point % 64; }

}  // namespace

BlockSolver::BlockSolver(const LineRules& rules, const Kernel& kernel, int stones,
                         MemoryBudget& budget)
    : rules_(rules),
      kernel_(kernel),
      stones_(stones),
      memory_(budget, 2 * words(stones) + kWordsInLine) {
  // The sets start on a cache line, so that no vector straddles two.
  const auto sets = memory_.span().subspan(-(reinterpret_cast<std::uintptr_t>(memory_.data()) / 8) %
                                           kWordsInLine);
  win_ = sets.first(words(stones));
  hold_ = sets.subspan(win_.size(), win_.size());
  for (const Symmetry& symmetry : rules.group.members()) {
    auto& images = cell_images_.emplace_back();
    for (int cell = 0; cell < rules.cells; ++cell) images[cell] = Mask{1} << symmetry.image(cell);
  }
}

std::span<BlockSolver::Child> BlockSolver::find_children(Mask occupied) {
  std::array<Mask, 32> least{};
  std::array<std::uint32_t, 32> by{};
  least.fill(UINT32_MAX);
  for (std::uint32_t i = 0; i < cell_images_.size(); ++i) {
    const Mask image = rules_.group.members()[i](occupied);
    for (std::size_t cell = 0; cell < least.size(); ++cell) {
      const Mask child = image | cell_images_[i][cell];
      by[cell] = child < least[cell] ? i : by[cell];
      least[cell] = std::min(least[cell], child);
    }
  }
  const std::span<Child> children(children_.data(), rules_.cells - stones_);
  Mask empty = rules_.full_board() & ~occupied;
  for (Child& child : children) {
    const int cell = std::countr_zero(std::exchange(empty, empty & (empty - 1)));
    child.occupied = least[cell];
    child.symmetry = &rules_.group.members()[by[cell]];
  }
  return children;
}

/// Each step of the search misses the cache, so all children take each step together.
std::span<BlockSolver::Child> BlockSolver::number_children(Mask occupied, const SolvedTier& above) {
  const std::span<Child> children = find_children(occupied);
  for (const Child& child : children) prefetch(above.index().entry(child.occupied));
  for (Child& child : children) {
    child.number = above.index().number(child.occupied);
    prefetch(above.entry(child.number));
  }
  return children;
}

std::span<const ChildView> BlockSolver::view_children(Mask occupied, const SolvedTier& above,
                                                      std::span<const Runs> read) {
  const auto children = read.empty() ? number_children(occupied, above) : find_children(occupied);
  ChildView* view = views_.data();
  for (Child& child : children) {
    auto& [runs, images] = *view++;
    runs = read.empty() ? above.runs(child.number, child.scratch) : read[&child - children.data()];
    prefetch_start(runs);
    Subset* image = images.data();
    for (Mask cells = child.occupied; cells != 0; cells &= cells - 1)
      *image++ = bit_of_cell_[child.symmetry->preimage(std::countr_zero(cells))];
  }
  return {views_.data(), view};
}

/// A move that ends the game is judged here, not in the child. So the sets may hold anything at
/// finished positions, and they hold what makes their frontiers short.
void BlockSolver::take_lines(Mask occupied) {
  whole_lines_.clear();
  for (const Mask line : rules_.lines) {
    const Mask missing = line & ~occupied;
    if ((missing & (missing - 1)) != 0) continue;
    Subset point = 0;
    for (Mask cells = line & occupied; cells != 0; cells &= cells - 1)
      point |= bit_of_cell_[std::countr_zero(cells)];
    if (missing == 0) whole_lines_.push_back(point);
    // The mover can complete a line; or in misère play, the opponent has just done so.
    if ((missing == 0) == rules_.misere) mark(win_, point);
  }
  if (occupied == rules_.full_board()) mark(hold_, 0);
}

void BlockSolver::count(Mask occupied, ClassCounts& counts) const {
  const Tally tally = kernel_.tally(win_, hold_, whole_lines_);
  const std::uint64_t orbit = rules_.group.orbit_size(occupied);
  const auto add = [&](Outcome outcome, std::uint64_t points) {
    const std::uint64_t positions = orbit * (points >> std::max(0, kMinVariables - stones_));
    counts[index(outcome)] += positions;
    if (mirrored(outcome) != outcome) counts[index(mirrored(outcome))] += positions;
  };
  const std::uint64_t ended = (64 * win_.size() - tally.open - tally.both_lines) / 2;
  const std::uint64_t wins_either_way = tally.win - tally.win_and_other_holds;
  add(Outcome::Illegal, tally.both_lines);
  add(Outcome::L, ended + wins_either_way);
  add(Outcome::N, tally.both_win);
  add(Outcome::NPlus, tally.win_and_other_holds - tally.both_win);
  add(Outcome::D, tally.both_hold + tally.both_win - 2 * tally.win_and_other_holds);
  add(Outcome::PPlus, tally.hold - tally.both_hold - wins_either_way);
  add(Outcome::P, tally.open + tally.both_hold - 2 * tally.hold);
}

Frontiers BlockSolver::solve(Mask occupied, const SolvedTier* above, std::span<const Runs> read,
                             ClassCounts& counts) {
  assert(std::popcount(occupied) == stones_ && (above != nullptr || stones_ == rules_.cells));
  // The new stone is an asset that the move supplies; in misère play, one that it cannot.
  bit_of_cell_.fill(rules_.misere ? kDiscard : 0);
  Subset bit = 1;
  for (Mask cells = occupied; cells != 0; cells &= cells - 1, bit *= 2)
    bit_of_cell_[std::countr_zero(cells)] = bit;

  const auto views =
      above == nullptr ? std::span<const ChildView>() : view_children(occupied, *above, read);
  std::fill_n(win_.data(), 2 * win_.size(), 0);
  take_lines(occupied);
  kernel_.scatter(views, {win_, hold_});
  kernel_.close_upwards(win_, {});
  kernel_.close_upwards(hold_, win_);
  count(occupied, counts);

  const std::size_t to_win = kernel_.blockers(hold_, {}, frontiers_[kToWin]);
  const std::size_t to_draw = kernel_.blockers(win_, hold_, frontiers_[kToDraw]);
  return {std::span(frontiers_[kToWin]).first(to_win),
          std::span(frontiers_[kToDraw]).first(to_draw)};
}

}  // namespace posdb::frontier
