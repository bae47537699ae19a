#include "solver/search/lines_prover.h"

#include <algorithm>

#include "solver/search/proof/board_symmetries.h"
#include "solver/search/proof/dfpn.h"
#include "solver/search/proof/plain_domain.h"

namespace posdb::search {
namespace {

/// A line is *live* for a side while the other has no stone on it. The *attacker* is the side that
/// a draw would not satisfy.
template <std::size_t Words>
class LinesDomain : public PlainDomain<Bitboards<Words, 2>> {
 public:
  using Set = Cells<Words>;
  using typename PlainDomain<Bitboards<Words, 2>>::Node;
  using typename PlainDomain<Bitboards<Words, 2>>::Notes;
  using typename PlainDomain<Bitboards<Words, 2>>::Branch;

  explicit LinesDomain(const Game& game) : symmetries_(game) {
    for (const auto& line : game.structure().lines->edges) lines_.push_back(Set::of(line));
  }

  static Node root(const Question& question) { return Node::of(question); }

  std::optional<bool> examine(const Node& state, Notes& /*notes*/) {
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
  void list(const Node& state, const Notes& /*notes*/, std::vector<int>& moves) {
    weights_.fill(0);
    const Prospects own = survey(state, state.mover);
    const Prospects other = survey(state, opponent(state.mover));
    for (const int cell : other.wins.empty() ? own.cells | other.cells : other.wins)
      moves.push_back(cell);
    std::ranges::sort(moves, std::greater{},
                      [&](int cell) { return std::pair(weights_[cell], cell); });
  }

  static std::size_t focus(std::size_t moves) { return 1 + moves / 8; }

  Branch play(Node state, int cell) const {
    state[state.mover].insert(cell);
    // Later, a search seldom meets two images of one position.
    constexpr int kFewStones = 8;
    if (state.occupied().size() <= kFewStones) state.boards = symmetries_.least(state.boards);
    return {{state.boards, opponent(state.mover), !state.must_win}};
  }

 protected:
  const std::vector<Set>& lines() const { return lines_; }

 private:
  /// A live line weighs this, halved for each stone that it lacks, and rounded up.
  static constexpr std::uint64_t kWhole = 1 << 30;

  struct Prospects {
    Set wins;   ///< Cells that complete a line.
    Set cells;  ///< The empty ones of its live lines.
    std::uint64_t weight = 0;
  };

  Prospects survey(const Node& state, Side side) {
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

  BoardSymmetries<Bitboards<Words, 2>> symmetries_;
  std::vector<Set> lines_;
  std::array<std::uint64_t, Set::kCapacity> weights_{};  ///< Of the lines through each cell.
};

/// The same where stones fall. A stone can then do harm, by making room for one above it.
template <std::size_t Words>
class FallingDomain : public LinesDomain<Words> {
 public:
  using typename LinesDomain<Words>::Set;
  using typename LinesDomain<Words>::Node;
  using typename LinesDomain<Words>::Notes;

  explicit FallingDomain(const Game& game)
      : LinesDomain<Words>(game),
        columns_(game.spec().board.columns),
        all_(Set::first(game.sites())),
        bottom_(all_ - (all_ >> columns_)),
        through_(game.sites()) {
    for (const Set& line : this->lines()) {
      for (const int cell : line) through_[cell].push_back(line);
    }
  }

  std::optional<bool> examine(const Node& state, Notes& /*notes*/) const {
    const Threats own = threats(state, state.mover);
    const Threats other = threats(state, opponent(state.mover));
    if (own.wins.intersects(playable(state))) return true;
    if (!(state.must_win ? own : other).has_live_line) return !state.must_win;
    if (safe(state, other.wins).empty()) return false;
    return std::nullopt;
  }

  /// Those first that make the most threats, and then those on the most lines.
  void list(const Node& state, const Notes& /*notes*/, std::vector<int>& moves) {
    const Set known = threats(state, state.mover).wins;
    for (const int cell : safe(state, threats(state, opponent(state.mover)).wins)) {
      Set wins = known;
      for (const Set& line : through_[cell]) {
        const Set missing = line - state[state.mover] - Set::only(cell);
        if (missing.is_lone()) wins |= missing - state[opponent(state.mover)];
      }
      merits_[cell] = {wins.size(), through_[cell].size(), cell};
      moves.push_back(cell);
    }
    std::ranges::sort(moves, std::greater{}, [&](int cell) { return merits_[cell]; });
  }

  /// With so few moves and so good an order, one at a time is quickest.
  static std::size_t focus(std::size_t /*moves*/) { return 1; }

 private:
  struct Threats {
    Set wins;  ///< Cells that would complete a line, now or later.
    bool has_live_line = false;
  };

  Threats threats(const Node& state, Side side) const {
    Threats found;
    for (const Set& line : this->lines()) {
      const bool is_live = !line.intersects(state[opponent(side)]);
      const Set missing = line - state[side];
      found.wins |= is_live && missing.is_lone() ? missing : Set{};
      found.has_live_line |= is_live;
    }
    return found;
  }

  Set playable(const Node& state) const {
    return (state.occupied() >> columns_ | bottom_) - state.occupied();
  }

  /// The moves after which the other side cannot win at once.
  Set safe(const Node& state, const Set& their_wins) const {
    const Set forced = playable(state) & their_wins;
    if (!forced.is_lone()) return {};
    return (forced.empty() ? playable(state) : forced) - (their_wins << columns_);
  }

  int columns_;
  Set all_;
  Set bottom_;
  std::vector<std::vector<Set>> through_;
  std::array<std::tuple<int, std::size_t, int>, Set::kCapacity> merits_;
};

}  // namespace

std::unique_ptr<Prover> make_lines_prover(const Game& game, MemoryBudget& budget) {
  return with_words_for(game.sites(), [&](auto words) -> std::unique_ptr<Prover> {
    if (game.structure().has_gravity)
      return std::make_unique<Dfpn<FallingDomain<words>>>(FallingDomain<words>(game), budget);
    return std::make_unique<Dfpn<LinesDomain<words>>>(LinesDomain<words>(game), budget);
  });
}

}  // namespace posdb::search
