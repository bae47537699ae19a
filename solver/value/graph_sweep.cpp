#include "solver/value/graph_sweep.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/graph/graph6.h"
#include "formats/notation/game_name.h"
#include "formats/notation/value_text.h"
#include "formats/text/strings.h"
#include "generator/symmetry/canonical.h"
#include "generator/symmetry/vertex_order.h"
#include "solver/graph/game_chromatic.h"
#include "solver/runtime/parallel.h"
#include "solver/search/searcher.h"
#include "solver/value/evaluator.h"
#include "solver/value/graph_evaluator.h"
#include "solver/value/region_memo.h"

namespace posdb::value {
namespace {

/// Who wins, with no thought of by how much. It stops at the first winning move, so on small graphs
/// it beats finding values; and it serves misère play.
template <class Set>
class WinSearch {
 public:
  WinSearch(Exclusion exclusion, bool misere, const Graph& graph, MemoryBudget& budget,
            const JobControl& control)
      : rules_(exclusion, graph), misere_(misere), memo_(budget), control_(control) {}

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

GamePtr game_on(std::string_view graph6, const SweepOptions& options) {
  return parse_game(fmt::format("{}:g6:{}", options.rules, graph6),
                    {.misere = options.misere, .registry = options.registry});
}

GamePtr rule_file_on(const Graph& graph, const SweepOptions& options) {
  GameSpec spec = options.rule_file.value();
  spec.names = NamedGraph::numbered(graph).names;
  spec.groups = graph.edges();
  spec.board_family = "graph";
  try {
    return options.registry->make(spec);
  } catch (const InputError& error) {
    throw InputError(fmt::format("game {}: {}", quote(spec.name), error.what()));
  }
}

/// The least graph on which a game shows whom a stone bars.
GamePtr on_one_edge(const SweepOptions& options) { return game_on("A_", options); }

/// Solves graphs on one thread.
class Sweeper {
 public:
  Sweeper(const SweepOptions& options, std::optional<Exclusion> exclusion, std::size_t memory,
          const JobControl& control)
      : options_(options),
        exclusion_(exclusion),
        memory_(memory),
        budget_(memory / 2),
        control_(control) {}

  void solve(Swept& swept) {
    if (!values_ || values_->bytes() > memory_ / 16)
      values_.emplace(memory_ / 2, [this] { control_.check(); });
    const Graph graph =
        parse_graph6(swept.text, [&](const std::string& warning) { swept.warning = warning; });
    if (graph.size() > kMaxSites)
      throw InputError(
          fmt::format("{} vertices are too many; the limit is {}", graph.size(), kMaxSites));
    if (options_.rules == kGameChromatic) {
      swept.game_chromatic_number = game_chromatic_number(graph, memory_, control_);
    } else if (options_.rule_file) {
      by_rules(*rule_file_on(graph, options_), swept);
    } else {
      exclusion_ ? by_conflicts(graph, swept) : by_rules(*game_on(swept.text, options_), swept);
    }
  }

 private:
  void by_conflicts(const Graph& graph, Swept& swept) {
    constexpr int kSmall = 16;
    if (options_.misere || (!options_.with_value && graph.size() <= kSmall)) {
      swept.outcome =
          graph.size() <= 64
              ? WinSearch<std::uint64_t>(*exclusion_, options_.misere, graph, budget_, control_)
                    .outcome()
              : WinSearch<CellSet>(*exclusion_, options_.misere, graph, budget_, control_)
                    .outcome();
      return;
    }
    const CellSet all = CellSet::first(graph.size());
    report(make_graph_evaluator(
               *exclusion_, graph.size() > kSmall ? renumbered(graph, narrow_order(graph)) : graph,
               *values_, budget_, control_)
               ->value(all, all),
           swept);
  }

  void by_rules(const Game& game, Swept& swept) {
    if (options_.with_value || (has_values(game) && game.structure().impartial))
      return report(make_evaluator(game, *values_, budget_, control_)->value(game.start()), swept);
    swept.outcome = search::Searcher(game, budget_).outcome(game.start(), {control_}).value();
  }

  void report(ValueId value, Swept& swept) {
    if (options_.with_value) return swept.set_value(*values_, value);
    swept.outcome = values_->outcome(value);
  }

  const SweepOptions& options_;
  std::optional<Exclusion> exclusion_;
  std::size_t memory_;
  MemoryBudget budget_;
  const JobControl& control_;
  std::optional<Values> values_;
};

}  // namespace

void Swept::set_value(Values& values, ValueId found) {
  outcome = values.outcome(found);
  heat = heat_of(values, found);
  value = spell(values, found);
}

void Swept::attempt(const std::function<void()>& solve) {
  try {
    solve();
  } catch (const InputError& refusal) {
    error = refusal.what();
  } catch (const OutOfMemory& refusal) {
    error = refusal.what();
  }
  is_done = true;
}

void check(const SweepOptions& options) {
  if (options.rules == kGameChromatic) {
    if (options.misere || options.with_value)
      throw InputError("the game chromatic number takes neither `misere` nor `value`");
    return;
  }
  if (options.rule_file) return;  // What suits one graph may not suit another.
  std::vector<std::string> known;
  bool is_known = false;
  for (const auto& [rules, argument, make, definition] : options.registry->families()) {
    if (argument == Argument::Graph) is_known |= known.emplace_back(rules) == options.rules;
    if (argument != Argument::ColoursAndGraph) continue;
    known.push_back(fmt::format("{}:K", rules));
    is_known |= options.rules.starts_with(fmt::format("{}:", rules));
  }
  if (!is_known)
    throw InputError(fmt::format(
        "{} is not {}, rules:FILE or {}; nor has it a range, as nodekayles:path:1..60 has",
        quote(options.rules), fmt::join(known, ", "), kGameChromatic));
  if (const GamePtr game = on_one_edge(options); options.with_value && !has_values(*game))
    throw InputError(std::string(why_no_values(*game)));
}

void sweep(std::span<Swept> graphs, const SweepOptions& options, MemoryBudget& budget,
           const JobControl& control) {
  check(options);
  std::optional<Exclusion> exclusion;
  // The conflicts of a rule file need not follow the graph's edges.
  if (options.rules != kGameChromatic && !options.rule_file) {
    if (const GamePtr game = on_one_edge(options); game->structure().conflicts)
      exclusion = game->structure().conflicts->exclusion;
  }
  const std::size_t share = budget.room() / thread_count();
  parallel_ranges(graphs.size(), 1, [&](std::size_t begin, std::size_t end) {
    Sweeper sweeper(options, exclusion, share, control);
    for (Swept& swept : graphs.subspan(begin, end - begin))
      swept.attempt([&] { sweeper.solve(swept); });
  });
}

}  // namespace posdb::value
