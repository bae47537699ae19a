#include "solver/search/lines_prover.h"

#include <algorithm>

#include "solver/search/dfpn.h"
#include "solver/search/plain_domain.h"

namespace posdb::search {
namespace {

/// A line is *live* for a side while the other has no stone on it. The *attacker* is the side that
/// a draw would not satisfy.
template <std::size_t Words>
class LinesDomain : public PlainDomain<Words> {
 public:
  using Set = Cells<Words>;
  using typename PlainDomain<Words>::State;
  using typename PlainDomain<Words>::Notes;
  using typename PlainDomain<Words>::Branch;

  explicit LinesDomain(const Hypergraph& lines) {
    for (const auto& line : lines.edges) lines_.push_back(Set::of(line));
  }

  static State root(const Question& question) { return State::of(question); }

  std::optional<bool> examine(const State& state, Notes& /*notes*/) {
    weights_.fill(0);
    const Prospects own = survey(state, state.mover);
    const Prospects other = survey(state, opponent(state.mover));
    if (!own.wins.empty()) return true;
    if (!other.wins.is_lone()) return false;
    // Erdős and Selfridge: the defender can block every line if their weights add up to little.
    if (state.must_win ? 2 * own.weight < kWhole : other.weight < kWhole) return !state.must_win;
    return std::nullopt;
  }

  /// A move on no live line is a pass, and a stone more never hurts.
  void list(const State& state, const Notes& /*notes*/, std::vector<Move>& moves) {
    weights_.fill(0);
    const Prospects own = survey(state, state.mover);
    const Prospects other = survey(state, opponent(state.mover));
    for (const int cell : other.wins.empty() ? own.cells | other.cells : other.wins)
      moves.push_back({cell, stone(state.mover)});
    std::ranges::sort(moves, std::greater{},
                      [&](Move move) { return std::pair(weights_[move.site], move.site); });
  }

  static std::size_t focus(std::size_t moves) { return 1 + moves / 8; }

  static Branch play(State state, Move move) {
    state[state.mover].insert(move.site);
    return {{state.stones, opponent(state.mover), !state.must_win}};
  }

 private:
  /// A live line weighs this, halved for each stone that it lacks, and rounded up.
  static constexpr std::uint64_t kWhole = 1 << 30;

  struct Prospects {
    Set wins;   ///< Cells that complete a line.
    Set cells;  ///< The empty ones of its live lines.
    std::uint64_t weight = 0;
  };

  Prospects survey(const State& state, Side side) {
    Prospects found;
    for (const Set& line : lines_) {
      if (line.intersects(state[opponent(side)])) continue;
      const Set missing = line - state[side];
      const std::uint64_t weight = kWhole >> std::min(missing.size(), 30);
      if (missing.is_lone()) found.wins |= missing;
      found.cells |= missing;
      found.weight += weight;
      for (const int cell : missing) weights_[cell] += weight;
    }
    return found;
  }

  std::vector<Set> lines_;
  std::array<std::uint64_t, Set::kCapacity> weights_{};  ///< Of the lines through each cell.
};

}  // namespace

std::unique_ptr<Prover> make_lines_prover(const Hypergraph& lines, MemoryBudget& budget) {
  return with_words_for(lines.vertices, [&](auto words) -> std::unique_ptr<Prover> {
    return std::make_unique<Dfpn<LinesDomain<words>>>(LinesDomain<words>(lines), budget);
  });
}

}  // namespace posdb::search
