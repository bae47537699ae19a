#include "solver/diagram/finish/proof.h"

#include <vector>

#include "solver/diagram/finish/path_counts.h"
#include "solver/diagram/finish/stored_level.h"
#include "solver/diagram/solve/endings.h"
#include "solver/diagram/solve/subgame_memo.h"
#include "solver/diagram/store/journal.h"
#include "solver/diagram/store/operations.h"
#include "solver/job/job.h"

namespace posdb::diagram {

namespace {

// The proof goes down a span at a time, with each subgame that occurs there and what the table
// claims for its solution. It takes the solver's Step on those claims; it has neither the solver's
// recursion nor any of its results. The rules have one solution, so a subgame may have only one
// claim, and where no site is left that must be what the subgame says.

/// Where play is over, the depths in a table depend on whether the engine played on. Before version
/// 3, it did so for a user's rules only in a game of lines in which being stuck loses.
Game as_solved(const TableReader& table) {
  const Game& game = table.game();
  Formulas formulas = game.formulas();
  const bool played_on = game.structure().lines && game.rules().stuck() == Result::Loss;
  if (table.container().version() < 3 && !game.spec().definition.empty() &&
      !formulas.stops_at_end && !played_on)
    formulas.stops_at_end = formulas.excludes_positions = true;
  return game.with(std::move(formulas));
}

/// Builds the file's diagram in the forest, from the leaves up.
Scores load(const StoredDiagram& diagram, Worker& leader) {
  MemoryBudget& budget = leader.storage().budget();
  const Levels& levels = leader.forest().levels();
  Buffer<Scores> below(budget, diagram.leaves.size());
  std::ranges::transform(diagram.leaves, below.begin(),
                         [&](const Entry& leaf) { return leader.forest().scoring().scores(leaf); });
  for (std::size_t stored = diagram.shape.levels(), level = levels.size(); level-- > 0;) {
    const Level& sites = levels[level];
    stored -= sites.sites.size();
    const Buffer<Edge> edges = read_level(diagram, stored, budget);
    const Buffer<Edge> of_twin =
        sites.is_twin() ? read_level(diagram, stored + 1, budget) : Buffer<Edge>(budget, 0);
    const auto edge_of = [&](std::size_t node, std::size_t state) {
      if (!sites.is_twin()) return edges[node * sites.states + state];
      const Edge first = edges[3 * node + kTwinStates[state][0]];
      require(!is_mirrored(first));
      return of_twin[3 * target(first) + kTwinStates[state][1]];
    };
    const Span span(levels, level, level + 1);
    const std::size_t most = 4096 / sites.states + 1;
    Buffer<Scores> here(budget, diagram.shape.nodes(stored));
    leader.share(here.size(), most, most, [&](Worker& worker, std::size_t begin, std::size_t end) {
      Scratch::Frame frame(worker.scratch());
      ByFilling parts(frame, span, end - begin);
      for (std::size_t node = begin; node < end; ++node) {
        for (std::size_t state = 0; state < sites.states; ++state) {
          const Edge edge = edge_of(node, state);
          parts.set(state, node - begin, mirror_if(is_mirrored(edge), below[target(edge)]));
        }
      }
      parts.join(worker, here.span().subspan(begin, end - begin));
    });
    below = std::move(here);
  }
  return below[0];
}

/// Notes claims in `next`; or with none, since no site is left, checks them.
void claim(Worker& worker, SubgameMemo* next, std::span<Subgame> subgames,
           std::span<Scores> claims) {
  for (std::size_t i = 0; i < subgames.size(); ++i) {
    require(next != nullptr || settle(worker.forest().scoring(), subgames[i]) == claims[i]);
    const bool turned = worker.forest().turns(subgames[i]);
    claims[i] = mirror_if(turned, claims[i]);
    subgames[i] = mirror_if(turned, subgames[i]);
  }
  require(next == nullptr || next->remember(worker, subgames, claims));
}

void pass_on(Worker& worker, const Span& span, const SubgameMemo& here, std::size_t begin,
             std::size_t end, SubgameMemo* next) {
  Scratch::Frame frame(worker.scratch());
  const auto subgames = frame.take<Subgame>(end - begin);
  const auto claims = frame.take<Scores>(end - begin);
  std::size_t count = 0;
  for (std::size_t row = begin; row < end; ++row) {
    subgames[count] = here.subgame(row);
    claims[count] = here.solution(row);
    count += static_cast<std::size_t>(here.set().used(row));
  }
  Step step(worker, frame, span, subgames.first(count));
  ByFilling claimed(frame, span, count);
  claimed.split(worker.forest(), claims);
  for (const Span::Tier& tier : span.tiers()) {
    Scratch::Frame inner(worker.scratch());
    const std::span<Subgame> parts = step.parts(inner, tier);
    const auto of_parts = inner.take<Scores>(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i)
      of_parts[i] = claimed.get(tier.fillings[i / count], i % count);
    step.accept(tier, of_parts);
    claim(worker, next, parts, of_parts);
  }
}

/// The claims that are still to be checked, span by span. Its calls throw Malformed for a false
/// one.
class Claims {
 public:
  Claims(Worker& leader, Workspace& workspace, const DiagramProgress& earlier)
      : leader_(leader),
        storage_(leader.storage()),
        workspace_(workspace),
        spans_(narrow_spans(storage_.forest().levels())),
        memos_(memos_for(spans_, storage_)),
        journal_(workspace, &storage_, nullptr, earlier) {}

