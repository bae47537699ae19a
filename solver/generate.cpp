#include "solver/generate.h"

#include <fmt/format.h>

#include <boost/scope_exit.hpp>
#include <cerrno>

#include "formats/io/staged_file.h"
#include "formats/notation/game_name.h"
#include "formats/notation/notation.h"
#include "solver/runtime/machine.h"
#include "solver/verify.h"

namespace posdb {
namespace {

/// The header, as far as it is known before solving.
Header outline(const Game& game, const JobOptions& options) {
  Header header{.game = game.spec(),
                .root = options.from.value_or(game.start()),
                .opening = options.opening,
                .has_depth = options.depth};
  game.check(header.root);
  if (!game.rules().legal(header.root))
    throw InputError("`from`: the position breaks the rules, so nothing can follow it");
  header.engine = choose_engine(game, options).name();
  return header;
}

/// What a checkpoint must match.
Bytes identity(const Game& game, Header header, const JobOptions& options) {
  header.game.name.clear();
  ByteWriter out;
  out.sized(encode(header));
  out.raw(engine_named(header.engine).identity(game, options));
  return out.take();
}

/// On a cluster, refuses a job that no engine can share among the ranks.
void check_ranks(const Game& game, const Engine& chosen, const JobOptions& options) {
  if (options.communicator == nullptr || chosen.uses_ranks()) return;
  const auto could_share = [&](const Engine* engine) {
    return engine->uses_ranks() && !engine->objection(game, options);
  };
  if (options.engine || std::ranges::none_of(engines(), could_share)) {
    throw InputError(fmt::format(
        "this job needs the {} engine, which runs on one node; use plain posdb", chosen.name()));
  }
  options.notify(fmt::format(
      "the {} engine suits this game better, and runs on the first rank alone; see `engine`",
      chosen.name()));
}

Room room_for(std::size_t memory, FileSystem& files, const std::string& path,
              const JobOptions& options) {
  const std::string work = options.work.folder_for(path);
  return {static_cast<double>(memory), static_cast<double>(files.room(path)),
          static_cast<double>(files.room(work + "/checkpoint"))};
}

/// What a table holds, if that is not what the job would write.
std::optional<std::string> other_content(const TableReader& table, const Game& game,
                                         const JobOptions& options) {
  const Header& held = table.header();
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
  if (held.opening != options.opening)
    return held.opening ? fmt::format("this game with `opening` {}", *held.opening)
                        : "this game without `opening`";
  if (held.has_depth != options.depth)
    return held.has_depth ? "this game with `depth`" : "this game without `depth`";
  return engine_named(held.engine).other_content(table, options);
}

/// Whether an earlier run left the whole table at `partial`, and only failed to rename it. Throws
/// DamagedFile if another job did, as for another job's checkpoint.
bool is_finished(const Game& game, const Engine& engine, FileSystem& files,
                 const std::string& partial, const JobOptions& options) {
  std::optional<std::string> other;
  try {
    const auto make_game = [&](const GameSpec& spec) {
      return spec.same_game(game.spec()) ? game.shared_from_this() : ReadOptions().make_game(spec);
    };
    const TableReader table(files, partial, {.make_game = make_game});
    other = other_content(table, game, options);
    if (!other && table.header().engine != engine.name()) other = "this game by another `engine`";
    if (!other) verify(table, {.resources = options.resources});
  } catch (const DamagedFile&) {
    return false;
  } catch (const Stopped&) {
    options.left_checkpoint(partial);
    throw;
  }
  if (other) Workspace::reject(partial, "is a finished table of " + *other);
  options.notify("resuming from " + partial + ", which is finished");
  return true;
}

}  // namespace

Plan plan(const Game& game, FileSystem& files, const std::string& path, const JobOptions& options) {
  const Header header = outline(game, options);
  Plan plan{.engine = header.engine, .positions = arrangements(game.rules(), header.root)};
  const Resources given = filled_in(options.resources);
  const JobControl unwatched;
  const JobControl& control = given.control == nullptr ? unwatched : *given.control;
  plan.forecast = engine_named(header.engine).forecast(game, header, options, control);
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
  const Engine& engine = engine_named(header.engine);
  check_ranks(game, engine, options);
  check_way_is_clear();
  StagedFile staged(files, path);
  staged.keep(staged.file().size() > 0);  // It may be part of a checkpoint, even of another job's.
  Workspace workspace(files, path, options.work, identity(game, header, options));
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
      is_finished(game, engine, files, staged.partial_path(), options))
    return commit();
  std::optional<Checkpoint> checkpoint =
      load_or_restart(workspace, options.restart, options.notify);
  // Its checkpoint may be where this release does not look.
  if (!options.restart && !checkpoint && starts_as_earlier_version(staged.file()))
    Workspace::reject(staged.partial_path(), "was begun by an earlier release of posdb");

  const auto solve = [&](MemoryBudget& budget, JobControl& control) {
    if (checkpoint) control.begin("resuming");
    ContainerWriter table(staged.file(), kFormatVersion,
                          checkpoint ? checkpoint->table : ContainerWriter::Written{},
                          [&] { control.check(); });
    const Room room = room_for(budget.limit(), files, path, options);
    Job job{game, options, header, table, workspace, std::move(checkpoint), budget, control, room};
    {
      // A checkpoint that is on its way to the disk may use the table's writer.
      BOOST_SCOPE_EXIT_ALL(&) { workspace.settle(); };
      engine.solve(job);
    }
    table.finish(encode(header));
  };
  report_checkpoint_on_failure(workspace, options.left_checkpoint, [&] {
    BOOST_SCOPE_EXIT_ALL(&) { staged.keep(workspace.needs_table()); };
    try {
      run_job(options.resources, solve);
    } catch (const Malformed&) {
      workspace.reject_file(staged.partial_path());
    }
  });
  commit();
}

bool stores_depth(const Game& game, bool depth, bool no_depth) {
  if (depth && no_depth) throw InputError("give `depth` or `no_depth`, and not both");
  return depth || (game.structure().can_repeat && !no_depth);
}

void check_existing(const TableReader& table, const Game& game, const JobOptions& options) {
  if (const auto other = other_content(table, game, options)) {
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
