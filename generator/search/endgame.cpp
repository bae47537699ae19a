#include "generator/search/endgame.h"

#include <array>
#include <bit>

#include "generator/encoding/hashing.h"

namespace posdb {
namespace {

bool can_fork(const Prospects& player) {
  for (Mask cells = player.threatening_twice; cells != 0; cells &= cells - 1) {
    if (has_several(player.threats_after(lowest_cell(cells)))) return true;
  }
  return false;
}

/// The cells where an opposing stone would leave `player` no fork.
Mask parries(const Prospects& player) {
  Mask found = ~Mask{0};
  for (Mask cells = player.threatening_twice; cells != 0; cells &= cells - 1) {
    const Mask threats = player.threats_after(lowest_cell(cells));
    if (!has_several(threats)) continue;
    found &= lowest_cell(cells) | (has_several(threats & (threats - 1)) ? 0 : threats);
  }
  return found;
}

/// In normal play, a cell of just one live line is no better than any other cell of that line.
Mask undominated(const Prospects& mover, const Prospects& other) {
  Mask once = 0;
  Mask twice = 0;
  for (const auto lines : {mover.lines, other.lines}) {
    for (const LiveLine line : lines) {
      twice |= once & line.missing;
      once |= line.missing;
    }
  }
  Mask cells = twice;
  for (const auto lines : {mover.lines, other.lines}) {
    for (const LiveLine line : lines)
      cells |= (line.missing & twice) == 0 ? lowest_cell(line.missing) : 0;
  }
  return cells;
}

}  // namespace

EndgameSearch::EndgameSearch(std::span<const Mask> lines, int cells, bool misere)
    : lines_(lines),
      board_((Mask{1} << cells) - 1),
      misere_(misere),
      stack_(std::make_unique_for_overwrite<LiveLine[]>(2 * lines.size() * (cells + 1))) {}

Outcome EndgameSearch::outcome(Mask left_stones, Mask right_stones) {
  const auto left = Prospects::of(lines_, left_stones, right_stones, stack_.get());
  const auto right = Prospects::of(lines_, right_stones, left_stones, stack_.get() + lines_.size());
  LiveLine* const spare = stack_.get() + 2 * lines_.size();
  if (misere_) return outcome_of(result(left, right, spare), result(right, left, spare));

  // A move never hurts, so only a player who wins moving first can win moving second.
  const bool left_wins = achieves(Goal::Win, left, right, spare);
  const bool right_wins = achieves(Goal::Win, right, left, spare);
  if (left_wins == right_wins) return left_wins ? Outcome::N : Outcome::D;
  if (left_wins) return achieves(Goal::Hold, right, left, spare) ? Outcome::NPlus : Outcome::L;
  return achieves(Goal::Hold, left, right, spare) ? Outcome::NMinus : Outcome::R;
}

Result EndgameSearch::result(const Prospects& mover, const Prospects& other, LiveLine* spare) {
  if (achieves(Goal::Win, mover, other, spare)) return Result::Win;
  return achieves(Goal::Hold, mover, other, spare) ? Result::Draw : Result::Loss;
}

/// If any move achieves the goal, one of these does.
Mask EndgameSearch::normal_moves(Goal goal, const Prospects& mover, const Prospects& other) {
  if (mover.completing != 0) return kAchieved;
  if (has_several(other.completing)) return 0;
  // Erdős and Selfridge: a defender who is to move can keep the potential from ever rising.
  if (goal == Goal::Win && 2 * mover.potential < LiveLine::kComplete) return 0;
  if (goal == Goal::Hold && other.potential < LiveLine::kComplete) return kAchieved;
  if (other.completing != 0) return other.completing;
  if (can_fork(mover)) return kAchieved;
  return undominated(mover, other) & (parries(other) | mover.threatening);
}

Mask EndgameSearch::misere_moves(Goal goal, const Prospects& mover, const Prospects& other) const {
  if (goal == Goal::Win && other.lines.empty()) return 0;
  if (goal == Goal::Hold && mover.lines.empty()) return kAchieved;
  Mask live = 0;
  for (const auto lines : {mover.lines, other.lines}) {
    for (const LiveLine line : lines) live |= line.missing;
  }
  const Mask dead = board_ & ~(mover.stones | other.stones | live);  // These are all alike.
  return (live & ~mover.completing) | lowest_cell(dead);
}

bool EndgameSearch::achieves(Goal goal, const Prospects& mover, const Prospects& other,
                             LiveLine* spare) {
  ++nodes_;
  const Mask moves = misere_ ? misere_moves(goal, mover, other) : normal_moves(goal, mover, other);
  if (moves == 0 || moves == kAchieved) return moves == kAchieved;
  if (!has_several(moves)) return move_achieves(goal, moves, mover, other, spare);

  constexpr int kMemoBits = 12;
  constexpr std::uint64_t kNodesWithoutMemo = 64;
  if (nodes_ < kNodesWithoutMemo) return any_achieves(goal, moves, mover, other, spare);
  if (memo_.empty()) memo_.resize(std::size_t{1} << kMemoBits);
  // An entry is the whole key, which is never 0, with the answer in its lowest bit.
  const std::uint64_t key = std::uint64_t{mover.stones} << 33 | std::uint64_t{other.stones} << 3 |
                            (goal == Goal::Win ? 2 : 4);
  std::uint64_t& entry = memo_[key * kGoldenRatio >> (64 - kMemoBits)];
  if (entry >> 1 != key >> 1)
    entry = key | static_cast<std::uint64_t>(any_achieves(goal, moves, mover, other, spare));
  return (entry & 1) != 0;
}

/// Tries the cells of the heaviest lines first; in misère play, last.
bool EndgameSearch::any_achieves(Goal goal, Mask moves, const Prospects& mover,
                                 const Prospects& other, LiveLine* spare) {
  std::array<std::int64_t, kMaxMaskCells> merits{};
  for (const auto lines : {mover.lines, other.lines}) {
    for (const auto [missing, weight] : lines) {
      const std::int64_t merit = misere_ ? -std::int64_t{weight} : weight;
      for (Mask cells = missing & moves; cells != 0; cells &= cells - 1)
        merits[std::countr_zero(cells)] += merit;
    }
  }
  while (moves != 0) {
    int best = std::countr_zero(moves);
    for (Mask cells = moves & (moves - 1); cells != 0; cells &= cells - 1) {
      const int cell = std::countr_zero(cells);
      best = merits[cell] > merits[best] ? cell : best;
    }
    if (move_achieves(goal, Mask{1} << best, mover, other, spare)) return true;
    moves ^= Mask{1} << best;
  }
  return false;
}

bool EndgameSearch::move_achieves(Goal goal, Mask move, const Prospects& mover,
                                  const Prospects& other, LiveLine* spare) {
  LiveLine* const second = spare + mover.lines.size();
  return !achieves(goal == Goal::Win ? Goal::Hold : Goal::Win, other.after_opposing(move, second),
                   mover.after_own(move, spare), second + other.lines.size());
}

}  // namespace posdb
