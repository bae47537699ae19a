#include "solver/diagram/engine.h"

#include <optional>

#include "solver/diagram/finish/level_writer.h"
#include "solver/diagram/finish/path_counts.h"
#include "solver/diagram/finish/proof.h"
#include "solver/diagram/forecast.h"
#include "solver/diagram/solve/endings.h"
#include "solver/diagram/solve/retrograde.h"
#include "solver/diagram/store/journal.h"
#include "solver/runtime/parallel.h"

namespace posdb::diagram {

namespace {

/// The phases that need the forest.
class Solve {
 public:
  Solve(Job& job, const std::optional<DiagramProgress>& earlier)
      : job_(job),
        earlier_(earlier),
        storage_(job.game, site_order_from(job.game, job.header.root), job.header.has_depth,
                 job.budget, job.control, job.options.first_node),
        retrograde_(storage_, [this](Worker& worker) { pause(worker); }),
        journal_(job.workspace, &storage_, &job.table, earlier.value_or(DiagramProgress{})) {}

  void run() {
    Writing writing = earlier_ && earlier_->phase == DiagramProgress::kWriting
                          ? resume_writing()
                          : begin_writing(solve());
    job_.control.begin("writing");
    storage_.close();
    const std::size_t levels = storage_.forest().levels().size();
    std::size_t chunks = job_.table.written().index.size();
    const auto advance = [&] {
      job_.control.report(static_cast<double>(writing.level) / static_cast<double>(levels));
      write_level(writing, storage_, job_.table);
      chunks = job_.table.written().index.size();
    };
    const auto save = [&] {
      journal_.save({.phase = DiagramProgress::kWriting,
                     .level_sizes = writing.counts,
                     .header = encode(job_.header),
                     .level = writing.level},
                    chunks, bytes_of(writing.nodes));
    };
    run_with_checkpoints(
        job_.workspace, [&] { return writing.level == levels; }, advance, save);
    job_.header.layout = write_leaves(writing, storage_.forest(), job_.table);
  }

 private:
  void save_subgames() {
    journal_.save({.whole_game = {bits(whole_.first), bits(whole_.second)},
                   .share_done = retrograde_.share_done(),
                   .steps = retrograde_.steps()});
  }

  void pause(Worker& worker) {
    if (!job_.workspace.due()) return;
    worker.alone([&] {
      if (job_.workspace.due()) save_subgames();
    });
  }

  Scores solve() {
    WorkerPool pool(storage_);
    if (earlier_) {
      journal_.restore_records([](std::size_t /*set*/) { return true; });
      for (std::size_t set = 0; set < storage_.sets().size(); ++set)
        storage_.reopen(set, parallel_each);
      whole_ = {NodeId{earlier_->whole_game[0]}, NodeId{earlier_->whole_game[1]}};
      require(storage_.forest().has(0, whole_.first) && storage_.forest().has(0, whole_.second));
      retrograde_.resume(earlier_->steps, earlier_->share_done);
    } else {
      job_.control.begin("reading the rules");
      whole_ = options_from_endings(job_.game, job_.header.root, pool.leader());
    }
    job_.control.begin("solving");
    Scores solution{};
    save_on_interruption(
        job_.workspace,
        [&] {
          storage_.drop_caches();  // To save takes a little memory too.
          save_subgames();
        },
        [&] {
          solution = restore_endings(job_.game, job_.header.root, pool.leader(),
                                     retrograde_.solve(pool.leader(), whole_));
        });
    return solution;
  }

  Writing begin_writing(Scores solution) {
    const Forest& forest = storage_.forest();
    Scores start = solution;
    for (std::size_t level = 0; level < forest.levels().size(); ++level) {
      std::vector<NodeId> ids = {start.first, start.second};
      ids.resize(2 * forest.levels()[level].states);
      forest.split(level, ids, 2);
      const std::size_t state = forest.levels()[level].state_of(job_.header.root);
      start = {ids[2 * state], ids[2 * state + 1]};
    }
    job_.header.start = forest.scoring().entry(start).outcome;
    Writing writing{0, {job_.budget, 1}, {1}};
    writing.nodes[0] = solution;
    return writing;
  }

