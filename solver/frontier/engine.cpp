#include "solver/frontier/engine.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <boost/scope_exit.hpp>
#include <cmath>

#include "formats/table/frontier_layout.h"
#include "solver/frontier/cut.h"
#include "solver/frontier/forecast.h"
#include "solver/frontier/sweep.h"
#include "solver/runtime/parallel.h"

namespace posdb::frontier {
namespace {

/// How much a diagram must remember at its widest level: the earlier cells of the lines that are
/// still open there, or just the state of each such line.
double diagram_width(const Game& game, const std::vector<Mask>& lines) {
  const std::vector<int> bits = cell_bits(*game.structure().winning_lines());
  constexpr double kCellsPerLine = 1.3;
  double widest = 0;
  Mask done = 0;
  for (const int cell : game.formulas().site_order()) {
    done |= Mask{1} << bits[cell];
    Mask boundary = 0;
    int open = 0;
    for (const Mask line : lines) {
      if ((line & done) == 0 || (line & ~done) == 0) continue;
      boundary |= line & done;
      ++open;
    }
    widest = std::max(widest, std::min<double>(std::popcount(boundary), kCellsPerLine * open));
  }
  return widest;
}

LineRules cut_rules(const Game& game, const JobOptions& options) {
  LineRules rules(game);
  if (!options.full)
    rules.searched_cells =
        options.searched_cells ? *options.searched_cells : cells_to_search(rules);
  return rules;
}

/// A job that is resumed keeps the cut that it began with.
void adopt_cut(LineRules& rules, int begun, const std::string& path, const JobOptions& options) {
  if (begun == rules.searched_cells) return;
  if (begun >= rules.cells) Workspace::reject(path, "is damaged");
  if (options.full)
    Workspace::reject(path, "is the checkpoint of a compact table, and `full` needs every tier");
  if (begun == 0)
    options.notify("the job was begun as a full table, and stays one; `restart` makes it compact");
  rules.searched_cells = begun;
}

void check_sweep_fits(const Job& job, const LineRules& rules, const Kernel& kernel) {
  // What a resumed job needs of the disk is partly there already, and partly past.
  const Room room = job.resume_from ? Room{.memory = job.room.memory} : job.room;
  if (!obstacle(worst_case(rules, job.budget), room)) return;
  job.control.begin("estimating");
  Forecast needs = forecast(rules, kernel, job.budget, job.control, job.options.work.interval);
  // Nothing else would stop a table in memory from outgrowing it.
  if (!job.options.work.interval)
    needs.table = {needs.disk.expected, needs.disk.expected, needs.disk.high};
  check_fit(needs, room, job.options);
}

/// Each tier has its own.
std::string spill_name(int stones) { return "spill" + std::to_string(stones); }

Checkpoint checkpoint_of(const FrontierProgress& progress, const ContainerWriter::Written& table) {
  Checkpoint checkpoint{.progress = progress.encode(), .table = table};
  for (const auto& tier : progress.saved_tiers) checkpoint.files.push_back(spill_name(tier.stones));
  return checkpoint;
}

void run_sweep(Job& job, const LineRules& rules, const Kernel& kernel,
               const std::optional<FrontierProgress>& earlier) {
  constexpr int kZstdLevel = 1;
  job.control.begin("solving");
  Workspace& workspace = job.workspace;
  std::function<void()> save;
  const auto retire = [&](const SolvedTier& tier) {
    const int stones = tier.index().stones();
    if (!rules.keeps(stones)) {
      // The last checkpoint may need this tier's file. A large one must go before a third is begun.
      if (tier.has_spilled()) save();
      workspace.wait();
    }
    workspace.release(spill_name(stones));
  };
  Sweep sweep(rules, kernel,
              {.prepare =
                   [](std::size_t /*chunk*/, const ChunkContent& content) {
                     return pack(content.bytes, kZstdLevel, content.breaks);
                   },
               .read = [&](std::size_t chunk) { return job.table.read_back(chunk); },
               .spill = [&](int stones) { return workspace.open(spill_name(stones)); },
               .store = [&](const PackedChunk& chunk) { job.table.append(chunk); },
               .advanced =
                   [&] {
                     if (workspace.due()) save();
                   },
               .retire = retire,
               .traffic = job.options.traffic},
              job.budget, job.control, job.options.communicator);
  BOOST_SCOPE_EXIT_ALL(&) { workspace.settle(); };  // A save reads the sweep's tiers.
  save = [&] {
    if (!sweep.can_be_saved()) return;
    workspace.save([&] {
      return
          [progress = sweep.snapshot(), written = job.table.written(), &file = job.table.file()] {
            file.sync();
            return checkpoint_of(progress(), written);
          };
    });
  };

  if (earlier) {
    require(earlier->first_blocks.size() == job.resume_from->table.index.size());
    try {
      sweep.resume(*earlier);
    } catch (const DamagedSpill& spill) {
      workspace.reject_file(workspace.path_of(spill_name(spill.stones)));
    }
  }
  save_on_interruption(workspace, save, [&] { sweep.run(); });
  const ClassCounts& empty_board = sweep.progress().counts.back();
  job.header.start = static_cast<Outcome>(std::ranges::find(empty_board, 1) - empty_board.begin());
  job.header.census = sweep.census();
  job.header.layout = FrontierShape{rules.group, sweep.progress().first_blocks}.encode();
}

}  // namespace

std::optional<std::string> FrontierEngine::objection(const Game& game,
                                                     const JobOptions& options) const {
  if (!FrontierLayout::suits(game)) {
    return fmt::format("serves only games of lines with up to {} cells, not {}", kMaxMaskCells,
                       game.spec().name);
  }
  if (options.depth || options.from.value_or(game.start()) != game.start())
    return "takes neither `from` nor `depth`; leave `engine` out";
  return std::nullopt;
}

bool FrontierEngine::suits(const Game& game, const JobOptions& /*options*/) const {
  // Its time follows the number of orbits, and a diagram's follows its width. The rate of exchange
  // was fitted to m,n,k boards of 16 to 25 cells.
  constexpr double kBitsPerUnitOfWidth = 3.5;
  const std::vector<Mask> lines = line_masks(*game.structure().winning_lines());
  const auto symmetries =
      static_cast<double>(SymmetryGroup::of(game.sites(), lines).members().size());
  const double orbit_bits =
      std::log2(arrangements(game.rules(), game.start()).convert_to<double>() / symmetries);
  return orbit_bits < kBitsPerUnitOfWidth * diagram_width(game, lines);
}

std::optional<std::string> FrontierEngine::other_content(const TableReader& table,
                                                         const JobOptions& options) const {
  if (!options.full || table.header().searched_cells == 0) return std::nullopt;
  return "a compact table of this game, without the late tiers that `full` asks for";
}

Forecast FrontierEngine::forecast(const Game& game, const Header& /*header*/,
                                  const JobOptions& options, const JobControl& control) const {
  const Resources given = filled_in(options.resources);
  // The memory that happens to be free here is to have no say in the figures.
  MemoryBudget budget(options.resources.memory == 0 ? SIZE_MAX : given.memory,
                      overhead(given.threads));
  Forecast needs;
  with_threads(given.threads, [&] {
    needs = frontier::forecast(cut_rules(game, options), available_kernels().at(options.kernel),
                               budget, control, options.work.interval);
  });
  return needs;
}

void FrontierEngine::solve(Job& job) const {
  LineRules rules = cut_rules(job.game, job.options);
  std::optional<FrontierProgress> earlier;
  if (job.resume_from) {
    earlier = job.workspace.read_progress(*job.resume_from, FrontierProgress::read);
    adopt_cut(rules, earlier->searched_cells, job.workspace.checkpoint_path(), job.options);
  }
  job.header.searched_cells = rules.searched_cells;
  const Kernel kernel = available_kernels().at(job.options.kernel);
  check_sweep_fits(job, rules, kernel);
  run_sweep(job, rules, kernel, earlier);
}

void FrontierEngine::prove(const ProofJob& job) const {
  const TableReader& table = job.table;
  job.control.begin("proving");
  const Container& file = table.container();
  const FrontierShape& shape = dynamic_cast<const FrontierLayout&>(table.layout()).shape();
  LineRules rules(table.game(), shape.group);
  rules.searched_cells = table.header().searched_cells;
  if (!rules.group.preserves(rules.lines)) file.damaged("its symmetries are not the game's");

  const auto read = [&](std::size_t chunk) {
    return file.decode(chunk, [](Bytes content) { return content; });
  };
  const auto compare = [&](std::size_t chunk, const ChunkContent& content) {
    if (chunk >= file.chunks() || !std::ranges::equal(content.bytes, read(chunk))) {
      file.damaged(fmt::format("chunk {} does not follow from its options", chunk));
    }
    return PackedChunk{};
  };
  const auto spill = [&](int /*stones*/) { return temporary_file(job.budget.spill_folder()); };
  Sweep sweep(rules, available_kernels().front(), {compare, read, spill}, job.budget, job.control,
              job.communicator);
  sweep.run();
  if (sweep.progress().first_blocks != shape.first_blocks)
    file.damaged("its list of chunks is wrong");
  if (sweep.census() != table.header().census) file.damaged("its class counts are wrong");
}

}  // namespace posdb::frontier
