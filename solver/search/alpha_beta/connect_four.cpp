#include "solver/search/alpha_beta/connect_four.h"

#include "solver/search/alpha_beta/alpha_beta.h"
#include "solver/search/alpha_beta/connect_four_domain.h"

namespace posdb::search {
namespace {

class ConnectFourProver final : public Prover {
 public:
  ConnectFourProver(Board board, MemoryBudget& budget, ConnectFourRules rules)
      : search_({board, rules}, budget) {}

  std::optional<bool> prove(const Question& question, std::uint64_t most_nodes, int threads,
                            const JobControl& control) override {
    const int bar = question.least == Result::Win ? 0 : -1;
    const Bounds bounds = narrow(question, most_nodes, threads, control,
                                 [&](Bounds known) { return known.settle(bar); });
    return bounds.settle(bar) ? std::optional(bounds.lower > bar) : std::nullopt;
  }

  bool finds_depths() const override { return true; }

  std::optional<Solution> solve(const Question& question, std::uint64_t most_nodes, int threads,
                                const JobControl& control) override {
    const auto [score, upper] = narrow(question, most_nodes, threads, control,
                                       [](Bounds known) { return known.lower == known.upper; });
    if (score != upper) return std::nullopt;
    if (score == 0) return Solution{Result::Draw};
    // The winner's last stone leaves 2 * score - 2 cells empty, or one more.
    const int moves =
        static_cast<int>(std::ranges::count(question.position, kEmpty)) - 2 * std::abs(score) + 2;
    return Solution{score > 0 ? Result::Win : Result::Loss,
                    moves - (moves + (score > 0 ? 1 : 0)) % 2};
  }

  std::optional<Hint> hint(const Question& question) override {
    const ConnectFour& rules = search_.domain();
    const ConnectFour::Node root = rules.node_of(question.position, question.mover);
    if (rules.wins_at_once(root) || root.bounds.lower == root.bounds.upper) return std::nullopt;
    std::array<ConnectFour::Node, ConnectFour::kMostMoves> options{};
    const int their_bar = question.least == Result::Win ? -1 : 0;
    const auto promise = [&](const ConnectFour::Node& option) {
      const Bounds theirs = search_.known(option);
      return std::tuple(theirs.upper <= their_bar, theirs.upper <= their_bar
                                                       ? -theirs.upper
                                                       : -std::max(theirs.lower, their_bar));
    };
    const ConnectFour::Node best = std::ranges::max(
        std::span(options.data(), rules.expand(root, options.data(), [](auto... /*entry*/) {})), {},
        promise);
    return Hint{{rules.cell_of(best.occupied ^ root.occupied), stone(question.mover)},
                std::get<0>(promise(best))};
  }

  std::uint64_t nodes() const override { return search_.nodes(); }
  void save(const TakeRecord& take) const override { search_.save(take); }
  void load(ByteView record) override { search_.load(record); }

 private:
  /// Tests bars until the bounds are enough, or the nodes are spent. A bar far from 0 asks for a
  /// short win, and is soon tested, so those come first.
  template <class Enough>
  Bounds narrow(const Question& question, std::uint64_t most_nodes, int threads,
                const JobControl& control, Enough enough) {
    const ConnectFour::Node root = search_.domain().node_of(question.position, question.mover);
    if (search_.domain().wins_at_once(root)) return {(root.empty + 1) / 2, (root.empty + 1) / 2};
    const std::uint64_t limit = nodes() + std::min(most_nodes, UINT64_MAX - nodes());
    Bounds bounds = search_.known(root);
    while (!enough(bounds)) {
      const int middle = bounds.lower + (bounds.upper - bounds.lower) / 2;
      const int bar = middle <= 0 && bounds.lower / 2 < middle ? bounds.lower / 2
                      : middle >= 0                            ? std::max(middle, bounds.upper / 2)
                                                               : middle;
      const std::optional<Bounds> found = search_.test(root, bar, limit, threads, control);
      if (!found) break;
      bounds = bounds & *found;
    }
    return bounds;
  }

  AlphaBeta<ConnectFour> search_;
};

}  // namespace

bool is_connect_four(const Game& game) {
  const Hypergraph* const lines = game.structure().falling_lines();
  const Board board = game.spec().board;
  if (lines == nullptr || game.spec().misere || board.columns * (board.rows + 1) > 64 ||
      board.columns > ConnectFour::kMostMoves || board.rows > 18)
    return false;
  // This is asked for every position, so it counts the lines, which differ, and lists none.
  const auto is_straight = [&](const std::vector<int>& line) {
    if (line.size() != 4) return false;
    const auto step = [&](int i) {
      return std::pair(board.x(line[i + 1]) - board.x(line[i]),
                       board.y(line[i + 1]) - board.y(line[i]));
    };
    return step(0) == step(1) && step(1) == step(2) &&
           std::max(std::abs(step(0).first), std::abs(step(0).second)) == 1;
  };
  const int across = std::max(0, board.columns - 3);
  const int down = std::max(0, board.rows - 3);
  return std::ssize(lines->edges) == across * board.rows + down * (board.columns + 2 * across) &&
         std::ranges::all_of(lines->edges, is_straight);
}

std::unique_ptr<Prover> make_connect_four_prover(Board board, MemoryBudget& budget,
                                                 ConnectFourRules rules) {
  return std::make_unique<ConnectFourProver>(board, budget, rules);
}

}  // namespace posdb::search
