#include "solver/diagram/proof.h"

#include "solver/diagram/first_met.h"
#include "solver/diagram/path_counts.h"
#include "solver/diagram/rules.h"
#include "solver/diagram/scoring.h"

// The proof goes down the levels with two lists: what the table claims for a sub-table, and what
// the endings and the claimed results of the moves on the sites above give it. It shares the
// solver's `max`, but not its recursion, its memo or its tiers.

namespace posdb::diagram {
namespace {

/// Builds the file's diagram in the forest, from the leaves up.
Pair load(const FlatDiagram& diagram, Workshop& workshop) {
  constexpr std::size_t kParts = 1 << 12;
  Buffer<Pair> below(workshop.budget(), diagram.leaves.size());
  std::ranges::transform(diagram.leaves, below.begin(), Scoring::scores);
  for (std::size_t level = diagram.levels.size(); level-- > 0;) {
    const std::size_t states = diagram.levels.states[level];
    const std::size_t slice = kParts / workshop.forest().width() + 1;
    Buffer<Pair> here(workshop.budget(), diagram.nodes(level));
    workshop.run(
        (here.size() + slice - 1) / slice, [&](Workshop::Worker& worker, std::size_t task) {
          const std::size_t first = task * slice;
          const std::size_t count = std::min(slice, here.size() - first);
          Scratch::Frame frame(worker.operations.scratch());
          const auto parts = frame.take<Pair>(states * count);
          for (std::size_t i = 0; i < parts.size(); ++i) {
            const Edge edge = diagram.edges[level][(first + i % count) * states + i / count];
            parts[i] = is_mirrored(edge) ? mirror(below[target(edge)]) : below[target(edge)];
          }
          worker.operations.join(parts, states, here.span().subspan(first, count));
        });
    below = std::move(here);
  }
  return below[0];
}

/// Lets each row of `derived` take the moves on one site, at the results in that row of `claimed`.
void offer_moves(Workshop& workshop, std::size_t states, std::span<const Pair> claimed,
                 std::span<Pair> derived) {
  const Levels& levels = workshop.levels();
  const std::size_t slice = (std::size_t{1} << 10) / states + 1;
  const std::size_t rows = derived.size() / states;
  // Taking an offer twice changes nothing, so a task that is cut short can simply run again.
  workshop.run((rows + slice - 1) / slice, [&](Workshop::Worker& worker, std::size_t task) {
    const std::size_t count = std::min(slice, rows - task * slice);
    Scratch::Frame frame(worker.operations.scratch());
    const auto scores = frame.take<Pair>(count);
    const auto offers = frame.take<Pair>(count);
    const auto at = [&](std::size_t row, std::size_t state) {
      return (task * slice + row) * states + state;
    };
    const auto offer = [&](std::size_t left_to, std::size_t right_to, std::span<Pair> into) {
      for (std::size_t i = 0; i < count; ++i)
        into[i] = {claimed[at(i, left_to)].second, claimed[at(i, right_to)].first};
    };
    const auto accept = [&](std::size_t from) {
      for (std::size_t i = 0; i < count; ++i) scores[i] = derived[at(i, from)];
      worker.operations.improve(scores, offers);
      for (std::size_t i = 0; i < count; ++i) derived[at(i, from)] = scores[i];
    };
    if (levels.kind == SiteKind::Cell) {
      offer(kLeft, kRight, offers);
      return accept(kEmpty);
    }
    for (std::size_t rank = 1; rank < states; ++rank) {
      const std::size_t to = levels.state_of_rank(rank - 1);
      offer(to, to, rank == 1 ? offers : scores);
      if (rank > 1) worker.operations.improve(offers, scores);
      accept(levels.state_of_rank(rank));
    }
  });
}

bool satisfies_rules(Workshop& workshop, Pair endings, Pair table) {
  MemoryBudget& budget = workshop.budget();
  Buffer<Pair> derived(budget, 1);
  Buffer<Pair> claimed(budget, 1);
  derived[0] = endings;
  claimed[0] = table;
  for (const std::size_t states : workshop.levels().states) {
    const Buffer<Pair> derived_parts(budget, derived.size() * states);
    const Buffer<Pair> claimed_parts(budget, derived_parts.size());
    workshop.forest().split(derived.span(), states, derived_parts.span());
    workshop.forest().split(claimed.span(), states, claimed_parts.span());
    offer_moves(workshop, states, claimed_parts.span(), derived_parts.span());

    // The equations have one solution, so parts that are derived alike must be claimed alike.
    Numbering numbering = number_as_first_met(derived_parts.span(), Mirrors::Merged, budget);
    claimed.reset(numbering.distinct.size());
    for (std::size_t i = 0; i < claimed_parts.size(); ++i) {
      const Edge edge = numbering.references[i];
      const Pair claim = is_mirrored(edge) ? mirror(claimed_parts[i]) : claimed_parts[i];
      if (claimed[target(edge)].first == NodeId::None) claimed[target(edge)] = claim;
      if (claimed[target(edge)] != claim) return false;
    }
    derived = std::move(numbering.distinct);
  }
  return std::ranges::equal(derived, claimed);
}

}  // namespace

void prove(const Table& table, MemoryBudget& budget, JobControl& control) {
  const Game& game = table.game();
  const Container& file = table.container();
  control.begin("counting");
  const FlatDiagram diagram =
      read_diagram(dynamic_cast<const DiagramLayout&>(table.layout()), game, budget);
  if (take_census(diagram, budget, control) != table.header().census)
    file.damaged("its class counts are wrong");

  control.begin("proving");
  constexpr std::string_view kWrong = "some result does not follow from its options";
  if (!game.can_be_illegal() && std::ranges::count(diagram.leaves, Outcome::Illegal) > 0)
    file.damaged(kWrong);
  Workshop workshop(diagram.levels, top_score(game), budget, control);
  const Pair endings = scores_from_endings(game, workshop);
  if (!satisfies_rules(workshop, endings, load(diagram, workshop))) file.damaged(kWrong);
}

}  // namespace posdb::diagram
