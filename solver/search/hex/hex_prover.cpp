#include "solver/search/hex/hex_prover.h"

#include <algorithm>

#include "solver/search/hex/circuit.h"
#include "solver/search/hex/connections.h"
#include "solver/search/hex/inferior_cells.h"
#include "solver/search/proof/dfpn.h"
#include "solver/search/proof/plain_domain.h"

namespace posdb::search {
namespace {

/// Every settled position gets a carrier: the winner still wins if all its other empty cells go to
/// the loser. So the loser has to move within the carrier of each threat and of each refutation.
template <std::size_t Words>
class HexDomain : public PlainDomain<Bitboards<Words, 2>> {
 public:
  using Set = Cells<Words>;
  using typename PlainDomain<Bitboards<Words, 2>>::Node;
  static constexpr bool kIsSlow = true;

  struct Notes {
    Set open;     ///< The moves that are not yet known to lose.
    Set carrier;  ///< Of the win, or of all that refutes the other moves.
    std::array<std::conditional_t<(Set::kCapacity > 256), std::uint16_t, std::uint8_t>,
               Set::kCapacity>
        order;
  };
  struct Branch {
    Node state;
    int cell;
    std::array<Set, 2> captured;
  };

  HexDomain(const Crossing& crossing, HexRules rules) : board_(crossing), rules_(rules) {}

  Node root(const Question& question) {
    Node state = Node::of(question);
    inferior_.fill(board_, state, {rules_.dead, rules_.captured});
    return state;
  }

  Branch play(const Node& state, int cell) {
    Branch branch{state, cell, {}};
    branch.state[state.mover].insert(cell);
    branch.state.mover = opponent(state.mover);
    branch.captured = inferior_.fill(board_, branch.state, {rules_.dead, rules_.captured});
    return branch;
  }

  std::optional<bool> examine(const Node& state, Notes& notes) {
    const Side other = opponent(state.mover);
    inferior_.look(board_, state);
    if (inferior_.view(state.mover).has_crossed) return true;
    if (inferior_.view(other).has_crossed) return false;
    notes.open = inferior_.view(other).empty;
    merits_.fill(0);
    if (rules_.connections) meet_threats(other, notes);
    if (rules_.vulnerable) drop_vulnerable(other, notes);
    if (notes.open.empty()) return false;
    if (rules_.connections && !notes.open.is_lone()) {
      add_currents(other);
      if (find_win(state.mover, notes)) return true;
      add_currents(state.mover);
    }
    auto last = notes.order.begin();
    for (const int cell : notes.open) *last++ = cell;
    std::stable_sort(notes.order.begin(), last,
                     [&](int a, int b) { return merits_[a] > merits_[b]; });
    return std::nullopt;
  }

  void list(const Node& /*state*/, const Notes& notes, std::vector<int>& moves) const {
    Set rest = notes.open;
    for (auto cell = notes.order.begin(); !rest.empty(); ++cell) {
      if (rest.contains(*cell)) moves.push_back(*cell);
      rest.erase(*cell);
    }
  }

  /// About a third (after Henderson). The rest get their turn as these are refuted.
  static std::size_t focus(std::size_t moves) { return (5 * moves + 15) / 16; }

  void succeed(Notes& notes, const Branch& branch, const Notes& next) const {
    notes.carrier = next.carrier | branch.captured[index(opponent(branch.state.mover))] |
                    Set::only(branch.cell);
  }

  void refute(Notes& notes, const Branch& branch, const Notes& next) const {
    const Set carrier = next.carrier | branch.captured[index(branch.state.mover)];
    notes.carrier |= carrier;
    notes.open = rules_.proofs ? notes.open & carrier : notes.open - Set::only(branch.cell);
  }

  static bool is_open(const Notes& notes, int cell) { return notes.open.contains(cell); }

 private:
  /// Leaves the must-play region: the cells that break every way in which `other` threatens to
  /// cross.
  void meet_threats(Side other, Notes& notes) {
    connections_.search(board_, inferior_.view(other), /*semi_will_do=*/false);
    if (const auto& wins = connections_.full_across(); !wins.empty()) {
      notes.carrier = std::ranges::min(wins, {}, &Set::size);
      notes.open = {};
      return;
    }
    threats_ = connections_.semi_across();
    std::ranges::stable_sort(threats_, {}, &Set::size);
    for (const Set& threat : threats_) {
      if (!threat.includes(notes.open)) notes.carrier |= threat;
      notes.open &= threat;
    }
  }

  bool find_win(Side mover, Notes& notes) {
    connections_.search(board_, inferior_.view(mover), /*semi_will_do=*/true);
    const auto& wins = connections_.full_across().empty() ? connections_.semi_across()
                                                          : connections_.full_across();
    if (!wins.empty()) notes.carrier = std::ranges::min(wins, {}, &Set::size);
    return !wins.empty();
  }

  /// After such a move and its reply, the mover has only lost a cell; so if it wins, another does.
  void drop_vulnerable(Side other, Notes& notes) const {
    for (const int cell : Set(notes.open)) {
      const Set& killers = inferior_.killers(other, cell);
      if (killers.empty()) continue;
      if (!killers.intersects(notes.carrier)) notes.carrier.insert(*killers.begin());
      notes.open.erase(cell);
    }
  }

  /// From the connections that were searched last.
  void add_currents(Side side) {
    const SideView<Words>& view = inferior_.view(side);
    const int chains = static_cast<int>(view.liberties.size());
    std::array<int, Set::kCapacity> points{};
    int count = chains;
    for (const int cell : view.empty) points[cell] = count++;
    circuit_.reset(count);
    for (const int cell : view.empty) {
      for (const int other : board_.touching[cell] & view.empty)
        circuit_.join(points[cell], points[other], 1);
      for (int chain = 0; chain < chains; ++chain) {
        if (!connections_.full(chain, cell).empty())
          circuit_.join(chain, points[cell], view.liberties[chain].contains(cell) ? 1 : 2);
      }
    }
    for (int chain = 1; chain < chains; ++chain) {
      for (int other = 0; other < chain; ++other) {
        if (!connections_.full(other, connections_.point_of(chain)).empty())
          circuit_.join(chain, other, 2);
      }
    }
    const std::span<const float> currents = circuit_.currents();
    for (const int cell : view.empty) merits_[cell] += currents[points[cell]];
  }

  HexBoard<Words> board_;
  HexRules rules_;
  InferiorCells<Words> inferior_;
  Connections<Words> connections_;
  Circuit circuit_;
  std::vector<Set> threats_;
  std::array<float, Set::kCapacity> merits_{};
};

}  // namespace

std::unique_ptr<Prover> make_hex_prover(const Crossing& crossing, MemoryBudget& budget,
                                        HexRules rules) {
  return with_words_for(crossing.touching.size(), [&](auto words) -> std::unique_ptr<Prover> {
    return std::make_unique<Dfpn<HexDomain<words>>>(HexDomain<words>(crossing, rules), budget);
  });
}

}  // namespace posdb::search
