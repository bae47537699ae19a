#include "solver/diagram/engine.h"

#include "solver/diagram/finish/flat_diagram.h"
#include "solver/diagram/finish/path_counts.h"
#include "solver/diagram/solve/prefix_tiers.h"
#include "solver/diagram/solve/rules.h"

namespace posdb::diagram {
namespace {

Pair solve_tables(Job& job, const Scoring& scoring, Workshop& workshop) {
  Journal journal(job.workspace, workshop);
  PrefixTable prefixes(workshop, journal);
  if (job.resume_from) {
    prefixes.resume(job.resume_from->diagram);
    job.resume_from.reset();
  } else {
    job.control.begin("reading the rules");
    prefixes.start(scores_from_endings(job.game, job.header.root, scoring, workshop));
  }
  job.control.begin("solving");
  return prefixes.solve();
}

}  // namespace

Effort solve(Job& job) {
  Header& header = job.header;
  const SiteOrder order = site_order_from(job.game, header.root);
  const Levels levels = levels_of(order);
  const Scoring scoring(job.game, levels, header.has_depth);
  auto workshop = std::make_unique<Workshop>(order.kind, levels, scoring, job.budget, job.control);
  const Pair solution = solve_tables(job, scoring, *workshop);
  const Effort effort = workshop->effort();

  Pair start = solution;
  for (const Level& level : levels)
    start = workshop->forest().child(start, level.state_of(header.root));
  header.start = scoring.entry(start).outcome;

  job.control.begin("numbering");
  workshop->close();
  const FlatDiagram diagram =
      flatten(workshop->forest(), order, scoring, solution, job.budget, job.control);
  workshop.reset();

  job.control.begin("counting");
  header.census = take_census(diagram, job.game, header.root, job.budget, job.control);
  job.control.begin("writing");
  header.layout = write_diagram(diagram, header.has_depth, job.table, job.control);
  return effort;
}

}  // namespace posdb::diagram
