#include "solver/solve.h"

#include "tools/cli/commands/answers.h"
#include "tools/cli/commands/calculation.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/console/console.h"

namespace posdb::cli::solve_command {
namespace {

std::string solve_position(const Arguments& arguments, const GamePtr& game,
                           const std::optional<GameRecord>& record) {
  const Position position = position_of(arguments, record, *game).value_or(game->start());
  const AnswerStyle style = read_style(arguments, record);
  std::unique_ptr<const Oracle> oracle;
  supervise(arguments, [&](const Resources& resources) {
    oracle = arguments.has(kDepth) ? solve_from(game, position, resources, true)
                                   : solve(game, position, resources);
  });
  return answer(*oracle, Notation(*game), position, oracle->outcome(position), style);
}

std::string solve_sum(const Arguments& arguments, const AnswerStyle& style) {
  if (arguments.has(kDepth)) throw UsageError("--depth is for a game, not a sum");
  Answer found{.position = arguments[kGameOrExpression],
               .mover = style.to_move == ToMove::Right ? Side::Right : Side::Left};
  calculate(arguments, [&](value::Calculator& calculator) {
    const Expression sum = calculator.evaluate(found.position, read_game_options(arguments));
    found.outcome = calculator.values().outcome(sum.value);
    if (style.moves)
      found.turns = {
          {{calculator.best_moves(sum, Side::Left)}, {calculator.best_moves(sum, Side::Right)}}};
  });
  return spell(found, style);
}

int run(const Arguments& arguments) {
  const std::optional<GameRecord> record = read_record(arguments);
  const GamePtr game = arguments.has(kGameOrExpression) ? read_game_unless_expression(arguments)
                                                        : game_of(arguments, record);
  if (!game) arguments.exclude(kGameOrExpression, kSgf);
  print_line(game ? solve_position(arguments, game, record)
                  : solve_sum(arguments, read_style(arguments)));
  return kDone;
}

}  // namespace

Command describe() {
  return {"solve",
          "Print the class of one position, or of a sum, with no file",
          "posdb solve '[nim:3,4] + [col:path:3 X..] - 1/2' --moves",
          {unless_sgf(kGameOrExpression), kPosition, kSgf, kMisere, kGraphFormat, kMoves, kDepth,
           kToMove, kThreads, kMemory, kTimeLimit, kQuiet, kJson},
          run};
}

}  // namespace posdb::cli::solve_command
