#include "solver/solve.h"

#include <fmt/format.h>

#include "solver/job/job.h"
#include "tools/cli/commands/answerer.h"
#include "tools/cli/commands/calculation.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/console/console.h"
#include "tools/cli/console/supervisor.h"

namespace posdb::cli::solve_command {
namespace {

constexpr Parameter kMethod =
    option("--engine", "auto|table|values|search", "By default, the one that suits the position");
constexpr Parameter kPositions = operand("POSITION",
                                         "Such as 'X.O/.X./...' or 'b2 a1'; - reads one on each "
                                         "line of standard input; by default, the start",
                                         Parameter::Kind::Optional);

int answer_positions(const Arguments& arguments, Answerer& answerer, const Game& game,
                     const std::optional<GameRecord>& record) {
  if (arguments.has(kPositions) && arguments[kPositions] == "-")
    return answerer.answer_each(LineReader::from_standard_input());
  const std::optional<ParsedPosition> position = position_of(arguments, record, game);
  if (!position && input_is_waiting())
    tell(
        "this answers for the start; to read positions from standard input, give - as the "
        "position");
  answerer.answer(position.value_or(ParsedPosition{game.start()}));
  return kDone;
}

/// What a checkpoint must match. What a search has learnt holds for every position of its game.
Bytes search_identity(const Game& game) {
  Header header{.game = game.spec(), .engine = "search"};
  header.game.name.clear();
  return encode(header);
}

/// Each game and position has its own checkpoint, so that many searches can share a folder.
int answer_with_checkpoints(const Arguments& arguments, Solver& solver,
                            const std::optional<GameRecord>& record) {
  const Bytes identity = search_identity(solver.game());
  ByteWriter asked;
  asked.raw(identity);
  if (record) asked.list(record->position);
  if (arguments.has(kPositions)) asked.text(arguments[kPositions]);
  const std::string folder = arguments[kWorkDir];
  Workspace workspace(disk(), fmt::format("{}/search-{:016x}", folder, checksum(asked.bytes())),
                      {.folder = folder}, identity);
  search::Checkpoints checkpoints(
      workspace, load_or_restart(workspace, arguments.has(kRestart),
                                 [&](const std::string& news) { announce(arguments, news); }));
  solver.options().checkpoints = &checkpoints;
  Answerer answerer(arguments, solver);
  int status = kFailed;
  try {
    status = answer_positions(arguments, answerer, solver.game(), record);
  } catch (const Stopped& stop) {
    if (!workspace.has_checkpoint()) throw;
    tell(stop.what());
  }
  if (!answerer.was_stopped()) workspace.discard();
  if (!workspace.has_checkpoint()) return status;
  tell_of_checkpoint(arguments, workspace.checkpoint_path());
  return kResumable;
}

int solve_positions(const Arguments& arguments, const GamePtr& game,
                    const std::optional<GameRecord>& record) {
  arguments.need(kRestart, kWorkDir);
  Solver solver(game, {.method = arguments.parsed(kMethod, parse_method).value_or(Method::Auto),
                       .depth = arguments.has(kDepth)});
  if (arguments.has(kWorkDir)) return answer_with_checkpoints(arguments, solver, record);
  Answerer answerer(arguments, solver);
  return answer_positions(arguments, answerer, *game, record);
}

std::string solve_sum(const Arguments& arguments, const AnswerStyle& style) {
  for (const Parameter& parameter : {kDepth, kLine}) {
    if (arguments.has(parameter))
      throw UsageError(fmt::format("{} is for a game, not a sum", parameter.key()));
  }
  if (const auto method = arguments.parsed(kMethod, parse_method);
      method == Method::Table || method == Method::Search)
    throw UsageError("--engine: a sum is solved by values");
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
  if (game) return solve_positions(arguments, game, record);
  arguments.exclude(kGameOrExpression, kSgf);
  print_line(solve_sum(arguments, read_style(arguments)));
  return kDone;
}

}  // namespace

Command describe() {
  return {
      "solve",
      "Print the class of one position, or of a sum, with no file",
      "posdb solve '[nim:3,4] + [col:path:3 X..] - 1/2' --moves",
      {unless_sgf(kGameOrExpression), kPositions, kSgf, kMisere, kGraphFormat, kMethod, kMoves,
       kLine, kDepth, kToMove, kWorkDir, kRestart, kThreads, kMemory, kTimeLimit, kQuiet, kJson},
      run};
}

}  // namespace posdb::cli::solve_command
