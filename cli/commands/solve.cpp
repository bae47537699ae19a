#include "cli/answers.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/supervisor.h"

namespace posdb::cli {
namespace {

int run(const Arguments& arguments) {
  const AnswerStyle style = read_style(arguments);
  const GamePtr game = read_game(arguments);
  const auto [oracle, position] = solve_subject(arguments, *game, read_position(arguments, *game));
  print_line(answer(*oracle, Notation(oracle->game()), position, oracle->outcome(position), style));
  return kDone;
}

}  // namespace

Command solve_command() {
  return {"solve",
          "Print the class of one position, with no file",
          "posdb solve tictactoe 'X../.O./...' --moves",
          {kGame, kPosition, kMisere, kGraphFormat, kMoves, kToMove, kThreads, kMemory, kTimeLimit,
           kQuiet, kJson},
          run};
}

}  // namespace posdb::cli
