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
  if (!game.legal(game.encoder().encode(header.root)))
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
  out.raw(encode(header, lowest_version(header)));
  out.list(game.site_order());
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

/// What the files of a job that is resumed already take.
std::uint64_t disk_in_use(const Job& job) {
  std::uint64_t bytes = job.table.file().size();
  if (!job.resume_from) return bytes;
  for (const auto& tier : job.resume_from->frontier.saved_tiers) {
    for (const auto& piece : tier.pieces) bytes += piece.size;
  }
  return bytes;
}

constexpr std::uint64_t kAnyDisk = UINT64_MAX;

std::optional<std::string> obstacle(const Forecast& needs, std::size_t memory, std::uint64_t disk) {
  if (needs.least_memory <= static_cast<double>(memory) && needs.disk <= static_cast<double>(disk))
    return std::nullopt;
  return fmt::format(
      "the job does not fit: it needs about {} of memory, {} of disk and {}, and may use {} of "
      "memory{}",
      format_estimate(std::max(needs.memory, needs.least_memory)), format_estimate(needs.disk),
      format_seconds(needs.seconds), format_bytes(memory),
      disk == kAnyDisk ? "" : " and " + format_bytes(disk) + " of disk");
}

/// A diagram's forecast is rough, and a job that runs out of memory can be resumed with more. So
/// only a hopeless one is refused.
void solve_by_diagram(Job& job, const JobOptions& options) {
  const double hopeless = options.must_fit ? 2 : 100;
  constexpr int kFewestArrangementsPerByte = 4096;  // In any job of that size.
  const std::size_t memory = job.budget.limit();
  const double most = hopeless * static_cast<double>(memory);
  if (!job.resume_from &&
      arrangements(job.game, job.header.root) / kFewestArrangementsPerByte > Count(most)) {
    job.control.begin("estimating");
    const auto needs =
        diagram::forecast(job.game, job.header, thread_count(), memory, job.control, most);
    if (needs && needs->memory > most) {
      throw OutOfMemory(
          fmt::format("out of memory: {}; `from` makes a table of what follows one position, and "
                      "the solve command answers for one position",
                      *obstacle(*needs, memory, kAnyDisk)));
    }
  }
  diagram::solve(job, options.first_node);
}

void solve_by_frontiers(Job& job, const frontier::LineRules& rules, const JobOptions& options,
                        std::uint64_t room) {
  const frontier::Kernel kernel = frontier::available_kernels().at(options.kernel);
  const std::uint64_t disk = std::min<std::uint64_t>(room, INT64_MAX) + disk_in_use(job);
  if (obstacle(frontier::worst_case(rules, job.budget), job.budget.limit(), disk)) {
    job.control.begin("estimating");
    const Forecast needs =
        frontier::forecast(rules, kernel, job.budget, job.control, options.work.interval);
    const std::optional<std::string> reason = obstacle(needs, job.budget.limit(), disk);
    // A job without checkpoints has its files in memory.
    if (reason && !options.work.interval)
      throw OutOfMemory(fmt::format(
          "out of memory: the table needs about {}, and the job may use {}",
          format_estimate(needs.memory + needs.disk), format_bytes(job.budget.limit())));
    if (reason) throw Error(*reason);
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
    MemoryBudget budget(given.memory, overhead(given.threads));
    with_threads(given.threads, [&] {
      plan.forecast = frontier::forecast(cut_rules(game, options),
                                         frontier::available_kernels().at(options.kernel), budget,
                                         control, options.work.interval);
    });
  } else {
    plan.forecast = *diagram::forecast(game, header, given.threads, Machine().memory(), control);
  }
  // More memory than there is here means another machine, whose disk is not known.
  const bool is_elsewhere = options.resources.memory > Machine().memory();
  plan.obstacle = obstacle(plan.forecast, given.memory, is_elsewhere ? kAnyDisk : files.room(path));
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
    const std::uint32_t version = lowest_version(header);
    ContainerWriter table(staged.file(), version,
                          checkpoint ? checkpoint->table : ContainerWriter::Written{},
                          [&] { control.check(); });
    Job job{game,   header,  table,        workspace,      std::move(checkpoint),
            budget, control, options.team, options.traffic};
    if (header.engine == Engine::Diagram) {
      solve_by_diagram(job, options);
    } else {
      solve_by_frontiers(job, *rules, options, files.room(path));
    }
    table.finish(encode(header, version));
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
