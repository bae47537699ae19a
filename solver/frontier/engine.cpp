#include "solver/frontier/engine.h"

#include <fmt/format.h>

#include "formats/table/frontier_layout.h"
#include "solver/frontier/sweep.h"

namespace posdb::frontier {

void solve(Job& job, const LineRules& rules, const Kernel& kernel) {
  constexpr int kZstdLevel = 1;
  job.control.begin("solving");
  std::function<void()> save;
  const auto store = [&](const PackedChunk& chunk) {
    job.table.append(chunk);
    if (job.workspace.due()) save();
  };
  Sweep sweep(rules, kernel,
              {.prepare =
                   [](std::size_t /*chunk*/, const ChunkContent& content) {
                     return pack(content.bytes, kZstdLevel, content.breaks);
                   },
               .store = store,
               .read = [&](std::size_t chunk) { return job.table.read_back(chunk); },
               .spill = [&](int stones) { return job.workspace.spill(stones); }},
              job.budget, job.control);
  save = [&] {
    job.workspace.save([&] {
      return [checkpoint = Checkpoint{.frontier = sweep.progress(), .table = job.table.written()},
              &file = job.table.file()] {
        file.sync();
        return checkpoint;
      };
    });
  };

  const Checkpoint from = job.resume_from.value_or(Checkpoint{});
  require(from.frontier.first_blocks.size() == from.table.index.size());
  saving_if_cut_short(job.workspace, save, [&] { sweep.run(from.frontier); });
  const ClassCounts& empty_board = sweep.progress().counts.back();
  job.header.start = static_cast<Outcome>(std::ranges::find(empty_board, 1) - empty_board.begin());
  job.header.census = sweep.census();
  job.header.layout = FrontierShape{rules.group, sweep.progress().first_blocks}.encode();
}

void prove(const TableReader& table, MemoryBudget& budget, JobControl& control) {
  control.begin("proving");
  const Container& file = table.container();
  const FrontierShape& shape = dynamic_cast<const FrontierLayout&>(table.layout()).shape();
  const LineRules rules(table.game(), shape.group);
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
  const auto no_spill = [&](int /*stones*/) -> std::unique_ptr<File> { budget.refuse(); };
  Sweep sweep(rules, available_kernels().front(),
              {compare, [](const PackedChunk& /*chunk*/) {}, read, no_spill}, budget, control);
  sweep.run();
  if (sweep.progress().first_blocks != shape.first_blocks)
    file.damaged("its list of chunks is wrong");
  if (sweep.census() != table.header().census) file.damaged("its class counts are wrong");
}

}  // namespace posdb::frontier
