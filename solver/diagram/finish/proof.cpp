#include "solver/diagram/finish/proof.h"

#include <vector>

#include "solver/diagram/finish/path_counts.h"
#include "solver/diagram/finish/stored_level.h"
#include "solver/diagram/solve/rules.h"
#include "solver/diagram/solve/subgame_memo.h"
#include "solver/diagram/store/operations.h"

namespace posdb::diagram {

namespace {

// The proof goes down a span at a time, with each subgame that occurs there and what the table
// claims for its solution. It takes the solver's Step on those claims; it has neither the solver's
// recursion nor any of its results. The rules have one solution, so a subgame may have only one
// claim, and where no site is left that must be what the subgame says.

/// Builds the file's diagram in the forest, from the leaves up.
Scores load(const StoredDiagram& diagram, Worker& leader) {
  MemoryBudget& budget = leader.storage().budget();
  const Levels& levels = leader.forest().levels();
  Buffer<Scores> below(budget, diagram.leaves.size());
  std::ranges::transform(diagram.leaves, below.begin(),
                         [&](const Entry& leaf) { return leader.forest().scoring().scores(leaf); });
  for (std::size_t stored = diagram.shape.levels(), level = levels.size(); level-- > 0;) {
    const Level& sites = levels[level];
    stored -= sites.sites.size();
    const Buffer<Edge> edges = read_level(diagram, stored, budget);
    const Buffer<Edge> of_twin =
        sites.is_twin() ? read_level(diagram, stored + 1, budget) : Buffer<Edge>(budget, 0);
    const auto edge_of = [&](std::size_t node, std::size_t state) {
      if (!sites.is_twin()) return edges[node * sites.states + state];
      const Edge first = edges[3 * node + kTwinStates[state][0]];
      require(!is_mirrored(first));
      return of_twin[3 * target(first) + kTwinStates[state][1]];
    };
    const Span span(levels, level, level + 1);
    const std::size_t most = 4096 / sites.states + 1;
    Buffer<Scores> here(budget, diagram.shape.nodes(stored));
    leader.share(here.size(), most, most, [&](Worker& worker, std::size_t begin, std::size_t end) {
      Scratch::Frame frame(worker.scratch());
      ByFilling parts(frame, span, end - begin);
      for (std::size_t node = begin; node < end; ++node) {
        for (std::size_t state = 0; state < sites.states; ++state) {
          const Edge edge = edge_of(node, state);
          parts.set(state, node - begin, mirror_if(is_mirrored(edge), below[target(edge)]));
        }
      }
      parts.join(worker, here.span().subspan(begin, end - begin));
    });
    below = std::move(here);
  }
  return below[0];
}

/// Notes claims in `next`; or with none, since no site is left, checks them.
void claim(Worker& worker, SubgameMemo* next, std::span<Subgame> subgames,
           std::span<Scores> claims) {
  for (std::size_t i = 0; i < subgames.size(); ++i) {
    require(next != nullptr || settle(worker.forest().scoring(), subgames[i]) == claims[i]);
    const bool turned = worker.forest().turns(subgames[i]);
    claims[i] = mirror_if(turned, claims[i]);
    subgames[i] = mirror_if(turned, subgames[i]);
  }
  require(next == nullptr || next->remember(worker, subgames, claims));
}

void pass_on(Worker& worker, const Span& span, const SubgameMemo& here, std::size_t begin,
             std::size_t end, SubgameMemo* next) {
  Scratch::Frame frame(worker.scratch());
  const auto subgames = frame.take<Subgame>(end - begin);
  const auto claims = frame.take<Scores>(end - begin);
  std::size_t count = 0;
  for (std::size_t row = begin; row < end; ++row) {
    subgames[count] = here.subgame(row);
    claims[count] = here.solution(row);
    count += static_cast<std::size_t>(here.set().used(row));
  }
  Step step(worker, frame, span, subgames.first(count));
  ByFilling claimed(frame, span, count);
  claimed.split(worker.forest(), claims);
  for (const Span::Tier& tier : span.tiers()) {
    Scratch::Frame inner(worker.scratch());
    const std::span<Subgame> parts = step.parts(inner, tier);
    const auto of_parts = inner.take<Scores>(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i)
      of_parts[i] = claimed.get(tier.fillings[i / count], i % count);
    step.accept(tier, of_parts);
    claim(worker, next, parts, of_parts);
  }
}

/// Throws Malformed unless `claimed` is the solution of `whole`.
void check(Worker& leader, Subgame whole, Scores claimed) {
  Storage& storage = leader.storage();
  const std::vector<Span> spans = narrow_spans(storage.forest().levels());
  std::vector<SubgameMemo> memos;
  while (memos.size() < spans.size()) memos.emplace_back(storage);
  const auto memo = [&](std::size_t i) { return i < memos.size() ? &memos[i] : nullptr; };
  claim(leader, memo(0), {&whole, 1}, {&claimed, 1});
  for (std::size_t i = 0; i < spans.size(); ++i) {
    storage.control().report(static_cast<double>(i) / static_cast<double>(spans.size()));
    const std::size_t rows = memos[i].set().size();
    const std::size_t most = 8192 / spans[i].fillings() + 1;
    const std::size_t in_round = 64 * most * thread_count();
    for (std::size_t first = 0; first < rows; first += in_round) {
      const auto work = [&](Worker& worker, std::size_t begin, std::size_t end) {
        pass_on(worker, spans[i], memos[i], first + begin, first + end, memo(i + 1));
      };
      // Few subgames are large ones, whose maxima the leader can share out.
      rows <= most ? work(leader, 0, rows)
                   : leader.share(std::min(in_round, rows - first), 1, most, work);
    }
    memos[i].set().clear();
    for (std::size_t level = spans[i].first(); level < spans[i].end(); ++level)
      storage.retire(level);
  }
}

}  // namespace

void prove(const TableReader& table, MemoryBudget& budget, JobControl& control) {
  const Game& game = table.game();
  const Header& header = table.header();
  const StoredDiagram diagram = dynamic_cast<const DiagramLayout&>(table.layout()).stored();
  control.begin("counting");
  if (take_census(diagram, game, header.root, budget, control) != header.census)
    table.container().damaged("its class counts are wrong");

  control.begin("proving");
  Storage storage(game, diagram.shape.order(), header.has_depth, budget, control);
  Crew crew(storage);
  try {
    const Subgame whole = options_from_endings(game, header.root, crew.leader());
    const Scores stored = load(diagram, crew.leader());
    const Scores claimed = hide_endings(game, header.root, crew.leader(), stored);
    require(restore_endings(game, header.root, crew.leader(), claimed) == stored);
    check(crew.leader(), whole, claimed);
  } catch (const Malformed&) {
    table.container().damaged("some result does not follow from its options");
  }
}

}  // namespace posdb::diagram
