#include "solver/verify.h"

#include <fmt/format.h>

#include <atomic>

#include "formats/notation/notation.h"
#include "generator/sampling/random.h"
#include "solver/checkpoint/result_log.h"
#include "solver/engines.h"
#include "solver/job/job.h"
#include "solver/runtime/parallel.h"
#include "solver/search/searcher.h"

namespace posdb {
namespace {

constexpr std::uint64_t kBlock = 64;  ///< Positions of a sample that share a generator.

/// Checks the items from `begin` to `end`, of `all` that the phase has.
void check_each(std::size_t begin, std::size_t end, std::size_t all, JobControl& control,
                const std::function<void(std::size_t)>& check) {
  parallel_each(end - begin, [&](std::size_t i) {
    control.check();
    control.report(static_cast<double>(begin + i) / static_cast<double>(all));
    check(begin + i);
  });
}

void check_bytes(const TableReader& table, JobControl& control) {
  control.begin("checking bytes");
  const Container& file = table.container();
  Bytes digests(file.chunks() * sizeof(Digest));
  check_each(0, file.chunks(), file.chunks(), control, [&](std::size_t chunk) {
    file.decode(chunk, [&](ByteView content) {
      std::ranges::copy(digest_of(content), &digests[chunk * sizeof(Digest)]);
      table.layout().check_chunk(chunk, content);
    });
  });
  if (digest_of(digests) != file.digest()) file.damaged("its chunks do not give its digest");
  if (!table.knows(table.header().root) ||
      table.outcome(table.header().root) != table.header().start)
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

void check_by_options(const TableReader& table, const Position& position) {
  const Outcome stored = table.outcome(position);
  if (const Outcome derived = outcome_from_options(table, position); derived != stored) {
    table.container().damaged(fmt::format("it gives {} for {}, whose options give {}", name(stored),
                                          Notation(table.game()).spell(position), name(derived)));
  }
  for (const Side side : kSides) {
    if (table.header().has_depth &&
        table.depth(position, side) != depth_from_options(table, position, side)) {
      table.container().damaged(fmt::format("its depth for {} does not follow from its options",
                                            Notation(table.game()).spell(position)));
    }
  }
}

/// The last positions of a book have no options in it, so each is searched to the end.
void check_in_book(const TableReader& book, Random& random, search::Searcher& searcher,
                   const JobControl& control) {
  const Rules& rules = book.game().rules();
  Position position = book.header().root;
  Side mover = rules.turn(position).value_or(kSides[random() % 2]);
  // Half of the walks go as far as the book does.
  const std::uint64_t most = book.header().opening.value();
  for (std::uint64_t left = std::min(most, random() % (2 * most + 1)); left > 0; --left) {
    const std::vector<Move> moves = rules.moves(position, mover);
    if (moves.empty()) break;
    position = after(position, moves[random() % moves.size()]);
    mover = opponent(mover);
  }
  const std::string spelt = Notation(book.game()).spell(position);
  if (!book.knows(position)) book.container().damaged("it lacks " + spelt);
  check_by_search(book, position, searcher, {control});
  if (book.has_depths() &&
      book.depth(position, mover) != searcher.solution(position, mover, {control}).value().depth)
    book.container().damaged("its depth for " + spelt + " is not what a search finds");
}

/// Returns how many of the block's positions a search confirmed.
std::uint64_t check_block(const TableReader& table, const VerifyOptions& options,
                          std::uint64_t block, MemoryBudget& budget, const JobControl& control) {
  // The search passes over a position that would take more nodes.
  const std::uint64_t nodes = search::Searcher::excels_at(table.game()) ? 50 : 1000;
  Random random(options.seed ^ block << 32);
  std::optional<search::Searcher> searcher;
  if (search::Searcher::can_search(table.game())) searcher.emplace(table.game(), budget);
  std::uint64_t searched = 0;
  for (std::uint64_t i = 0; i < std::min(kBlock, options.sample - block * kBlock); ++i) {
    if (table.is_book()) {
      check_in_book(table, random, searcher.value(), control);
      ++searched;
      continue;
    }
    const Position position = random_position(table.game(), table.header().root, random);
    check_by_options(table, position);
    if (searcher && check_by_search(table, position, *searcher, {control, nodes})) ++searched;
  }
  return searched;
}

/// Goes in rounds, and logs after each how far it is.
std::uint64_t check_sample(const TableReader& table, const VerifyOptions& options, ResultLog& log,
                           MemoryBudget& budget, JobControl& control) {
  constexpr std::uint64_t kBlocksEach = 32;
  control.begin("checking a sample");
  const std::uint64_t blocks = (options.sample + kBlock - 1) / kBlock;
  struct {
    std::uint64_t blocks;
    std::uint64_t searched;
  } done{};
  const std::span bytes(reinterpret_cast<std::uint8_t*>(&done), sizeof done);
  while (log.has_next()) log.recall(bytes);
  while (done.blocks < blocks) {
    const std::uint64_t end = std::min(blocks, done.blocks + kBlocksEach * thread_count());
    check_each(done.blocks, end, blocks, control, [&](std::size_t block) {
      std::atomic_ref(done.searched) += check_block(table, options, block, budget, control);
    });
    done.blocks = end;
    log.add(bytes);
  }
  return done.searched;
}

Bytes sample_identity(const TableReader& table, const VerifyOptions& options) {
  ByteWriter out;
  out.sized(table.identity());
  out.varint(options.sample);
  out.varint(options.seed);
  return out.take();
}

}  // namespace

std::uint64_t verify(const TableReader& table, const VerifyOptions& options) {
  const Engine& engine = engine_named(table.header().engine);
  const bool proof_saves = options.deep && engine.proves_with_checkpoints();
  if (!options.work.folder.empty() && options.deep && !proof_saves)
    options.notify(fmt::format("the deep check of a {} table keeps no checkpoints", engine.name()));
  if (!options.work.folder.empty() && !options.deep && options.sample == 0)
    options.notify("only a sample and a deep check keep checkpoints");
  const std::unique_ptr<FileSystem> nowhere = make_memory_file_system();
  const auto workspace = [&](const char* suffix, bool is_used, Bytes job) {
    const bool saves = is_used && !options.work.folder.empty();
    return Workspace(saves ? *options.files : *nowhere, table.container().name() + suffix,
                     saves ? options.work : Workspace::Options{.interval = std::nullopt},
                     std::move(job));
  };
  Workspace sample = workspace(".sample", options.sample > 0, sample_identity(table, options));
  Workspace proof = workspace(".proof", proof_saves, table.identity());
  const std::optional<Checkpoint> sampled =
      load_or_restart(sample, options.restart, options.notify);
  const std::optional<Checkpoint> proved = load_or_restart(proof, options.restart, options.notify);

  std::uint64_t searched = 0;
  const auto check = [&](MemoryBudget& budget, JobControl& control) {
    check_bytes(table, control);
    ResultLog log(sample, sampled, control);
    const auto save = [&] { log.save(); };
    save_on_interruption(sample, save,
                         [&] { searched = check_sample(table, options, log, budget, control); });
    if (!options.deep) return;
    save();
    engine.prove({table, proof, proved, budget, control, options.communicator});
  };
  report_checkpoint_on_failure(proof, options.left_checkpoint, [&] {
    report_checkpoint_on_failure(sample, options.left_checkpoint,
                                 [&] { run_job(options.resources, check); });
  });
  sample.discard();
  proof.discard();
  return searched;
}

}  // namespace posdb
