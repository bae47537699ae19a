#include "solver/value/graph_sweep.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/graph/graph6.h"
#include "formats/notation/value_text.h"
#include "formats/text/strings.h"
#include "generator/rules/vertex_order.h"
#include "generator/symmetry/canonical.h"
#include "solver/runtime/parallel.h"
#include "solver/value/evaluator.h"
#include "solver/value/region_memo.h"

namespace posdb::value {
namespace {

/// Who wins, with no thought of by how much. It stops at the first winning move, so on small graphs
/// it beats finding values; and it serves misère play.
template <class Set>
class WinSearch {
 public:
  WinSearch(const SweepOptions& options, const Graph& graph, MemoryBudget& budget,
            const JobControl& control)
      : rules_(options.exclusion, graph),
        misere_(options.misere),
        memo_(budget),
        control_(control) {}

  /// On an empty graph the two sides are alike.
  Outcome outcome() { return mover_wins(rules_.start()) ? Outcome::N : Outcome::P; }

 private:
  /// The mover is always called Left.
  bool mover_wins(const Region<Set>& region) {
    if (region.left == Set{}) return misere_;
    if (const auto known = memo_.find(region)) return *known != 0;
    control_.check();
    bool wins = false;
    // A vertex that the opponent could take too is more often the winning move.
    for (const Set& moves : {region.left & region.right, without(region.left, region.right)}) {
      for_each(moves, [&](int v) {
        if (wins) return;
        const Region<Set> next = rules_.after(region, Side::Left, v);
        wins = !mover_wins({next.right, next.left});
      });
    }
    memo_.insert(region, static_cast<std::uint32_t>(wins));
    return wins;
  }

  RegionRules<Set> rules_;
  bool misere_;
  RegionMemo<Set> memo_;
  const JobControl& control_;
};

void solve(SweptGraph& swept, const SweepOptions& options, Values& values, MemoryBudget& budget,
           const JobControl& control) {
  constexpr int kSmall = 16;
  Graph graph =
      parse_graph6(swept.text, [&](const std::string& warning) { swept.warning = warning; });
  if (graph.size() > kMaxSites)
    throw InputError(
        fmt::format("{} vertices are too many; the limit is {}", graph.size(), kMaxSites));
  if (options.misere || (!options.with_value && graph.size() <= kSmall)) {
    swept.outcome = graph.size() <= 64
                        ? WinSearch<std::uint64_t>(options, graph, budget, control).outcome()
                        : WinSearch<CellSet>(options, graph, budget, control).outcome();
    return;
  }
  if (graph.size() > kSmall) graph = renumbered(graph, narrow_order(graph));
  const ValueId value = make_evaluator(options.exclusion, graph, values, budget, control)
                            ->value(Position(graph.size()));
  swept.outcome = values.outcome(value);
  if (options.with_value) swept.value = spell(values, value);
}

}  // namespace

Exclusion exclusion_named(std::string_view rules, const Registry& registry) {
  std::vector<std::string_view> known;
  for (const Family& family : registry.families()) {
    if (family.argument != Argument::Graph) continue;
    const GamePtr on_no_vertices = family.make({});
    if (on_no_vertices->conflicts() == nullptr) continue;
    if (family.rules == rules) return on_no_vertices->conflicts()->exclusion;
    known.push_back(family.rules);
  }
  throw InputError(fmt::format("{} is not {} or {}", quote(rules),
                               fmt::join(known.begin(), known.end() - 1, ", "), known.back()));
}

void sweep(std::span<SweptGraph> graphs, const SweepOptions& options, MemoryBudget& budget,
           const JobControl& control) {
  if (options.misere && options.with_value)
    throw InputError("the theory of values does not hold in misère play");
  const std::size_t share = budget.room() / thread_count();
  parallel_ranges(graphs.size(), 1, [&](std::size_t begin, std::size_t end) {
    MemoryBudget own(share / 2);
    std::optional<Values> values;
    for (SweptGraph& swept : graphs.subspan(begin, end - begin)) {
      if (!values || values->bytes() > share / 16)
        values.emplace(share / 2, [&] { control.check(); });
      try {
        solve(swept, options, *values, own, control);
      } catch (const InputError& error) {
        swept.error = error.what();
      } catch (const OutOfMemory& error) {
        swept.error = error.what();
      }
    }
  });
}

}  // namespace posdb::value
