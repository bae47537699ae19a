#include "solver/diagram/engine.h"

#include "solver/diagram/flat_diagram.h"
#include "solver/diagram/path_counts.h"
#include "solver/diagram/prefix_table.h"
#include "solver/diagram/rules.h"
#include "solver/diagram/scoring.h"

namespace posdb::diagram {

Effort solve(const Game& game, MemoryBudget& budget, JobControl& control, ContainerWriter& out,
             Header& header) {
  const Levels levels(game, game.site_order());
  auto workshop = std::make_unique<Workshop>(levels, top_score(game), budget, control);

  control.begin("reading the rules");
  const Pair root = scores_from_endings(game, *workshop);
  control.begin("solving");
  const Pair solution = PrefixTable(*workshop, PrefixTable::best_depth(levels), root).solve();
  const Effort effort = workshop->effort();

  Pair start = solution;
  const Position position = game.start();
  for (const int site : levels.sites) start = workshop->forest().child(start, position[site]);
  header.start = Scoring::outcome(start);

  control.begin("numbering");
  workshop->close();
  const FlatDiagram diagram = flatten(workshop->forest(), levels, solution, budget, control);
  workshop.reset();

  control.begin("counting");
  header.census = take_census(diagram, budget, control);
  control.begin("writing");
  header.layout = write_diagram(diagram, game, out);
  return effort;
}

}  // namespace posdb::diagram
