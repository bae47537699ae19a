#include "solver/graph/game_chromatic.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <boost/container_hash/hash.hpp>
#include <numeric>
#include <unordered_map>

#include "generator/encoding/cell_set.h"
#include "generator/symmetry/canonical.h"

namespace posdb {
namespace {

constexpr int kMaxGameChromaticVertices = 64;

/// The colouring game, without the colours' names.
class ColouringGameSearch {
 public:
  ColouringGameSearch(const Graph& graph, int colours, std::size_t memory,
                      const JobControl& control)
      : colours_(colours), most_known_(memory / (96 + 8 * colours)), control_(control) {
    for (int v = 0; v < graph.size(); ++v)
      beside_.push_back(Vertices::of(graph.neighbours(v)).word(0));
  }

  bool left_wins() {
    Stage start(colours_ + 1, 0);
    start.back() = Vertices::first(static_cast<int>(beside_.size())).word(0);
    return left_wins(start, true);
  }

 private:
  using Vertices = Cells<1>;
  /// For each colour, the blank vertices that it is barred from, in rising order; and then all the
  /// blank ones. Their number tells whose turn it is.
  using Stage = std::vector<std::uint64_t>;

  /// Whether each blank vertex has more colours left than blank neighbours to take them.
  bool is_safe(const Stage& stage) const {
    for (std::uint64_t rest = stage.back(); rest != 0; rest &= rest - 1) {
      const auto left = std::count_if(stage.begin(), stage.end() - 1, [&](std::uint64_t barred) {
        return (barred & rest & -rest) == 0;
      });
      if (left <= std::popcount(beside_[std::countr_zero(rest)] & stage.back())) return false;
    }
    return true;
  }

  bool left_wins(const Stage& stage, bool left_moves) {
    if (std::reduce(stage.begin(), stage.end(), ~std::uint64_t{0}, std::bit_and{}) != 0)
      return false;
    if (is_safe(stage)) return true;
    if (const auto known = known_.find(stage); known != known_.end()) return known->second;
    control_.check();
    bool wins = !left_moves;
    for (std::uint64_t rest = stage.back(); rest != 0 && wins != left_moves; rest &= rest - 1) {
      for (int colour = 0; colour < colours_ && wins != left_moves; ++colour) {
        if ((stage[colour] & rest & -rest) != 0 ||
            (colour > 0 && stage[colour] == stage[colour - 1]))
          continue;
        Stage next = stage;
        next[colour] |= beside_[std::countr_zero(rest)];
        for (std::uint64_t& vertices : next) vertices &= stage.back() ^ (rest & -rest);
        std::sort(next.begin(), next.end() - 1);
        wins = left_wins(next, !left_moves);
      }
    }
    if (known_.size() >= most_known_) known_.clear();
    return known_[stage] = wins;
  }

  int colours_;
  std::size_t most_known_;
  const JobControl& control_;
  std::vector<std::uint64_t> beside_;
  std::unordered_map<Stage, bool, boost::hash<Stage>> known_;
};

}  // namespace

int game_chromatic_number(const Graph& graph, std::size_t memory, const JobControl& control) {
  if (graph.size() > kMaxGameChromaticVertices)
    throw InputError(
        fmt::format("the game chromatic number is for graphs of up to {} vertices, not {}",
                    kMaxGameChromaticVertices, graph.size()));
  // The vertices of highest degree are those at risk, and so the likeliest moves.
  std::vector<int> order(graph.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](int v) { return graph.degree(v); });
  const Graph sorted = renumbered(graph, order);
  int colours = 0;
  while (!ColouringGameSearch(sorted, colours, memory, control).left_wins()) ++colours;
  return colours;
}

}  // namespace posdb
