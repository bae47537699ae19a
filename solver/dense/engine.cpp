#include "solver/dense/engine.h"

#include <fmt/format.h>

#include "formats/table/coverage.h"
#include "solver/dense/checkpoints.h"
#include "solver/dense/forecast.h"
#include "solver/runtime/parallel.h"

namespace posdb::dense {
namespace {

/// Higher levels gain a few percent, and soon take longer than solving.
constexpr int kZstdLevel = 1;
constexpr int kZstdLevelWithDepths = 3;

using TakeChunk = decltype(Retrograde::Host::take);

/// The most sites, at any point of the diagram's order, that are past and have a neighbour to come.
int width_of(const Game& game) {
  int widest = 0;
  CellSet past;
  for (const int next : game.formulas().site_order()) {
    past.insert(next);
    int width = 0;
    for (const int site : past)
      width += static_cast<int>(!past.includes(CellSet::of(game.file()->graph.neighbours(site))));
    widest = std::max(widest, width);
  }
  return widest;
}

/// Solves the schedule, from a checkpoint if there is one, and gives the counts and the shape.
std::pair<Census, DenseShape> run(const Schedule& schedule, const Kernel& kernel,
                                  Workspace& workspace, const std::optional<Checkpoint>& earlier,
                                  ContainerWriter* table, Retrograde::Host host) {
  std::optional<Checkpoints> checkpoints;
  host.pause = [&] {
    if (workspace.due()) checkpoints->save();
  };
  Retrograde retrograde(schedule, std::move(host), kernel);
  checkpoints.emplace(schedule, retrograde, workspace, table);
  if (earlier) checkpoints->restore(*earlier);
  save_on_interruption(
      workspace, [&] { checkpoints->save(); }, [&] { retrograde.run(); });
  DenseShape shape = schedule.shape();
  shape.sections = std::move(retrograde.progress().described);
  if (schedule.has_depth()) shape.deepest_chunk = retrograde.progress().deepest_chunk;
  return {std::move(retrograde.progress().census), std::move(shape)};
}

/// The table does not say whether `from` was given, but what it covers does.
std::optional<Position> from_of(const TableReader& table) {
  return is_whole(table) ? std::nullopt : std::optional(table.header().root);
}

}  // namespace

std::optional<std::string> DenseEngine::objection(const Game& game,
                                                  const JobOptions& options) const {
  return Schedule::objection(game, options.from);
}

/// Whether a chain is surrounded depends on all that it links across a diagram's boundary, so a
/// wide board leaves a diagram little to share. On a small one, either engine is quick.
bool DenseEngine::suits(const Game& game, const JobOptions& options) const {
  if (game.structure().pieces_move) return true;
  const rule_file::RuleFile& file = *game.file();
  const std::size_t open = game.rules().open_sites(options.from.value_or(game.start())).size();
  return file.letters.size() == 3 && open > 16 && open <= 27 && tests_for_surrounded_chains(file) &&
         width_of(game) >= 3;
}

Bytes DenseEngine::identity(const Game& game, const JobOptions& options) const {
  return Schedule(game, options.from, options.depth).shape().encode();
}

std::optional<std::string> DenseEngine::other_content(const TableReader& table,
                                                      const JobOptions& options) const {
  const DenseShape& held = dynamic_cast<const DenseLayout&>(table.layout()).shape();
  if (!Schedule::objection(table.game(), options.from)) {
    const Schedule schedule(table.game(), options.from, options.depth);
    if (held.least == schedule.shape().least && held.most == schedule.shape().most)
      return std::nullopt;
  }
  return options.from ? "this game without `from`" : "this game with `from`";
}

Forecast DenseEngine::forecast(const Game& game, const Header& header, const JobOptions& options,
                               const JobControl& /*control*/) const {
  return dense::forecast(Schedule(game, options.from, header.has_depth),
                         filled_in(options.resources).threads, options.resources.memory,
                         options.work.interval.has_value());
}

void DenseEngine::solve(Job& job) const {
  const Schedule schedule(job.game, job.options.from, job.header.has_depth);
  const bool is_on_disk = job.options.work.interval.has_value();
  Forecast needs = dense::forecast(schedule, thread_count(), job.budget.limit(), is_on_disk);
  // Nothing else would stop a table in memory from outgrowing it.
  if (!is_on_disk) needs.table.low = needs.table.expected;
  if (job.options.must_fit) needs.least_memory = needs.memory;
  // What a resumed job needs of the disk is partly there already.
  check_fit(needs, job.resume_from ? Room{.memory = job.room.memory} : job.room, job.options);

  const auto spill_file = [&] {
    return is_on_disk ? job.workspace.temporary_file() : temporary_file(job.budget.spill_folder());
  };
  const TakeChunk append = [&](std::size_t /*chunk*/, const ChunkContent& content) {
    return
        [&, packed = pack(content.bytes, schedule.has_depth() ? kZstdLevelWithDepths : kZstdLevel,
                          content.breaks)] { job.table.append(packed); };
  };
  job.control.begin("solving");
  auto [census, shape] =
      run(schedule, available_kernels().at(job.options.kernel), job.workspace, job.resume_from,
          &job.table, {job.budget, job.control, spill_file, append});
  job.header.census = std::move(census);
  job.header.layout = shape.encode();
  const DenseIndex index(std::move(shape), schedule.has_depth());
  job.header.start = index
                         .entry(job.header.root,
                                [&](std::size_t chunk) {
                                  return std::make_shared<const DenseChunk>(
                                      index.decode(chunk, job.table.read_back(chunk)));
                                })
                         .outcome;
}

void DenseEngine::prove(const ProofJob& job) const {
  const Container& file = job.table.container();
  const auto refute = [&](const std::string& what) {
    job.workspace.discard();
    file.damaged(what);
  };
  const std::optional<Position> from = from_of(job.table);
  if (Schedule::objection(job.table.game(), from)) refute("it covers more than a dense table can");
  const Schedule schedule(job.table.game(), from, job.table.header().has_depth);
  const TakeChunk compare = [&](std::size_t chunk, const ChunkContent& content) {
    const bool is_same = chunk < file.chunks() &&
                         content.bytes == file.decode(chunk, [](Bytes stored) { return stored; });
    return [&refute, chunk, is_same] {
      if (!is_same) refute(fmt::format("chunk {} is not what the rules give", chunk));
    };
  };
  job.control.begin("proving");
  auto [census, shape] =
      run(schedule, available_kernels()[0], job.workspace, job.resume_from, nullptr,
          {job.budget, job.control, [&] { return temporary_file(job.budget.spill_folder()); },
           compare});
  if (!dynamic_cast<const DenseLayout&>(job.table.layout()).shape().deepest_chunk)
    shape.deepest_chunk.reset();
  if (shape.encode() != job.table.header().layout) refute("its list of chunks is wrong");
  if (census != job.table.header().census) refute("its class counts are wrong");
}

}  // namespace posdb::dense