  Writing resume_writing() {
    const Levels& levels = storage_.forest().levels();
    require(earlier_->level <= levels.size());
    std::size_t sites = 0;
    for (const Level& level : std::span(levels).first(earlier_->level)) sites += level.sites.size();
    require(earlier_->level_sizes.size() == sites + 1 &&
            std::ranges::all_of(earlier_->level_sizes,
                                [](std::uint64_t nodes) { return nodes - 1 < kMaxRecords; }));
    job_.header.start = decode_header(earlier_->header, kFormatVersion).start;
    journal_.restore_records(
        [&](std::size_t set) { return set >= earlier_->level && set < levels.size(); });
    Writing writing{
        earlier_->level, {job_.budget, earlier_->level_sizes.back()}, earlier_->level_sizes};
    journal_.restore_level(bytes_of(writing.nodes));
    for (const auto [first, second] : writing.nodes)
      require(storage_.forest().has(writing.level, first) &&
              storage_.forest().has(writing.level, second));
    return writing;
  }

  Job& job_;
  const std::optional<DiagramProgress>& earlier_;
  Storage storage_;
  Retrograde retrograde_;
  Journal journal_;
  Subgame whole_{};
};

/// From the chunks that are written.
void count(Job& job, const DiagramProgress& earlier) {
  Header& header = job.header;
  const DiagramShape shape = DiagramShape::decode(job.game, header.root, header.layout);
  require(shape.chunks() == job.table.written().index.size());
  const StoredDiagram diagram{
      shape, decode_leaves(shape, header.has_depth, job.table.read_back(shape.chunks() - 1)),
      [&](std::size_t chunk) { return decode_edges(shape, chunk, job.table.read_back(chunk)); }};
  header.census = take_census(diagram, job.game.rules(), header, job.workspace, earlier, &job.table,
                              job.budget, job.control);
}

void check_diagram_fits(const Job& job) {
  constexpr int kMostBytesPerArrangement = 4;  // In any job that is large enough to matter.
  const Room& room = job.room;
  const Count least_room(std::min({room.memory, room.for_table, room.for_work}));
  if (arrangements(job.game.rules(), job.header.root) * kMostBytesPerArrangement <= least_room)
    return;
  job.control.begin("estimating");
  Forecast needs = forecast_against(
      {job.game, job.header, thread_count(), job.options.work.interval.has_value()},
      job.budget.limit(), room.for_work, job.control);
  if (job.options.must_fit)
    needs.least_memory.low = std::max(needs.memory.low, needs.memory.expected / 2);
  check_fit(needs, room, job.options);
}

}  // namespace

std::optional<std::string> DiagramEngine::objection(const Game& game,
                                                    const JobOptions& /*options*/) const {
  if (game.structure().pieces_move)
    return "takes only games in which stones are placed on an empty board";
  return std::nullopt;
}

Bytes DiagramEngine::identity(const Game& game, const JobOptions& /*options*/) const {
  ByteWriter out;
  out.list(game.formulas().site_order());
  return out.take();
}

Forecast DiagramEngine::forecast(const Game& game, const Header& header, const JobOptions& options,
                                 const JobControl& control) const {
  return diagram::forecast(
      {game, header, filled_in(options.resources).threads, options.work.interval.has_value()},
      control);
}

void DiagramEngine::solve(Job& job) const {
  std::optional<DiagramProgress> earlier;
  if (const auto checkpoint = std::exchange(job.resume_from, std::nullopt)) {
    earlier = job.workspace.read_progress(*checkpoint, DiagramProgress::read);
  } else {
    check_diagram_fits(job);
  }
  if (earlier && earlier->phase == DiagramProgress::kCounting) {
    const Header saved = decode_header(earlier->header, kFormatVersion);
    job.header.start = saved.start;
    job.header.layout = saved.layout;
    return count(job, *earlier);
  }
  Solve(job, earlier).run();
  count(job, {});
}

void DiagramEngine::prove(const ProofJob& job) const {
  diagram::prove(job.table, job.workspace, job.resume_from, job.budget, job.control);
}

}  // namespace posdb::diagram