  void begin(Subgame whole, Scores claimed) { claim(leader_, memo(0), {&whole, 1}, {&claimed, 1}); }

  void resume(const DiagramProgress& earlier) {
    span_ = std::ranges::find(spans_, earlier.level, &Span::first) - spans_.begin();
    if (earlier.phase != DiagramProgress::kProving || span_ == spans_.size())
      Workspace::reject(workspace_.checkpoint_path(), "is damaged");
    rows_done_ = earlier.subgames_proved;
    const auto is_ahead = [&](std::size_t set) {
      return set >= (set < memos_[0].number() ? earlier.level : memos_[span_].number());
    };
    journal_.restore_records(is_ahead);
    for (std::size_t set = 0; set < storage_.sets().size(); ++set) {
      if (is_ahead(set)) storage_.reopen(set, parallel_each);
    }
  }

  void check() {
    save_on_interruption(
        workspace_, [&] { save(); },
        [&] {
          while (span_ < spans_.size()) {
            storage_.control().report(static_cast<double>(span_) /
                                      static_cast<double>(spans_.size()));
            if (workspace_.due()) save();
            rows_done_ < memos_[span_].set().size() ? check_round() : leave_span();
          }
        });
  }

 private:
  static std::vector<SubgameMemo> memos_for(const std::vector<Span>& spans, Storage& storage) {
    std::vector<SubgameMemo> memos;
    while (memos.size() < spans.size()) memos.emplace_back(storage);
    return memos;
  }

  SubgameMemo* memo(std::size_t span) { return span < memos_.size() ? &memos_[span] : nullptr; }

  void check_round() {
    const std::size_t rows = memos_[span_].set().size();
    const std::size_t most = 8192 / spans_[span_].fillings() + 1;
    const std::size_t count = std::min(64 * most * thread_count(), rows - rows_done_);
    const auto work = [&](Worker& worker, std::size_t begin, std::size_t end) {
      pass_on(worker, spans_[span_], memos_[span_], rows_done_ + begin, rows_done_ + end,
              memo(span_ + 1));
    };
    // Few subgames are large ones, whose maxima the leader can share out.
    rows <= most ? work(leader_, 0, count) : leader_.share(count, 1, most, work);
    rows_done_ += count;
  }

  void leave_span() {
    workspace_.wait();  // A checkpoint that is on its way needs these records.
    memos_[span_].set().clear();
    for (std::size_t level = spans_[span_].first(); level < spans_[span_].end(); ++level)
      storage_.retire(level);
    ++span_;
    rows_done_ = 0;
  }

  void save() {
    journal_.save({.phase = DiagramProgress::kProving,
                   .subgames_proved = rows_done_,
                   .level = spans_[span_].first()});
  }

  Worker& leader_;
  Storage& storage_;
  Workspace& workspace_;
  std::vector<Span> spans_;
  std::vector<SubgameMemo> memos_;
  Journal journal_;
  std::size_t span_ = 0;
  std::size_t rows_done_ = 0;
};

}  // namespace

void prove(const TableReader& table, Workspace& workspace, const std::optional<Checkpoint>& earlier,
           MemoryBudget& budget, JobControl& control) {
  const Game game = as_solved(table);
  const Header& header = table.header();
  const StoredDiagram diagram = dynamic_cast<const DiagramLayout&>(table.layout()).stored();
  const DiagramProgress progress =
      earlier ? workspace.read_progress(*earlier, DiagramProgress::read) : DiagramProgress{};
  const bool is_under_way = earlier && progress.phase != DiagramProgress::kCounting;
  if (!is_under_way && take_census(diagram, game.rules(), header, workspace, progress, nullptr,
                                   budget, control) != header.census) {
    workspace.discard();
    table.container().damaged("its class counts are wrong");
  }

  control.begin("proving");
  Storage storage(game, diagram.shape.order(), header.has_depth, budget, control);
  WorkerPool pool(storage);
  Claims claims(pool.leader(), workspace, is_under_way ? progress : DiagramProgress{});
  if (is_under_way) claims.resume(progress);
  try {
    if (!is_under_way) {
      const Subgame whole = options_from_endings(game, header.root, pool.leader());
      const Scores stored = load(diagram, pool.leader());
      const Scores claimed = hide_endings(game, header.root, pool.leader(), stored);
      require(restore_endings(game, header.root, pool.leader(), claimed) == stored);
      claims.begin(whole, claimed);
    }
    claims.check();
  } catch (const Malformed&) {
    workspace.discard();
    table.container().damaged("some result does not follow from its options");
  }
}

}  // namespace posdb::diagram
