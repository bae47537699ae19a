#include "solver/frontier/engine.h"

#include <fmt/core.h>

#include "solver/frontier/sweep.h"

namespace posdb::frontier {

void solve(const LineRules& rules, const Kernel& kernel, MemoryBudget& budget, JobControl& control,
           ContainerWriter& out, Header& header) {
  constexpr int kZstdLevel = 1;
  control.begin("solving");
  Sweep sweep(
      rules, kernel,
      {.prepare = [](std::size_t /*chunk*/, ByteView content) { return pack(content, kZstdLevel); },
       .store = [&](const PackedChunk& chunk) { out.append(chunk); },
       .read = [&](std::size_t chunk) { return out.read_back(chunk); }},
      budget, control);
  while (!sweep.finished()) sweep.solve_next_tier();

  const ClassCounts& empty_board = sweep.state().counts.back();
  header.start = static_cast<Outcome>(std::ranges::find(empty_board, 1) - empty_board.begin());
  header.census = sweep.census();
  header.layout = FrontierShape{rules.group, sweep.state().first_blocks}.encode();
}

void prove(const Table& table, MemoryBudget& budget, JobControl& control) {
  control.begin("proving");
  const Container& file = table.container();
  const FrontierShape& shape = dynamic_cast<const FrontierLayout&>(table.layout()).shape();
  const LineRules rules(table.game(), shape.group);
  if (!rules.group.preserves(rules.lines)) file.damaged("its symmetries are not the game's");

  const auto read = [&](std::size_t chunk) {
    return file.decode(chunk, [](Bytes content) { return content; });
  };
  const auto compare = [&](std::size_t chunk, ByteView content) {
    if (chunk >= file.chunks() || !std::ranges::equal(content, read(chunk))) {
      file.damaged(fmt::format("chunk {} does not follow from its options", chunk));
    }
    return PackedChunk{};
  };
  Sweep sweep(rules, available_kernels().front(),
              {compare, [](const PackedChunk& /*chunk*/) {}, read}, budget, control);
  while (!sweep.finished()) sweep.solve_next_tier();
  if (sweep.state().first_blocks != shape.first_blocks) file.damaged("its list of chunks is wrong");
  if (sweep.census() != table.header().census) file.damaged("its class counts are wrong");
}

}  // namespace posdb::frontier
