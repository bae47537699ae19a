#include "solver/diagram/finish/proof.h"

#include <numeric>

#include "solver/diagram/finish/path_counts.h"
#include "solver/diagram/solve/rules.h"
#include "solver/diagram/store/first_met.h"
#include "solver/diagram/store/scoring.h"

// The proof goes down the levels with two lists: what the table claims for a sub-diagram, and what
// the endings and the claimed results of the moves on the sites above give it. It shares the
// solver's `max`, but not its recursion, its memo or its tiers.

namespace posdb::diagram {
namespace {

/// Builds the file's diagram in the forest, from the leaves up.
Scores load(const FlatDiagram& diagram, const Scoring& scoring, Crew& crew) {
  constexpr std::size_t kParts = 1 << 12;
  Buffer<Scores> below(crew.budget(), diagram.leaves.size());
  std::ranges::transform(diagram.leaves, below.begin(),
                         [&](const Entry& leaf) { return scoring.scores(leaf); });
  for (std::size_t level = diagram.edges.size(), next = crew.levels().size(); next-- > 0;) {
    const Level& sites = crew.levels()[next];
    const std::size_t states = sites.states;
    level -= sites.sites.size();
    const auto edge_of = [&](std::size_t node, std::size_t state) {
      if (!sites.is_twin()) return diagram.edges[level][node * states + state];
      const Edge first = diagram.edges[level][3 * node + kTwinStates[state][0]];
      require(!is_mirrored(first));
      return diagram.edges[level + 1][3 * target(first) + kTwinStates[state][1]];
    };
    const std::size_t slice = kParts / crew.forest().width() + 1;
    Buffer<Scores> here(crew.budget(), diagram.nodes(level));
    crew.run((here.size() + slice - 1) / slice, [&](Crew::Worker& worker, std::size_t task) {
      const std::size_t first = task * slice;
      const std::size_t count = std::min(slice, here.size() - first);
      Scratch::Frame frame(worker.operations.scratch());
      const auto parts = frame.take<Scores>(states * count);
      for (std::size_t i = 0; i < parts.size(); ++i) {
        const Edge edge = edge_of(first + i % count, i / count);
        parts[i] = is_mirrored(edge) ? mirror(below[target(edge)]) : below[target(edge)];
      }
      worker.operations.join(parts, states, here.span().subspan(first, count));
    });
    below = std::move(here);
  }
  return below[0];
}

/// Lets each row of `derived` take the moves on one site, at the results in that row of `claimed`.
void offer_moves(Crew& crew, const Level& level, std::span<const Scores> claimed,
                 std::span<Scores> derived) {
  const std::size_t states = level.states;
  const std::size_t slice = (std::size_t{1} << 10) / states + 1;
  const std::size_t rows = derived.size() / states;
  // Taking an offer twice changes nothing, so a task that is cut short can simply run again.
  crew.run((rows + slice - 1) / slice, [&](Crew::Worker& worker, std::size_t task) {
    const std::size_t count = std::min(slice, rows - task * slice);
    Scratch::Frame frame(worker.operations.scratch());
    const auto scores = frame.take<Scores>(count);
    const auto offers = frame.take<Scores>(count);
    const auto at = [&](std::size_t row, std::size_t state) {
      return (task * slice + row) * states + state;
    };
    const auto offer = [&](std::size_t left_to, std::size_t right_to, std::span<Scores> into) {
      for (std::size_t i = 0; i < count; ++i)
        into[i] = {claimed[at(i, left_to)].second, claimed[at(i, right_to)].first};
      worker.operations.count_move(into);
    };
    const auto accept = [&](std::size_t from) {
      for (std::size_t i = 0; i < count; ++i) scores[i] = derived[at(i, from)];
      worker.operations.improve(scores, offers);
      for (std::size_t i = 0; i < count; ++i) derived[at(i, from)] = scores[i];
    };
    if (level.kind == SiteKind::Cell) {
      for (std::size_t state = 0; state < states; ++state) {
        for (std::size_t move = 0; move < level.moves(state); ++move) {
          offer(level.step(state, move).left, level.step(state, move).right, offers);
          accept(state);
        }
      }
      return;
    }
    for (std::size_t rank = 1; rank < states; ++rank) {
      const std::size_t to = level.state_of_rank(rank - 1);
      offer(to, to, rank == 1 ? offers : scores);
      if (rank > 1) worker.operations.improve(offers, scores);
      accept(level.state_of_rank(rank));
    }
  });
}

bool satisfies_rules(Crew& crew, Scores endings, Scores stored) {
  MemoryBudget& budget = crew.budget();
  Buffer<Scores> derived(budget, 1);
  Buffer<Scores> claimed(budget, 1);
  derived[0] = endings;
  claimed[0] = stored;
  for (const Level& level : crew.levels()) {
    std::vector<std::size_t> states(level.states);
    std::iota(states.begin(), states.end(), 0);
    const Buffer<Scores> derived_parts(budget, derived.size() * level.states);
    const Buffer<Scores> claimed_parts(budget, derived_parts.size());
    crew.forest().split(derived.span(), states, derived_parts.span());
    crew.forest().split(claimed.span(), states, claimed_parts.span());
    offer_moves(crew, level, claimed_parts.span(), derived_parts.span());

    // The equations have one solution, so parts that are derived alike must be claimed alike.
    Numbering numbering = number_as_first_met(derived_parts.span(), budget);
    claimed.reset(numbering.distinct.size());
    for (std::size_t i = 0; i < claimed_parts.size(); ++i) {
      const Edge edge = numbering.references[i];
      const Scores claim = is_mirrored(edge) ? mirror(claimed_parts[i]) : claimed_parts[i];
      if (claimed[target(edge)].first == NodeId::None) claimed[target(edge)] = claim;
      if (claimed[target(edge)] != claim) return false;
    }
    derived = std::move(numbering.distinct);
  }
  return std::ranges::equal(derived, claimed);
}

}  // namespace

void prove(const TableReader& table, MemoryBudget& budget, JobControl& control) {
  const Game& game = table.game();
  const Container& file = table.container();
  control.begin("counting");
  const FlatDiagram diagram =
      read_diagram(dynamic_cast<const DiagramLayout&>(table.layout()), budget);
  if (take_census(diagram, game, table.header().root, budget, control) != table.header().census)
    file.damaged("its class counts are wrong");

  control.begin("proving");
  const Levels levels = levels_of(diagram.order);
  const Scoring scoring(game, levels, table.header().has_depth);
  Crew crew(game.kind(), levels, scoring, budget, control);
  try {
    const Scores endings = scores_from_endings(game, table.header().root, scoring, crew);
    require(satisfies_rules(crew, endings, load(diagram, scoring, crew)));
  } catch (const Malformed&) {
    file.damaged("some result does not follow from its options");
  }
}

}  // namespace posdb::diagram
