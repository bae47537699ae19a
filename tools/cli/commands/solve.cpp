#include "solver/solve.h"

#include <fmt/format.h>

#include "formats/notation/position_list.h"
#include "formats/text/strings.h"
#include "tools/cli/commands/answers.h"
#include "tools/cli/commands/calculation.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/console/console.h"
#include "tools/play/player.h"

namespace posdb::cli::solve_command {
namespace {

constexpr Parameter kMethod =
    option("--engine", "auto|table|values|search", "By default, the one that suits the position");
constexpr Parameter kLine = flag("--line", "Add a line of best play, for the side to move");
constexpr Parameter kPositions = operand("POSITION",
                                         "Such as 'X.O/.X./...' or 'b2 a1'; - reads one on each "
                                         "line of standard input; by default, the start",
                                         Parameter::Kind::Optional);

/// Prints the answers for positions of one game.
class Answerer {
 public:
  Answerer(const Arguments& arguments, const GamePtr& game, const AnswerStyle& style)
      : arguments_(arguments),
        style_(style),
        notation_(*game),
        solver_(game, {.method = arguments.parsed(kMethod, parse_method).value_or(Method::Auto),
                       .depth = arguments.has(kDepth)}) {}

  void answer(ParsedPosition asked) {
    const Position& position = asked.position;
    // If the mover is needed and cannot be told, say so before any work.
    if (style_.to_move || arguments_.has(kLine))
      asked.mover = mover(style_.to_move.value_or(ToMove::Auto), solver_.game(), asked);
    Answer found;
    try {
      supervise_solver(arguments_, &solver_, position, [&] { found = find(asked); });
    } catch (const Stopped& stop) {
      if (solver_.nodes()) throw Stopped(stop.what() + so_far(position));
      throw;
    }
    print_line(spell(found, style_));
    if (found.outcome == Outcome::Illegal) notes_(position);
  }

  /// The time limit is for each position. Returns the exit status.
  int answer_each(LineReader in) {
    int status = kDone;
    PositionList list(notation_, in);
    for (std::optional<std::string_view> line; (line = list.next()); flush()) {
      try {
        if (const auto asked = list.read()) answer(*asked);
      } catch (const Error& error) {
        if (was_interrupted()) throw;
        print_line(refusal(*line, error.what(), style_));
        tell(fmt::format("{}: {}", list.where(), arguments_.with_flags(error.what())));
        status = kFailed;
      }
    }
    return status;
  }

 private:
  Answer find(const ParsedPosition& asked) {
    const Position& position = asked.position;
    const bool is_for_mover = style_.to_move && solver_.game().rules().legal(position);
    Answer found = is_for_mover ? find_for_mover(asked)
                                : look_up(solver_.oracle(), notation_, asked,
                                          solver_.outcome(position), style_);
    if (arguments_.has(kLine) && found.outcome != Outcome::Illegal) {
      found.line.emplace();
      Position next = position;
      const play::Line line = play::best_line(solver_.oracle(), position, asked.mover.value());
      if (line.may_stall) tell(std::string(play::kMayStall));
      for (const Move& move : line.moves) {
        found.line->push_back(notation_.spell(next, move));
        next = after(next, move);
      }
    }
    if (is_for_mover) add_other_side(position, found);
    found.nodes = solver_.nodes();
    return found;
  }

  Answer find_for_mover(const ParsedPosition& asked) {
    const Result own = solver_.result(asked.position, asked.mover.value());
    return look_up_mover(solver_.oracle(), notation_, asked, outcome_of(own, own), style_);
  }

  /// The side that was not asked about may be far harder, and must not hold up the answer.
  void add_other_side(const Position& position, Answer& found) {
    constexpr std::uint64_t kLeastNodes = 10'000;
    const Side other = opponent(found.mover);
    const Result own = result_for(found.outcome, found.mover);
    std::optional<Result> theirs = search::Searcher::implied_for_other(solver_.game(), own);
    found.lacks_other_moves =
        !solver_.within_nodes(std::max(kLeastNodes, solver_.nodes().value_or(0) / 10), [&] {
          if (!theirs) theirs = solver_.result(position, other);
          if (found.turns)
            (*found.turns)[index(other)] =
                look_up_turn(solver_.oracle(), notation_, position, other);
        });
    found.lacks_other_side = !theirs;
    if (theirs)
      found.outcome = other == Side::Right ? outcome_of(own, *theirs) : outcome_of(*theirs, own);
  }

  std::string so_far(const Position& position) {
    std::vector<std::string> facts;
    for (const Side side : kSides) {
      const std::optional<Result> result = solver_.proved(position, side);
      facts.push_back(
          fmt::format("{} moving first: {}", name(side), result ? name(*result) : "unknown"));
    }
    return fmt::format(" and {}; proved so far: {}", counted(*solver_.nodes(), "node"),
                       fmt::join(facts, "; "));
  }

  const Arguments& arguments_;
  AnswerStyle style_;
  Notation notation_;
  IllegalNotes notes_{notation_};
  Solver solver_;
};

int solve_positions(const Arguments& arguments, const GamePtr& game,
                    const std::optional<GameRecord>& record) {
  Answerer answerer(arguments, game, read_style(arguments));
  if (arguments.has(kPositions) && arguments[kPositions] == "-")
    return answerer.answer_each(LineReader::from_standard_input());
  const std::optional<ParsedPosition> position = position_of(arguments, record, *game);
  if (!position && input_is_waiting())
    tell(
        "this answers for the start; to read positions from standard input, give - as the "
        "position");
  answerer.answer(position.value_or(ParsedPosition{game->start()}));
  return kDone;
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
  return {"solve",
          "Print the class of one position, or of a sum, with no file",
          "posdb solve '[nim:3,4] + [col:path:3 X..] - 1/2' --moves",
          {unless_sgf(kGameOrExpression), kPositions, kSgf, kMisere, kGraphFormat, kMethod, kMoves,
           kLine, kDepth, kToMove, kThreads, kMemory, kTimeLimit, kQuiet, kJson},
          run};
}

}  // namespace posdb::cli::solve_command
