// Connect Four by alpha-beta. A column is a field of a word, from the bottom up, with a spare bit
// on top so that no line wraps round:
//
//     .  .  .        3  7 11
//     .  O  .        2  6 10
//     X  X  .        1  5  9
//     O  X  O        0  4  8
//
// Scores are those of Pons's solver. A win with the last stone that the board has room for scores
// 1, and each turn sooner one more.

#include "solver/search/alpha_beta/connect_four.h"

#include <set>

#include "solver/runtime/vectorised.h"
#include "solver/search/alpha_beta/alpha_beta.h"

namespace posdb::search {
namespace {

class ConnectFour {
 public:
  using Word = std::uint64_t;
  static constexpr int kMostMoves = 12;
  static constexpr bool kLooksAhead = true;

  /// The side to move cannot win at once.
  struct Node {
    Word own;
    Word occupied;
    Word their_wins;  ///< The empty cells that would complete a line for the other side.
    Word mirrored_own;
    Word mirrored_occupied;
    Word moves;  ///< Those that do not lose at once. `bounds` finds them.
    int empty;
  };

  ConnectFour(Board board, ConnectFourRules rules)
      : board_(board), rules_(rules), stride_(board.rows + 1) {
    for (int i = 0; i < board.columns; ++i) {
      const int x =
          board.columns / 2 + (i % 2 == 0 ? i / 2 : -(i + 1) / 2);  // From the middle outwards.
      columns_[i] = ((Word{1} << board.rows) - 1) << x * stride_;
      mirrored_columns_[i] = ((Word{1} << board.rows) - 1) << (board.columns - 1 - x) * stride_;
      all_ |= columns_[i];
      bottom_ |= bit(x, board.rows - 1);
      for (int y = 0; y < board.rows; y += 2) second_cells_ |= bit(x, y);
    }
  }

  Node node_of(const Position& position, Side mover) const {
    Node node{.empty = board_.cells()};
    for (int cell = 0; cell < board_.cells(); ++cell) {
      if (position[cell] == kEmpty) continue;
      const Word here = bit(board_.x(cell), board_.y(cell));
      const Word opposite = bit(board_.columns - 1 - board_.x(cell), board_.y(cell));
      node.occupied |= here;
      node.mirrored_occupied |= opposite;
      node.own |= only_if(position[cell] == stone(mover), here);
      node.mirrored_own |= only_if(position[cell] == stone(mover), opposite);
      --node.empty;
    }
    node.their_wins = wins(node.own ^ node.occupied, stride_) & all_ & ~node.occupied;
    return node;
  }

  /// For any position that is not over.
  bool wins_at_once(const Node& node) const {
    return (wins(node.own, stride_) & playable(node.occupied)) != 0;
  }

  int cell_of(Word bit) const {
    return board_.cell(std::countr_zero(bit) / stride_,
                       board_.rows - 1 - std::countr_zero(bit) % stride_);
  }

  int key_bits() const { return board_.columns * stride_; }
  /// In a column, the sum tells both the height and whose stones they are.
  std::uint64_t key(const Node& node) const {
    return rules_.mirror
               ? std::min(node.own + node.occupied, node.mirrored_own + node.mirrored_occupied)
               : node.own + node.occupied;
  }
  template <class Visit>
  void each_option_key(const Node& node, Visit visit) const {
    const Word mirrored_open = playable(node.mirrored_occupied);
    for (int i = 0; i < board_.columns; ++i) {
      if ((node.moves & columns_[i]) != 0) visit(key(after(node, i, mirrored_open, 0)));
    }
  }
  static bool is_large(const Node& node) { return node.empty > 18; }

  Bounds bounds(Node& node) const {
    const Word open = playable(node.occupied);
    const Word forced = open & node.their_wins;
    node.moves = (forced == 0 ? open : forced) & ~(node.their_wins >> 1);
    if (node.moves == 0 || (forced & (forced - 1)) != 0) return {-node.empty / 2, -node.empty / 2};
    if (node.empty <= 2) return {0, 0};
    Bounds found{-(node.empty - 2) / 2, (node.empty - 1) / 2};
    // Allis's claimeven. With an even number of cells left, the other side can answer each move in
    // its column, and so be sure of every second cell from the top, but for those that can be
    // played now.
    if (node.empty % 2 == 0 && rules_.claim_even) {
      const Word theirs = (node.own ^ node.occupied) | (second_cells_ & ~node.occupied & ~open);
      if (!has_line(all_ & ~theirs)) found.upper = has_line(theirs) ? -1 : 0;
    }
    return found;
  }

