#include "cli/answers.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/supervisor.h"

namespace posdb::cli {
namespace {

int run(const Arguments& arguments) {
  const AnswerStyle style = read_style(arguments);
  const auto [oracle, position] = solve_subject(arguments, *read_game(arguments));
  print_line(answer(*oracle, Notation(oracle->game()), position, oracle->outcome(position), style));
  return kDone;
}

}  // namespace

Command solve_command() {
  return {
      "solve",
      "Print the class of one position, with no file",
      "posdb solve tictactoe 'X../.O./...' --moves",
      {kGame, kPosition, kMisere, kMoves, kToMove, kThreads, kMemory, kTimeLimit, kQuiet, kJson},
      run};
}

}  // namespace posdb::cli
