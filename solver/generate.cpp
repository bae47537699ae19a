#include "solver/generate.h"

#include <fmt/format.h>

#include <boost/scope_exit.hpp>
#include <cerrno>

#include "formats/io/staged_file.h"
#include "formats/notation/game_name.h"
#include "formats/notation/notation.h"
#include "formats/text/units.h"
#include "solver/diagram/engine.h"
#include "solver/diagram/forecast.h"
#include "solver/frontier/cut.h"
#include "solver/frontier/engine.h"
#include "solver/frontier/forecast.h"
#include "solver/runtime/machine.h"
#include "solver/runtime/parallel.h"
#include "solver/verify.h"

namespace posdb {
namespace {

/// The header, as far as it is known before solving, but for the cut.
Header outline(const Game& game, const JobOptions& options) {
  Header header{
      .game = game.spec(), .root = options.from.value_or(game.start()), .has_depth = options.depth};
  game.check(header.root);
  if (!game.rules().legal(header.root))
    throw InputError("`from`: the position breaks the rules, so nothing can follow it");
  const bool needs_diagram = options.depth || header.root != game.start();
  if (options.engine == Engine::Frontier && needs_diagram)
    throw InputError("`from` and `depth` need the diagram engine");
  if (options.engine == Engine::Frontier && !FrontierLayout::suits(game)) {
    throw InputError(
        fmt::format("the frontier engine serves mnk: and lines: games of up to {} cells, not {}",
                    kMaxMaskCells, game.spec().name));
  }
  if (!needs_diagram) header.engine = options.engine ? *options.engine : better_engine(game);
  return header;
}

/// What a checkpoint must match.
Bytes identity(const Game& game, Header header) {
  header.game.name.clear();
  ByteWriter out;
  out.raw(encode(header));
  out.list(game.formulas().site_order());
  return out.take();
}

frontier::LineRules cut_rules(const Game& game, const JobOptions& options) {
  frontier::LineRules rules(game);
  if (!options.full)
    rules.searched_cells =
        options.searched_cells ? *options.searched_cells : cells_to_search(rules);
  return rules;
}

/// A job that is resumed keeps the cut that it began with.
void adopt_cut(frontier::LineRules& rules, const Checkpoint& checkpoint, const std::string& path,
               const JobOptions& options) {
  const int begun = checkpoint.frontier.searched_cells;
  if (begun == rules.searched_cells) return;
  if (begun < 0 || begun >= rules.cells) Workspace::distrust(path, "is damaged");
  if (options.full)
    Workspace::distrust(path, "is the checkpoint of a compact table, and `full` needs every tier");
  if (begun == 0)
    options.notify("the job was begun as a full table, and stays one; `restart` makes it compact");
  rules.searched_cells = begun;
}

Room room_for(std::size_t memory, FileSystem& files, const std::string& path,
              const JobOptions& options) {
  const std::string work = options.work.folder_for(path);
  return {static_cast<double>(memory), static_cast<double>(files.room(path)),
          static_cast<double>(files.room(work + "/checkpoint"))};
}

/// Refuses a job that cannot fit, and tells of one that may not.
void check_fit(const Forecast& needs, const Room& room, const JobOptions& options) {
  const std::optional<Obstacle> found = obstacle(needs, room);
  if (!found) return;
  if (!found->is_certain) return options.notify(found->message);
  // A job without checkpoints has its files in memory.
  if (!found->is_memory && !options.work.interval)
    throw OutOfMemory(fmt::format("out of memory: the table needs {}, and the job may use {}",
                                  describe(needs.disk), format_estimate(room.memory)));
  if (!found->is_memory)
    throw FileError(found->message + "; free some, or put the table or `work_dir` on another disk",
                    ENOSPC);
  throw OutOfMemory(
      fmt::format("out of memory: {}; `from` makes a table of what follows one position, and "
                  "the solve command answers for one position",
                  found->message));
}

void solve_by_diagram(Job& job, const JobOptions& options, const Room& room) {
  constexpr int kMostBytesPerArrangement = 4;  // In any job that is large enough to matter.
  const double least_room = std::min({room.memory, room.for_table, room.for_work});
  if (!job.resume_from &&
      arrangements(job.game, job.header.root) * kMostBytesPerArrangement > Count(least_room)) {
    job.control.begin("estimating");
    Forecast needs = diagram::forecast_against(
        {job.game, job.header, thread_count(), options.work.interval.has_value()},
        job.budget.limit(), room.for_work, job.control);
    if (options.must_fit)
      needs.least_memory.low = std::max(needs.memory.low, needs.memory.expected / 2);
    check_fit(needs, room, options);
  }
  diagram::solve(job, options.first_node);
}

void solve_by_frontiers(Job& job, const frontier::LineRules& rules, const JobOptions& options,
                        Room room) {
  const frontier::Kernel kernel = frontier::available_kernels().at(options.kernel);
  // What it needs of the disk is partly there already, and partly past.
  if (job.resume_from) room = {.memory = room.memory};
  if (obstacle(frontier::worst_case(rules, job.budget), room)) {
    job.control.begin("estimating");
    Forecast needs =
        frontier::forecast(rules, kernel, job.budget, job.control, options.work.interval);
    // Nothing else would stop a table in memory from outgrowing it.
    if (!options.work.interval)
      needs.table = {needs.disk.expected, needs.disk.expected, needs.disk.high};
    check_fit(needs, room, options);
  }
  frontier::solve(job, rules, kernel);
}

/// What a table holds, if that is not what the job would write.
std::optional<std::string> other_content(const Header& held, const Game& game,
                                         const JobOptions& options) {
  GameSpec turned = held.game;
  turned.misere = !turned.misere;
  if (turned.same_game(game.spec()))
    return held.game.misere ? "this game in misère play, and `misere` was not given"
                            : "this game in normal play, and not as `misere` asks";
  if (!held.game.same_game(game.spec()))
    return held.game.name == game.spec().name ? held.game.name + " as its file was before a change"
                                              : "another game, " + title(held.game);
  if (held.root != options.from.value_or(game.start()))
    return "this game with another `from`, " + Notation(game).spell(held.root);
  if (held.has_depth != options.depth)
    return held.has_depth ? "this game with `depth`" : "this game without `depth`";
  if (options.full && held.searched_cells > 0)
    return "a compact table of this game, without the late tiers that `full` asks for";
  return std::nullopt;
}

/// Whether an earlier run left the whole table at `partial`, and only failed to rename it. Throws
/// DamagedFile if another job did, as for another job's checkpoint.
bool is_finished(const Game& game, Engine engine, FileSystem& files, const std::string& partial,
                 const JobOptions& options) {
  std::optional<std::string> other;
  try {
    const auto make_game = [&](const GameSpec& spec) {
      return spec.same_game(game.spec()) ? game.shared_from_this() : ReadOptions().make_game(spec);
    };
    const TableReader table(files, partial, {.make_game = make_game});
    other = other_content(table.header(), game, options);
    if (!other && table.header().engine != engine) other = "this game by another `engine`";
    if (!other) verify(table, {.resources = options.resources});
  } catch (const DamagedFile&) {
    return false;
  } catch (const Stopped&) {
    options.left_checkpoint(partial);
    throw;
  }
  if (other) Workspace::distrust(partial, "is a finished table of " + *other);
  options.notify("resuming from " + partial + ", which is finished");
  return true;
}

}  // namespace

Plan plan(const Game& game, FileSystem& files, const std::string& path, const JobOptions& options) {
  const Header header = outline(game, options);
  Plan plan{.engine = header.engine, .positions = arrangements(game, header.root)};
  const Resources given = filled_in(options.resources);
  const JobControl unwatched;
  const JobControl& control = given.control == nullptr ? unwatched : *given.control;
  if (plan.engine == Engine::Frontier) {
    // The memory that happens to be free here is to have no say in the figures.
    const std::size_t memory = options.resources.memory == 0 ? SIZE_MAX : given.memory;
    MemoryBudget budget(memory, overhead(given.threads));
    with_threads(given.threads, [&] {
      plan.forecast = frontier::forecast(cut_rules(game, options),
                                         frontier::available_kernels().at(options.kernel), budget,
                                         control, options.work.interval);
    });
  } else {
    plan.forecast = diagram::forecast(
        {game, header, given.threads, options.work.interval.has_value()}, control);
  }
  // More memory than there is here means another machine, whose disk is not known.
  const bool is_elsewhere = options.resources.memory > Machine().memory();
  plan.obstacle =
      obstacle(plan.forecast, is_elsewhere ? Room{.memory = static_cast<double>(given.memory)}
                                           : room_for(given.memory, files, path, options));
  return plan;
}

void generate(const Game& game, FileSystem& files, const std::string& path,
              const JobOptions& options) {
  const auto check_way_is_clear = [&] {
    if (!options.replace && files.exists(path)) {
      throw FileError(
          fmt::format(
              "{}: already exists; give `force` to replace it, or `skip_existing` to keep it",
              path),
          EEXIST);
    }
  };
  Header header = outline(game, options);
  if (options.team != nullptr && header.engine == Engine::Diagram) {
    if (options.engine || options.depth || options.from || !FrontierLayout::suits(game))
      throw InputError(
          "this job needs the diagram engine, which runs on one node; use plain posdb");
    options.notify(
        "the diagram engine suits this game better, and runs on the first rank alone; see "
        "`engine`");
  }
  check_way_is_clear();
  StagedFile staged(files, path);
  staged.keep(staged.file().size() > 0);  // It may be part of a checkpoint, even of another job's.
  Workspace workspace(files, path, options.work, identity(game, header));
  if (!workspace.stray_checkpoint().empty())
    options.notify(workspace.stray_checkpoint() +
                   " is another job's, or another version's, and is left alone");
  // A whole table needs no checkpoint, so from here on it alone holds the work.
  const auto commit = [&] {
    staged.keep(true);
    try {
      staged.file().sync();
      workspace.discard();
      check_way_is_clear();
    } catch (const FileError&) {
      options.left_checkpoint(staged.partial_path());
      throw;
    }
    staged.commit();
  };
  if (!options.restart && staged.file().size() > 0 &&
      is_finished(game, header.engine, files, staged.partial_path(), options))
    return commit();
  std::optional<Checkpoint> checkpoint = take_up(workspace, options.restart, options.notify);
  std::optional<frontier::LineRules> rules;
  if (header.engine == Engine::Frontier) {
    rules = cut_rules(game, options);
    if (checkpoint) adopt_cut(*rules, *checkpoint, workspace.checkpoint_path(), options);
    header.searched_cells = rules->searched_cells;
  }

  const auto solve = [&](MemoryBudget& budget, JobControl& control) {
    if (checkpoint) control.begin("resuming");
    ContainerWriter table(staged.file(), kFormatVersion,
                          checkpoint ? checkpoint->table : ContainerWriter::Written{},
                          [&] { control.check(); });
    Job job{game,   header,  table,        workspace,      std::move(checkpoint),
            budget, control, options.team, options.traffic};
    const Room room = room_for(budget.limit(), files, path, options);
    if (header.engine == Engine::Diagram) {
      solve_by_diagram(job, options, room);
    } else {
      solve_by_frontiers(job, *rules, options, room);
    }
    table.finish(encode(header));
  };
  telling_of_checkpoint(workspace, options.left_checkpoint, [&] {
    BOOST_SCOPE_EXIT_ALL(&) { staged.keep(workspace.needs_table()); };
    try {
      run_job(options.resources, solve);
    } catch (const Malformed&) {
      workspace.distrust_part(staged.partial_path());
    }
  });
  commit();
}

void check_existing(const TableReader& table, const Game& game, const JobOptions& options) {
  if (const auto other = other_content(table.header(), game, options)) {
    throw FileError(fmt::format("{}: already holds {}; give `force` to replace it",
                                table.container().name(), *other));
  }
  verify(table, {.resources = options.resources});
}

std::unique_ptr<TableReader> solve_in_memory(const Game& game, JobOptions options) {
  const std::size_t memory = options.resources.memory;
  const std::unique_ptr<FileSystem> files =
      make_memory_file_system((memory == 0 ? Machine().memory() : memory) / 2);
  const std::string path = "(in memory)";
  options.work.interval = std::nullopt;
  generate(game, *files, path, options);
  return std::make_unique<TableReader>(
      *files, path,
      ReadOptions{.make_game = [&](const GameSpec& /*spec*/) { return game.shared_from_this(); }});
}

}  // namespace posdb
