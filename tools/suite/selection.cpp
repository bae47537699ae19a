// Chooses positions for a test suite or a training set. A PositionSpace counts those of a table
// that might do, or a Sequence gives those of playouts or of a list, and Candidates goes through
// them. An ExampleFilter keeps those that match, with results from a Labeller or a SearchLabeller.
// A Picker runs it on all threads, a round of candidates at a time, until there are enough.

#include "tools/suite/selection.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/text/strings.h"
#include "formats/text/units.h"
#include "generator/game/score.h"
#include "solver/diagram/store/node_id.h"
#include "solver/job/job.h"
#include "solver/runtime/parallel.h"
#include "solver/runtime/resources.h"
#include "tools/suite/playouts.h"
#include "tools/suite/quotas.h"
#include "tools/suite/selector.h"
#include "tools/suite/valuer.h"

namespace posdb::suite {
namespace {

void check_rows(const Count& rows, const Selection& selection) {
  if (rows <= selection.most_rows) return;
  const bool filtered = selection.reachable || selection.critical || selection.playable ||
                        selection.balanced || selection.difficulty || !selection.results.all() ||
                        selection.depth || selection.only_move || selection.distinct;
  throw InputError(fmt::format(
      "that would be {}{} rows, past the limit of {}; ask for a small `sample`, or "
      "raise `max_rows`",
      filtered ? "up to " : "", grouped(rows.str()), format_count(selection.most_rows)));
}

std::uint64_t tries_for(const Source& source, const Selection& selection) {
  return selection.tries.value_or(source.table() == nullptr ? 10'000 : 1'000'000);
}

void check_suits(const Source& source, const Selection& selection) {
  const Game& game = source.game();
  if (selection.stage && game.has_hands())
    throw InputError("with hands, the stones on the board do not tell the `stage`; use `stones`");
  if (selection.stage && !stage_of(game, 0))
    throw InputError(fmt::format("no move of {} changes the number of stones, so it has no `stage`",
                                 game.spec().name));
  if (source.table() == nullptr && !selection.is_sequence())
    throw InputError(fmt::format(
        "without a whole table, the positions of {} cannot be listed or drawn evenly; draw a "
        "`sample` from `playouts`, give your own `positions`, or generate the table",
        game.spec().name));
  if (selection.playouts && !selection.sample)
    throw InputError("`playouts` never end; say how many positions to take, with `sample`");
  if (selection.positions && selection.reachable && game.structure().pieces_move)
    throw InputError("where pieces move, a list cannot be filtered by `reachable`");
  if (selection.with_depth && source.table() != nullptr && !source.table()->has_depths())
    throw InputError("the table holds no depths; for `with_depth`, generate one that does");
  if (selection.depth && source.table() != nullptr && !source.table()->has_depths())
    throw InputError("the table holds no depths; for `depth`, generate one that does");
  if (selection.with_value && !value::has_values(game))
    throw InputError(fmt::format("`value`: {}", value::why_no_values(game)));
  if (selection.possible_results().none())
    throw InputError("no `result` is left: a draw has no `depth`, and a loss is never `critical`");
}

/// The stone counts that a selection allows.
std::vector<int> allowed_tiers(const Game& game, const Selection& selection) {
  std::vector<int> tiers;
  const int last = std::min(selection.stones.second, game.encoder().max_stones());
  for (int stones = selection.stones.first; stones <= last; ++stones) {
    if (!selection.stage || stage_of(game, stones) == selection.stage) tiers.push_back(stones);
  }
  return tiers;
}

/// The listed positions that are in some tiers: in their order, or shuffled for a sample.
Sequence listed_in(const Game& game, const Selection& selection, const std::vector<int>& tiers,
                   std::uint64_t seed) {
  std::vector<const Candidate*> listed;
  for (const Candidate& candidate : selection.positions.value()) {
    if (std::ranges::binary_search(tiers, game.encoder().stones(candidate.position)))
      listed.push_back(&candidate);
  }
  Random random(seed);
  for (std::size_t i = listed.size(); i > 1 && (selection.sample || selection.balanced); --i)
    std::swap(listed[i - 1], listed[random() % i]);
  return {listed.size(), [listed](std::uint64_t i) { return *listed[i]; }};
}

/// A list that lacks a row has failed, but a sample takes another position.
Shortfall with_unproved(Shortfall shortfall, std::uint64_t unproved, const Game& game,
                        const Selection& selection) {
  if (unproved == 0) return shortfall;
  const std::string note = fmt::format(
      "left out {} that a search could not prove within the limit on nodes, {}; raise `max_nodes` "
      "for more",
      counted(unproved, "position"),
      format_count(selection.most_nodes.value_or(usual_most_nodes(game))));
  return {shortfall.reason.empty() ? note : note + "; " + shortfall.reason,
          shortfall.gave_up || (selection.positions && !selection.sample)};
}

Shortfall select_from_sequence(const Source& source, const Selection& selection,
                               MemoryBudget& budget, JobControl& control, const Picker::Emit& emit,
                               ResultLog* log) {
  const Game& game = source.game();
  const Playouts playouts(source, selection.to_move, control);
  std::vector<int> all = allowed_tiers(game, selection);
  if (selection.playouts && selection.per_tier && !all.empty()) all = playouts.reached(all);
  if (all.empty()) return {"play reaches no position of those stone counts"};
  check_rows(selection.positions
                 ? Count(std::min(selection.positions->size(), selection.sample.value_or(SIZE_MAX)))
                 : Count(*selection.sample) * (selection.per_tier ? all.size() : 1),
             selection);
  const ExampleFilter filter(source, selection, 0, budget, control);
  const Picker picker(filter, budget.room() / 8, /*scattered=*/false, log);
  Results possible = selection.possible_results();
  if (!game.structure().can_be_drawn) possible.reset(bit_of(Result::Draw));

  std::uint64_t unproved = 0;
  const auto pick = [&](const std::vector<int>& tiers, std::uint64_t salt, std::uint64_t patience) {
    const std::uint64_t seed = diagram::scramble(selection.seed ^ salt << 40);
    const auto draw = [&](std::uint64_t i) { return playouts.draw(tiers, seed + i); };
    const Candidates candidates(selection.playouts ? Sequence(draw, game, budget)
                                                   : listed_in(game, selection, tiers, seed));
    const Picker::Quota quota{
        .total = selection.sample.value_or(UINT64_MAX),
        .patience = selection.playouts ? std::optional(patience) : std::nullopt};
    Picked picked = selection.balanced ? pick_balanced(picker, candidates, possible, quota,
                                                       selection.per_tier, emit)
                                       : Picked{picker.pick(candidates, quota, emit)};
    unproved += picked.tally.unproved;
    return picked;
  };
  Shortfall shortfall = pick_from_tiers(all, selection, tries_for(source, selection), pick);
  return with_unproved(std::move(shortfall), unproved, game, selection);
}

/// A whole listing goes to `prepare` if there is one and no log, and all else to `emit`.
Shortfall select_without_values(const Source& source, const Selection& selection,
                                MemoryBudget& budget, JobControl& control, const Picker::Emit& emit,
                                const Prepare& prepare, ResultLog* log) {
  if (selection.is_sequence())
    return select_from_sequence(source, selection, budget, control, emit, log);
  const TableReader& table = *source.table();
  Selector selector(table, selection);
  if (selector.tiers().empty())
    return {"the table has no position of those classes and stone counts"};
  if (!selector.walks()) check_rows(selector.most_rows(), selection);
  const std::unique_ptr<PositionSpace> space = selector.space(budget, control, log);
  const Count rows = selector.most_rows();
  check_rows(rows, selection);
  // The first of each result in a listing would all be openings.
  const bool shuffled = selection.sample || selection.balanced;
  const bool meets_again = selection.needs_options();
  const ExampleFilter filter(source, selection, meets_again ? rows.convert_to<double>() : 0, budget,
                             control);
  constexpr std::size_t kDecodedPerStored = 32;
  const bool stays_decoded =
      kDecodedPerStored * table.container().bytes() < cache_for(budget.limit());
  const Picker picker(filter, budget.room() / 3, shuffled && !stays_decoded, log);

  const auto pick = [&](const std::vector<int>& tiers, std::uint64_t salt, std::uint64_t patience) {
    const Candidates candidates(
        *space, tiers, shuffled ? std::optional(selection.seed ^ salt << 40) : std::nullopt);
    const bool must_end =
        !selection.sample && candidates.size() <= static_cast<double>(selection.most_rows);
    const Picker::Quota quota{.total = selection.sample.value_or(UINT64_MAX),
                              .patience = must_end ? std::nullopt : std::optional(patience)};
    if (selection.balanced)
      return pick_balanced(picker, candidates, selector.possible_results(tiers), quota,
                           selection.per_tier, emit);
    if (must_end && prepare && log == nullptr && candidates.is_numbered() && !filter.searches() &&
        !selection.distinct)
      return Picked{picker.list(candidates, prepare)};
    return Picked{picker.pick(candidates, quota, emit)};
  };
  return pick_from_tiers(selector.tiers(), selection, tries_for(source, selection), pick);
}

/// Values are found last, and so only for the rows that are picked.
Shortfall select_for(const Source& source, const Selection& selection, MemoryBudget& budget,
                     JobControl& control, const Picker::Emit& emit, const Prepare& prepare,
                     ResultLog* log) {
  check_suits(source, selection);
  if (!selection.with_value)
    return select_without_values(source, selection, budget, control, emit, prepare, log);
  Valuer valuer(source.game(), budget.room() / 4, control);
  const auto add_values = [&](std::span<const Example> examples) {
    emit(valuer.with_values(examples));
  };
  return select_without_values(source, selection, budget, control, add_values, nullptr, log);
}

}  // namespace

std::size_t cache_for(std::size_t memory) {
  return std::min(ReadOptions().cache_bytes, (memory - std::min(memory, overhead(1))) / 3);
}

Columns columns_of(const Source& source, const Selection& selection) {
  const bool is_searched = source.table() == nullptr;
  const bool has_movers = selection.with_options || is_searched;
  const TableReader* const file = source.file();
  const bool has_depths =
      file == nullptr ? search::Searcher::always_excels_at(source.game()) : file->has_depths();
  const bool depth = has_movers && (has_depths || selection.with_depth || selection.depth);
  return {.result = has_movers,
          .best = selection.with_options,
          .depth = depth,
          .score = depth && has_scores(source.game()) &&
                   (selection.is_sequence() || selection.with_depth),
          .difficulty = selection.with_difficulty || selection.difficulty,
          .nodes = selection.with_nodes || is_searched,
          .moves = selection.is_sequence(),
          .value = selection.with_value};
}

Shortfall select(const Source& source, const Selection& selection, MemoryBudget& budget,
                 JobControl& control, const std::function<void(const Example&)>& take) {
  const auto emit = [&](std::span<const Example> examples) {
    for (const Example& example : examples) take(example);
  };
  return select_for(source, selection, budget, control, emit, nullptr, nullptr);
}

Shortfall select_in_runs(const Source& source, const Selection& selection, MemoryBudget& budget,
                         JobControl& control, const Prepare& prepare, ResultLog* log) {
  const auto emit = [&](std::span<const Example> examples) {
    constexpr std::size_t kRun = 1024;
    parallel_in_order((examples.size() + kRun - 1) / kRun, [&](std::size_t i) {
      return prepare(examples.subspan(i * kRun, std::min(kRun, examples.size() - i * kRun)));
    });
  };
  if (log == nullptr) return select_for(source, selection, budget, control, emit, prepare, nullptr);
  Shortfall shortfall;
  try {
    save_on_interruption(
        log->workspace(), [&] { log->save(); },
        [&] { shortfall = select_for(source, selection, budget, control, emit, prepare, log); });
  } catch (const Malformed&) {
    log->reject();
  }
  log->save();  // The caller may yet fail to finish its file.
  log->workspace().wait();
  return shortfall;
}

Count most_rows(const TableReader& table, const Selection& selection) {
  check_suits(table, selection);
  return Selector(table, selection).most_rows();
}

Preview preview(const TableReader& table, const Selection& selection, MemoryBudget& budget,
                JobControl& control) {
  Selector selector(table, selection);
  const std::unique_ptr<PositionSpace> space = selector.space(budget, control, nullptr);
  const ExampleFilter filter(table, selection, 0, budget, control);
  Candidates candidates(*space, selector.tiers(), selection.seed);
  if (candidates.size() == 0) return {};
  const std::uint64_t affordable = budget.room() / 3 / filter.bytes_for_each() + 1;
  const double tries = std::min({candidates.size(), 4096.0, static_cast<double>(affordable)});
  candidates.advance(std::llround(tries));
  Preview seen{
      .examples =
          filter.find_matches(candidates, 0, std::llround(tries), Results().set(), parallel_each)
              .examples};
  // The root of a count has a standard deviation of a half.
  const auto most = selector.most_rows().convert_to<double>();
  const auto rows = [&](double deviations) {
    const double root = std::max(0.0, std::sqrt(seen.examples.size()) + deviations / 2);
    return std::min(most, candidates.size() * root * root / tries);
  };
  // These take rows by quotas or by what came before, which a uniform sample says little of.
  const bool has_quotas = selection.balanced || selection.per_tier || selection.distinct;
  seen.rows = {has_quotas ? 0 : rows(-4), rows(0), has_quotas ? most : rows(4)};
  return seen;
}

Bytes identity(const Source& source, const Selection& selection) {
  // This stops compiling when a selection gains a member.
  const auto& [sample, seed, per_tier, classes, stones, reachable, playable, critical, with_options,
               to_move, tries, most_rows, balanced, stage, difficulty, with_difficulty, playouts,
               positions, with_depth, with_nodes, most_nodes, results, depth, only_move, distinct,
               with_value] = selection;
  ByteWriter out;
  out.sized(source.identity());
  const auto put = [&](auto... values) { (out.varint(static_cast<std::uint64_t>(values)), ...); };
  const auto put_if_given = [&](const auto& value) { value ? put(1, *value) : put(0); };
  put(seed, per_tier, classes.to_ulong(), stones.first, stones.second, reachable, playable,
      critical, with_options, to_move, most_rows, balanced, with_difficulty, playouts, with_depth,
      with_nodes, results.to_ulong(), only_move, distinct, with_value);
  depth ? put(1, depth->first, depth->second) : put(0);
  put_if_given(tries);
  put_if_given(most_nodes);
  put_if_given(sample);
  put_if_given(stage);
  put_if_given(difficulty);
  if (!positions) return out.take();
  std::uint64_t hash = 0;
  for (const Candidate& candidate : *positions) {
    const ByteView moves(reinterpret_cast<const std::uint8_t*>(candidate.moves.data()),
                         candidate.moves.size());
    hash = checksum(moves, hash + hash_of(candidate.position, candidate.mover.value()));
  }
  put(hash);
  return out.take();
}

}  // namespace posdb::suite