  /// Those first that leave the most cells that would win.
  int expand(const Node& node, Node* options) const {
    const Word mirrored_open = playable(node.mirrored_occupied);
    int count = 0;
    vectorised([&, own = node.own, moves = node.moves, empty = all_ & ~node.occupied,
                stride = stride_] {
      std::array<Word, kMostMoves> threats;
      const auto find_threats = [&](int begin, int end) {
        for (int i = begin; i < end; ++i)
          threats[i] = wins(own | (moves & columns_[i]), stride) & empty & ~(moves & columns_[i]);
      };
      find_threats(0, 8);
      if (board_.columns > 8) find_threats(8, kMostMoves);
      std::array<int, kMostMoves> order;
      for (int i = 0; i < board_.columns; ++i) {
        if ((moves & columns_[i]) == 0) continue;
        const int rank = 16 * merit(node, threats[i], moves & columns_[i]) + 15 - i;
        int place = count++;
        for (; place > 0 && order[place - 1] < rank; --place) order[place] = order[place - 1];
        order[place] = rank;
      }
      for (int place = 0; place < count; ++place) {
        const int i = 15 - order[place] % 16;
        options[place] = after(node, i, mirrored_open, threats[i]);
      }
    });
    return count;
  }

 private:
  /// After a move in one of `columns_`, which leaves these threats.
  Node after(const Node& node, int column, Word mirrored_open, Word threats) const {
    return {node.own ^ node.occupied,
            node.occupied | (node.moves & columns_[column]),
            threats,
            node.mirrored_own ^ node.mirrored_occupied,
            node.mirrored_occupied | (mirrored_open & mirrored_columns_[column]),
            0,
            node.empty - 1};
  }

  /// A cell just above one that wins for the other side will never be reached.
  int merit(const Node& node, Word threats, Word move) const {
    const Word useful = threats & ~(node.their_wins << 1);
    return 2 * std::popcount(useful) +
           static_cast<int>((useful & playable(node.occupied | move)) != 0);
  }

  /// The cells, on the board or not, that would make four in a row with these stones.
  static Word wins(Word stones, int stride) {
    const auto across = [stones](int step) {
      const Word behind = stones << step & stones << 2 * step;
      const Word ahead = stones >> step & stones >> 2 * step;
      return (behind & (stones << 3 * step | stones >> step)) |
             (ahead & (stones >> 3 * step | stones << step));
    };
    return (stones << 1 & stones << 2 & stones << 3) | across(stride - 1) | across(stride) |
           across(stride + 1);
  }

  bool has_line(Word stones) const {
    const auto along = [stones](int step) {
      const Word pairs = stones & stones >> step;
      return pairs & pairs >> 2 * step;
    };
    return (along(1) | along(stride_ - 1) | along(stride_) | along(stride_ + 1)) != 0;
  }

  Word bit(int x, int y) const { return Word{1} << (x * stride_ + board_.rows - 1 - y); }
  Word playable(Word occupied) const { return (occupied + bottom_) & all_; }

  Board board_;
  ConnectFourRules rules_;
  int stride_;
  Word all_ = 0;
  Word bottom_ = 0;
  Word second_cells_ = 0;
  std::array<Word, kMostMoves> columns_{};
  std::array<Word, kMostMoves> mirrored_columns_{};
};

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
    ConnectFour::Node root = rules.node_of(question.position, question.mover);
    if (const Bounds bounds = rules.bounds(root);
        rules.wins_at_once(root) || root.moves == 0 || bounds.lower == bounds.upper)
      return std::nullopt;
    std::array<ConnectFour::Node, ConnectFour::kMostMoves> options{};
    const int their_bar = question.least == Result::Win ? -1 : 0;
    const auto promise = [&](const ConnectFour::Node& option) {
      const Bounds theirs = search_.known(option);
      return std::tuple(theirs.upper <= their_bar, theirs.upper <= their_bar
                                                       ? -theirs.upper
                                                       : -std::max(theirs.lower, their_bar));
    };
    const ConnectFour::Node best = std::ranges::max(
        std::span(options.data(), rules.expand(root, options.data())), {}, promise);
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
  const auto sorted = [](std::vector<std::vector<int>> sets) {
    for (std::vector<int>& set : sets) std::ranges::sort(set);
    return std::set(sets.begin(), sets.end());
  };
  return sorted(lines->edges) == sorted(board.runs(4));
}

std::unique_ptr<Prover> make_connect_four_prover(Board board, MemoryBudget& budget,
                                                 ConnectFourRules rules) {
  return std::make_unique<ConnectFourProver>(board, budget, rules);
}

}  // namespace posdb::search
