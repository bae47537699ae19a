#include "solver/frontier/engine.h"

#include <fmt/format.h>

#include <boost/scope_exit.hpp>

#include "formats/table/frontier_layout.h"
#include "solver/frontier/sweep.h"

namespace posdb::frontier {

void solve(Job& job, const LineRules& rules, const Kernel& kernel) {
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
    workspace.release_spill(stones);
  };
  Sweep sweep(rules, kernel,
              {.prepare =
                   [](std::size_t /*chunk*/, const ChunkContent& content) {
                     return pack(content.bytes, kZstdLevel, content.breaks);
                   },
               .read = [&](std::size_t chunk) { return job.table.read_back(chunk); },
               .spill = [&](int stones) { return workspace.spill(stones); },
               .store = [&](const PackedChunk& chunk) { job.table.append(chunk); },
               .advanced =
                   [&] {
                     if (workspace.due()) save();
                   },
               .retire = retire,
               .traffic = job.traffic},
              job.budget, job.control, job.team);
  BOOST_SCOPE_EXIT_ALL(&) { workspace.settle(); };  // A save reads the sweep's tiers.
  save = [&] {
    if (!sweep.can_be_saved()) return;
    workspace.save([&] {
      return
          [progress = sweep.snapshot(), written = job.table.written(), &file = job.table.file()] {
            file.sync();
            return Checkpoint{.frontier = progress(), .table = written};
          };
    });
  };

  if (job.resume_from) {
    require(job.resume_from->frontier.first_blocks.size() == job.resume_from->table.index.size());
    try {
      sweep.resume(job.resume_from->frontier);
    } catch (const DamagedSpill& spill) {
      workspace.distrust_part(workspace.spill_path(spill.stones));
    }
  }
  saving_if_cut_short(workspace, save, [&] { sweep.run(); });
  const ClassCounts& empty_board = sweep.progress().counts.back();
  job.header.start = static_cast<Outcome>(std::ranges::find(empty_board, 1) - empty_board.begin());
  job.header.census = sweep.census();
  job.header.layout = FrontierShape{rules.group, sweep.progress().first_blocks}.encode();
}

void prove(const TableReader& table, MemoryBudget& budget, JobControl& control, Team* team) {
  control.begin("proving");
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
  const auto spill = [&](int /*stones*/) { return temporary_file(budget.spill_folder()); };
  Sweep sweep(rules, available_kernels().front(), {compare, read, spill}, budget, control, team);
  sweep.run();
  if (sweep.progress().first_blocks != shape.first_blocks)
    file.damaged("its list of chunks is wrong");
  if (sweep.census() != table.header().census) file.damaged("its class counts are wrong");
}

}  // namespace posdb::frontier
