#include "solver/verify.h"

#include <fmt/format.h>

#include <atomic>

#include "formats/notation/notation.h"
#include "generator/sampling/random.h"
#include "solver/diagram/finish/proof.h"
#include "solver/frontier/engine.h"
#include "solver/job/job.h"
#include "solver/runtime/parallel.h"
#include "solver/search/searcher.h"

namespace posdb {
namespace {

/// Calls `check(i)` for each i in parallel, and reports how far it is.
void check_each(std::size_t count, JobControl& control,
                const std::function<void(std::size_t)>& check) {
  parallel_each(count, [&](std::size_t i) {
    control.check();
    control.report(static_cast<double>(i) / static_cast<double>(count));
    check(i);
  });
}

void check_bytes(const TableReader& table, JobControl& control) {
  control.begin("checking bytes");
  const Container& file = table.container();
  Bytes digests(file.chunks() * sizeof(Digest));
  check_each(file.chunks(), control, [&](std::size_t chunk) {
    file.decode(chunk, [&](ByteView content) {
      std::ranges::copy(digest_of(content), &digests[chunk * sizeof(Digest)]);
      table.layout().check_chunk(chunk, content);
    });
  });
  if (digest_of(digests) != file.digest()) file.damaged("its chunks do not give its digest");
  if (table.outcome(table.header().root) != table.header().start)
    file.damaged("its header is wrong about the start");
}

/// Returns whether the search came to a result.
bool check_by_search(const TableReader& table, const Position& position, search::Searcher& searcher,
                     const search::Effort& effort) {
  const Outcome stored = table.outcome(position);
  const std::optional<Outcome> found =
      stored == Outcome::Illegal ? std::nullopt : searcher.outcome(position, effort);
  if (found && found != stored) {
    table.container().damaged(fmt::format("it gives {} for {}, where a search finds {}",
                                          name(stored), Notation(table.game()).spell(position),
                                          name(*found)));
  }
  return found.has_value();
}

std::uint64_t check_sample(const TableReader& table, const VerifyOptions& options,
                           MemoryBudget& budget, JobControl& control) {
  control.begin("checking a sample");
  constexpr std::uint64_t kBlock = 64;
  // The search passes over a position that would take more nodes.
  const std::uint64_t nodes = search::Searcher::excels_at(table.game()) ? 50 : 1000;
  std::atomic<std::uint64_t> searched = 0;
  check_each(options.sample / kBlock + 1, control, [&](std::size_t block) {
    Random random(options.seed ^ block << 32);
    std::optional<search::Searcher> searcher;
    if (search::Searcher::can_search(table.game())) searcher.emplace(table.game(), budget);
    for (std::uint64_t i = 0; i < std::min(kBlock, options.sample - block * kBlock); ++i) {
      const Position position = random_position(table.game(), table.header().root, random);
      const Outcome stored = table.outcome(position);
      if (const Outcome derived = outcome_from_options(table, position); derived != stored) {
        table.container().damaged(fmt::format("it gives {} for {}, whose options give {}",
                                              name(stored), Notation(table.game()).spell(position),
                                              name(derived)));
      }
      if (searcher && check_by_search(table, position, *searcher, {control, nodes})) ++searched;
      for (const Side side : kSides) {
        if (table.header().has_depth &&
            table.depth(position, side) != depth_from_options(table, position, side)) {
          table.container().damaged(fmt::format("its depth for {} does not follow from its options",
                                                Notation(table.game()).spell(position)));
        }
      }
    }
  });
  return searched;
}

}  // namespace

std::uint64_t verify(const TableReader& table, const VerifyOptions& options) {
  std::uint64_t searched = 0;
  const bool is_diagram = table.header().engine == Engine::Diagram;
  const bool saves = options.deep && is_diagram && !options.work.folder.empty();
  if (!saves && !options.work.folder.empty())
    options.notify("only the deep check of a diagram table keeps checkpoints");

  const std::unique_ptr<FileSystem> nowhere = make_memory_file_system();
  Workspace workspace(saves ? *options.files : *nowhere, table.container().name() + ".proof",
                      saves ? options.work : Workspace::Options{.interval = std::nullopt},
                      table.identity());
  const std::optional<Checkpoint> earlier = take_up(workspace, options.restart, options.notify);
  telling_of_checkpoint(workspace, options.left_checkpoint, [&] {
    run_job(options.resources, [&](MemoryBudget& budget, JobControl& control) {
      check_bytes(table, control);
      searched = check_sample(table, options, budget, control);
      if (!options.deep) return;
      is_diagram ? diagram::prove(table, workspace, earlier, budget, control)
                 : frontier::prove(table, budget, control, options.team);
    });
  });
  workspace.discard();
  return searched;
}

}  // namespace posdb
