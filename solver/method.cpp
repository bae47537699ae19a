#include "solver/method.h"

#include "formats/text/strings.h"
#include "generator/game/measures.h"
#include "solver/exhaustive.h"
#include "solver/job/forecast.h"
#include "solver/search/searcher.h"
#include "solver/search/sums/sums_prover.h"
#include "solver/value/evaluator.h"

namespace posdb {
namespace {

constexpr Attempt kSearch{Attempt::Kind::Search};
constexpr Attempt kTable{Attempt::Kind::Table};
/// A table of so many cells takes no time to speak of.
constexpr unsigned kInstantCells = 14;

/// For a game with a search of its own: whether to make a table all the same, since play goes on.
bool is_table_worth_a_wait(const Game& game, bool whole_game) {
  return whole_game && is_within(game.rules(), game.start(), game.structure().crossing ? 36 : 25);
}

std::vector<Attempt> attempts_for_depths(const Game& game, const Position& root) {
  constexpr std::uint64_t kForShortWins = 20'000;
  if (!search::Searcher::can_search(game)) return {kTable};
  if (!has_engine(game, {.from = root})) return {kSearch};
  if (is_within(game.rules(), root, kInstantCells)) return {kTable, kSearch};
  return {{Attempt::Kind::Search, kForShortWins}, kTable, kSearch};
}

/// Values are the quicker where moves conflict along a graph, or the sides have the same moves.
bool gains_by_sums(const Game& game, const Position& root) {
  constexpr unsigned kQuickCells = 18;
  return search::has_local_rules(game) && !game.structure().conflicts &&
         !game.structure().impartial && !is_within(game.rules(), root, kQuickCells);
}

/// The dense engine knows beforehand how long it takes, and whether it can take the game at all.
std::vector<Attempt> attempts_where_pieces_move(const Game& game, const Position& root,
                                                bool whole_game) {
  constexpr double kInstantSeconds = 0.2;
  constexpr double kWorthAWait = 20;
  constexpr double kNodesInASecond = 5e5;
  const double seconds = seconds_by_table(game, {.resources = {.threads = 1}, .from = root});
  if (seconds < (whole_game ? kWorthAWait : kInstantSeconds)) return {kTable, kSearch};
  if (whole_game || seconds > 1e6) return {kSearch};
  // The search gets a tenth of the table's time, since it may never end.
  return {{Attempt::Kind::Search,
           static_cast<std::uint64_t>(std::min(seconds / 10, kWorthAWait) * kNodesInASecond)},
          kTable,
          kSearch};
}

}  // namespace

Method parse_method(std::string_view text) {
  constexpr std::array<std::string_view, 4> kNames = {"auto", "table", "values", "search"};
  const auto* const found = std::ranges::find(kNames, text);
  if (found == kNames.end())
    throw InputError(quote(text) + " is not auto, table, values or search");
  return static_cast<Method>(found - kNames.begin());
}

bool is_within(const Rules& rules, const Position& root, unsigned cells) {
  return arrangements(rules, root) <= pow(Count(3), cells);
}

std::vector<Attempt> choose_attempts(const Game& game, const Position& root, Method method,
                                     bool with_depth, bool whole_game) {
  if (method == Method::Search) return {kSearch};
  if (method == Method::Values) return {{Attempt::Kind::Values}};
  if (method == Method::Table) return {kTable};
  if (search::Searcher::always_excels_at(game) && !is_table_worth_a_wait(game, whole_game))
    return {kSearch};
  if (with_depth) return attempts_for_depths(game, root);
  if (game.structure().pieces_move) return attempts_where_pieces_move(game, root, whole_game);
  const bool has_values = value::has_values(game);
  const Attempt exhaustive =
      has_values && !whole_game ? Attempt{Attempt::Kind::ValuesOrTable} : kTable;
  if (!search::Searcher::can_search(game)) return {exhaustive};
  const bool has_own_search = search::Searcher::excels_at(game);
  constexpr std::uint64_t kSomeSeconds = 1'000'000;
  if (!has_own_search && !whole_game && gains_by_sums(game, root))
    return {{Attempt::Kind::Search, kSomeSeconds}, exhaustive, kSearch};
  if ((has_values && !has_own_search) || !only_places(game.rules()) ||
      is_within(game.rules(), root, kInstantCells))
    return {exhaustive, kSearch};
  if (has_own_search) {
    if (is_table_worth_a_wait(game, whole_game)) return {kTable, kSearch};
    return {kSearch};
  }
  if (whole_game) return {kTable, kSearch};
  constexpr std::uint64_t kAboutASecond = 20'000'000;
  const std::uint64_t cost_of_node =
      (game.sites() + game.spec().groups.size()) * (game.formulas().stops_at_end ? 20 : 1);
  return {{Attempt::Kind::Search, kAboutASecond / cost_of_node}, kTable, kSearch};
}

}  // namespace posdb
