#include "solver/generate.h"

#include <fmt/core.h>

#include "formats/io/staged_file.h"
#include "formats/text/units.h"
#include "solver/diagram/engine.h"
#include "solver/frontier/engine.h"
#include "solver/frontier/forecast.h"
#include "solver/runtime/machine.h"

namespace posdb {
namespace {

Engine engine_for(const Game& game, const GenerateOptions& options) {
  if (options.engine == Engine::Frontier && !FrontierLayout::suits(game)) {
    throw InputError(
        fmt::format("the frontier engine serves mnk: and lines: games of up to {} cells, not {}",
                    kMaxMaskCells, game.spec().name));
  }
  return options.engine ? *options.engine : better_engine(game);
}

std::optional<std::string> obstacle(const Forecast& needs, std::size_t memory, std::uint64_t disk) {
  if (needs.memory <= static_cast<double>(memory) && needs.disk <= static_cast<double>(disk))
    return std::nullopt;
  const auto bytes = [](double size) { return format_bytes(static_cast<std::uint64_t>(size)); };
  return fmt::format(
      "the job does not fit: it needs about {} of memory, {} of disk and {}, and may use {} of "
      "memory and {} of disk",
      bytes(needs.memory), bytes(needs.disk), format_seconds(needs.seconds), format_bytes(memory),
      format_bytes(disk));
}

void solve_by_frontiers(const Game& game, const frontier::Kernel& kernel, std::uint64_t disk,
                        MemoryBudget& budget, JobControl& control, ContainerWriter& out,
                        Header& header) {
  const frontier::LineRules rules(game);
  if (obstacle(frontier::worst_case(rules), budget.limit(), disk)) {
    control.begin("estimating");
    if (const auto reason =
            obstacle(frontier::forecast(rules, kernel, budget), budget.limit(), disk))
      throw Error(*reason);
  }
  frontier::solve(rules, kernel, budget, control, out, header);
}

}  // namespace

Plan plan(const Game& game, FileSystem& files, const std::string& path,
          const GenerateOptions& options) {
  Plan plan{.engine = engine_for(game, options)};
  if (plan.engine == Engine::Frontier) {
    run_job(options.resources, [&](MemoryBudget& budget, JobControl& /*control*/) {
      plan.forecast = frontier::forecast(frontier::LineRules(game),
                                         frontier::available_kernels().at(options.kernel), budget);
      plan.obstacle = obstacle(*plan.forecast, budget.limit(), files.room(path));
    });
  }
  return plan;
}

void generate(const Game& game, FileSystem& files, const std::string& path,
              const GenerateOptions& options) {
  const auto check_way_is_clear = [&] {
    if (!options.replace && files.exists(path)) {
      throw FileError(fmt::format(
          "{}: already exists; give --force to replace it, or --skip-existing to keep it", path));
    }
  };
  const Engine engine = engine_for(game, options);
  check_way_is_clear();
  StagedFile staged(files, path);
  ContainerWriter out(staged.file());
  Header header{.game = game.spec(), .engine = engine};
  run_job(options.resources, [&](MemoryBudget& budget, JobControl& control) {
    if (engine == Engine::Diagram) {
      diagram::solve(game, budget, control, out, header);
    } else {
      solve_by_frontiers(game, frontier::available_kernels().at(options.kernel), files.room(path),
                         budget, control, out, header);
    }
    control.check();
  });
  out.finish(encode(header));
  check_way_is_clear();
  staged.commit();
}

std::unique_ptr<Table> solve_in_memory(const Game& game, const GenerateOptions& options) {
  const std::unique_ptr<FileSystem> files = make_memory_file_system(Machine().memory() / 2);
  const std::string path = "(in memory)";
  generate(game, *files, path, options);
  return std::make_unique<Table>(*files, path);
}

}  // namespace posdb
