#include "posdb/table.h"

#include <fmt/format.h>

#include "formats/notation/game_name.h"
#include "formats/picture/figure.h"
#include "formats/report/answer.h"
#include "formats/table/longest.h"
#include "generator/game/score.h"
#include "library/table_access.h"
#include "library/table_parts.h"
#include "solver/generate.h"
#include "solver/runtime/watch.h"
#include "tools/play/player.h"

namespace posdb {
namespace {

std::unique_ptr<const TableReader> open_file(const std::string& path, const TableOptions& options) {
  ReadOptions read;
  if (options.memory > 0) read.cache_bytes = std::min(read.cache_bytes, options.memory / 8);
  auto file = std::make_unique<const TableReader>(disk(), path, read);
  if (options.misere && !file->game().spec().misere)
    throw InputError(path + ": holds normal play; for `misere`, generate a table with it");
  return file;
}

}  // namespace

void run_within(const SearchLimits& limits, const Resources& given,
                const std::function<void(const Resources&)>& job) {
  if (limits.seconds && !(*limits.seconds > 0)) throw InputError("a time limit must be above 0");
  watch({given.threads, given.memory, limits.stop, limits.progress}, [&](Resources resources) {
    if (!limits.seconds) return job(resources);
    const JobControl& whole = *resources.control;
    JobControl timed(whole, *limits.seconds);
    resources.control = &timed;
    try {
      job(resources);
    } catch (const Stopped&) {
      whole.check();
      throw Stopped(fmt::format("stopped by the time limit of {} s", *limits.seconds));
    }
  });
}

suite::Source TableAccess::source(const Table& table) {
  const Table::Parts& parts = *table.parts_;
  return parts.file ? suite::Source(*parts.file) : suite::Source(*parts.game);
}

void TableAccess::run(const Table& table, const std::function<void(const Resources&)>& job) {
  run_within(table.limits_, table.parts_->resources, job);
}

const Notation& TableAccess::notation(const Table& table) { return table.parts_->notation; }

Table::Table(std::shared_ptr<const Parts> parts, SearchLimits limits)
    : parts_(std::move(parts)), limits_(std::move(limits)) {}

Table::Table(const std::filesystem::path& path, const TableOptions& options)
    : Table(std::make_shared<const Parts>(nullptr, open_file(path, options), options),
            options.limits) {}

Table Table::of_game(std::string_view game, const TableOptions& options) {
  GamePtr rules = parse_game(
      game, {.misere = options.misere, .graph_format = parse_graph_format(options.graph_format)});
  const Method method = parse_method(options.engine);
  if (method == Method::Values) throw InputError("`engine` must be auto, table or search");
  std::unique_ptr<const TableReader> stored;
  if (suite::takes_table(*rules, method)) {
    run_within(options.limits, {options.threads, options.memory}, [&](const Resources& resources) {
      stored = solve_in_memory(
          *rules, {.resources = resources, .depth = stores_depth(*rules, options.depth, false)});
    });
  }
  return {std::make_shared<const Parts>(std::move(rules), std::move(stored), options),
          options.limits};
}

Table Table::with(SearchLimits limits) const { return {parts_, std::move(limits)}; }

const TableInfo& Table::info() const { return parts_->info; }

std::optional<LongestWin> Table::longest() const {
  const std::optional<Longest> found = parts_->file ? longest_of(*parts_->file) : std::nullopt;
  if (!found) return std::nullopt;
  return LongestWin{found->depth, parts_->notation.spell(found->situation.position),
                    found->situation.mover};
}

Outcome Table::outcome(std::string_view position) const {
  const Position from = parts_->notation.parse(position);
  return parts_->ask(limits_, false, [&](const Oracle& oracle) { return oracle.outcome(from); });
}

Result Table::result(std::string_view position, Side mover) const {
  const Position from = parts_->legal_position(position, mover);
  return parts_->ask(limits_, false,
                     [&](const Oracle& oracle) { return oracle.result(from, mover); });
}

std::optional<int> Table::depth(std::string_view position, Side mover) const {
  const Position from = parts_->legal_position(position, mover);
  return parts_->ask(limits_, true,
                     [&](const Oracle& oracle) { return oracle.depth(from, mover); });
}

int Table::score(std::string_view position, Side mover) const {
  if (!has_scores(*parts_->game))
    throw InputError("only Connect Four in normal play has scores; ask for the depth instead");
  const Position from = parts_->legal_position(position, mover);
  return parts_->ask(limits_, true,
                     [&](const Oracle& oracle) { return score_of(oracle, from, mover).value(); });
}

Turn Table::turn(std::string_view position, Side mover) const {
  const Position from = parts_->legal_position(position, mover);
  return parts_->ask(limits_, parts_->turns_have_depth, [&](const Oracle& oracle) {
    Turn turn{
        oracle.result(from, mover), {}, oracle.depth(from, mover), score_of(oracle, from, mover)};
    // Every move of a lost position keeps the result, so none needs a search.
    const std::vector<Move> best = turn.result == Result::Loss
                                       ? oracle.game().rules().moves(from, mover)
                                       : best_moves(oracle, from, mover);
    for (const Move& move : best) turn.best.push_back(parts_->notation.spell(from, move));
    return turn;
  });
}

std::optional<std::string> Table::toughest_move(std::string_view position, Side mover) const {
  const Position from = parts_->legal_position(position, mover);
  const std::optional<Move> move =
      parts_->ask(limits_, parts_->turns_have_depth,
                  [&](const Oracle& oracle) { return play::choose_move(oracle, from, mover); });
  return move ? std::optional(parts_->notation.spell(from, *move)) : std::nullopt;
}

Side Table::side_to_move(std::string_view position) const {
  return mover(ToMove::Auto, *parts_->game, parts_->notation.read(position));
}

std::string Table::spell(std::string_view position) const {
  return parts_->notation.spell(parts_->notation.parse(position));
}

std::string Table::draw(std::string_view position) const {
  const Position from = parts_->notation.parse(position);
  return parts_->ask(limits_, parts_->info.depth,
                     [&](const Oracle& oracle) { return draw_in_svg(oracle, from); });
}

}  // namespace posdb
