#include <fmt/format.h>

#include <cstdlib>

#include "formats/notation/claim.h"
#include "formats/report/answer.h"
#include "formats/text/fields.h"
#include "formats/text/units.h"
#include "generator/game/score.h"
#include "solver/runtime/parallel.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/console.h"
#include "tools/cli/console/supervisor.h"
#include "tools/play/progress_search.h"

namespace posdb::cli::baseline_command {
namespace {

constexpr Parameter kRules =
    operand("GAME_OR_TABLE",
            "A game, or a table for its rules alone; by default, the game that judge names",
            Parameter::Kind::Optional);
constexpr Parameter kSearchers = option("--threads", "N", "Threads to use; by default, one");
constexpr Parameter kThinkingTime =
    option("--time-limit", "TIME", "Answer 'unknown' after this long");
constexpr Parameter kWithDepth =
    flag("--depth", "Also answer with the depth, and in Connect Four with the score");

bool is_set(const char* variable, std::string_view value) {
  const char* const setting = std::getenv(variable);
  return setting != nullptr && setting == value;
}

GamePtr read_rules(const Arguments& arguments) {
  if (arguments.has(kRules)) {
    return names_game(arguments, arguments[kRules])
               ? read_game(arguments, kRules)
               : open_table_as_asked(arguments, arguments[kRules])->game().shared_from_this();
  }
  const char* const game = std::getenv("POSDB_GAME");
  if (game == nullptr) throw UsageError("name a game, or run this as a --solver of posdb judge");
  GameOptions options = read_game_options(arguments);
  options.misere |= is_set("POSDB_MISERE", "1");
  return parse_game(game, options);
}

/// Each search starts afresh, so that its cost does not depend on the questions before.
std::string answer(const Notation& notation, const Position& position, Side mover, bool with_depth,
                   MemoryBudget& budget, const JobControl& control) {
  const Game& game = notation.game();
  if (!game.rules().legal(position)) return "illegal";
  search::Searcher searcher(game, budget);
  const search::Effort effort{.control = control, .threads = thread_count()};
  try {
    const auto [result, depth] =
        with_depth ? searcher.solution(position, mover, effort).value()
                   : search::Solution{searcher.result(position, mover, effort).value()};
    std::string figures;
    if (depth) figures += fmt::format(" depth={}", *depth);
    if (with_depth && has_scores(game))
      figures += fmt::format(" score={}", score_of(position, result, depth.value_or(0)));
    if (game.rules().final_result(position, mover))
      return fmt::format("{}{} nodes={}", name(result), figures, searcher.nodes());
    // The proofs of searches that start afresh could lead round in a circle.
    std::optional<Move> move;
    if (result == Result::Win && game.structure().can_repeat)
      move = play::shortest_win(game.rules(), position, mover);
    if (!move) move = searcher.best_move(position, mover, result, effort);
    return fmt::format("{} {}{} nodes={}", name(result), as_word(notation.spell(position, *move)),
                       figures, searcher.nodes());
  } catch (const Stopped&) {
    return fmt::format("unknown nodes={}", searcher.nodes());
  }
}

int run(const Arguments& arguments) {
  const GamePtr game = read_rules(arguments);
  const Notation notation(*game);
  const double seconds = arguments.parsed(kThinkingTime, parse_seconds).value_or(1e9);
  Resources resources = read_resources(arguments);
  resources.threads = std::max(resources.threads, 1);
  LineReader in = LineReader::from_standard_input();
  ClaimList list(notation, in, ClaimList::Kind::Suite);
  run_job(resources, [&](MemoryBudget& budget, JobControl& control) {
    for (std::optional<std::string_view> line; (line = list.next()); flush()) {
      try {
        std::optional<ClaimList::Row> row = list.read();
        if (line->empty() && is_set("POSDB_SEND", "moves"))
          row = {{game->start(), Side::Left}, {"position"}};
        if (!row) continue;
        const Side side = mover(list.claim(*row), ToMove::Auto, *game, *row);
        print_line(answer(notation, row->position, side, arguments.has(kWithDepth), budget,
                          JobControl(control, seconds)));
      } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", list.where(), error.what()));
      }
    }
  });
  return kDone;
}

}  // namespace

Command describe() {
  return {"baseline",
          "Be a solver for judge, by posdb's own search",
          "echo 'b2 right' | posdb baseline 'hex:5'",
          {kRules, kWithDepth, kMisere, kGraphFormat, kSearchers, kMemory, kThinkingTime, kQuiet},
          run};
}

}  // namespace posdb::cli::baseline_command
