#include "solver/diagram/engine.h"

#include "solver/diagram/finish/flat_diagram.h"
#include "solver/diagram/finish/path_counts.h"
#include "solver/diagram/solve/prefix_tiers.h"
#include "solver/diagram/solve/rules.h"

namespace posdb::diagram {
namespace {

Scores solve_root(Job& job, const Scoring& scoring, Crew& crew) {
  Journal journal(job.workspace, crew);
  PrefixTiers prefixes(crew, journal);
  if (job.resume_from) {
    prefixes.resume(job.resume_from->diagram);
    job.resume_from.reset();
  } else {
    job.control.begin("reading the rules");
    prefixes.start(scores_from_endings(job.game, job.header.root, scoring, crew));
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
  auto crew = std::make_unique<Crew>(order.kind, levels, scoring, job.budget, job.control);
  const Scores solution = solve_root(job, scoring, *crew);
  const Effort effort = crew->effort();

  Scores start = solution;
  for (const Level& level : levels)
    start = crew->forest().child(start, level.state_of(header.root));
  header.start = scoring.entry(start).outcome;

  job.control.begin("numbering");
  crew->close();
  const FlatDiagram diagram =
      flatten(crew->forest(), order, scoring, solution, job.budget, job.control);
  crew.reset();

  job.control.begin("counting");
  header.census = take_census(diagram, job.game, header.root, job.budget, job.control);
  job.control.begin("writing");
  header.layout = write_diagram(diagram, header.has_depth, job.table, job.control);
  return effort;
}

}  // namespace posdb::diagram
