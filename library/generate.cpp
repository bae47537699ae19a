#include "posdb/generate.h"

#include "formats/io/file_roles.h"
#include "formats/notation/game_name.h"
#include "formats/notation/notation.h"
#include "solver/generate.h"
#include "solver/runtime/watch.h"
#include "solver/solve.h"

namespace posdb {
namespace {

JobOptions job_options(const Game& game, const GenerateOptions& options) {
  JobOptions job{.engine = parse_engine(options.engine),
                 .opening = options.opening,
                 .depth = stores_depth(game, options.depth, options.no_depth),
                 .full = options.full,
                 .replace = options.force,
                 .restart = options.restart,
                 .work = {.folder = options.work_dir}};
  if (options.opening.value_or(0) < 0) throw InputError("`opening` must be 0 moves or more");
  if (options.from) job.from = Notation(game).parse(*options.from);
  return job;
}

}  // namespace

Table generate(std::string_view game, const std::filesystem::path& path,
               const GenerateOptions& options) {
  if (options.force && options.skip_existing)
    throw InputError("give force or skip_existing, not both");
  FileRoles files;
  const GamePtr rules =
      parse_game(game, {.misere = options.misere,
                        .graph_format = parse_graph_format(options.graph_format),
                        .reading = [&](const std::string& input) { files.add_input(input); }});
  files.check_output(path);
  JobOptions job = job_options(*rules, options);
  watch(options.run, [&](const Resources& resources) {
    job.resources = resources;
    if (options.skip_existing && disk().exists(path))
      return check_existing(TableReader(disk(), path), *rules, job);
    generate(*rules, disk(), path, job);
  });
  return Table(path);
}

GenerateForecast forecast(std::string_view game, const std::filesystem::path& path,
                          const GenerateOptions& options) {
  const GamePtr rules = parse_game(
      game, {.misere = options.misere, .graph_format = parse_graph_format(options.graph_format)});
  JobOptions job = job_options(*rules, options);
  Plan planned;
  watch(options.run, [&](const Resources& resources) {
    job.resources = resources;
    planned = plan(*rules, disk(), path, job);
  });
  const Forecast& needs = planned.forecast;
  return {.engine = planned.engine,
          .memory_bytes = needs.memory.expected,
          .memory_range = {needs.memory.low, needs.memory.high},
          .disk_bytes = needs.disk.expected,
          .disk_range = {needs.disk.low, needs.disk.high},
          .seconds = needs.seconds,
          .fits = !planned.obstacle};
}

Outcome solve(std::string_view game, std::optional<std::string_view> position,
              const SolveOptions& options) {
  const GamePtr rules = parse_game(game, {.misere = options.misere});
  const Position from = position ? Notation(*rules).parse(*position) : rules->start();
  Outcome outcome{};
  watch(options.run, [&](const Resources& resources) {
    Solver solver(rules, {.method = parse_method(options.engine), .resources = resources});
    solver.prepare(from);
    outcome = solver.outcome(from);
  });
  return outcome;
}

}  // namespace posdb
