#include "formats/picture/figure.h"
#include "formats/picture/terminal.h"
#include "formats/text/strings.h"
#include "formats/text/units.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/output.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/console.h"
#include "tools/cli/console/supervisor.h"
#include "tools/play/analysis.h"
#include "tools/play/player.h"

namespace posdb::cli::show_command {
namespace {

constexpr Parameter kOutput =
    option("-o,--output", "FILE.svg", "Draw to a file instead of the terminal");

constexpr Parameter kShowTimeLimit =
    option(kTimeLimit.names, "TIME",
           "Then draw what is proved; by default 10s, and longer for a small board's table");

std::string draw_all(const Arguments& arguments, const PositionSource& source) {
  return arguments.has(kOutput) ? draw_in_svg(source.oracle(), source.position)
                                : draw_in_text(source.oracle(), source.position);
}

/// Searches until the deadline, and says on standard error if that leaves anything unknown.
std::string draw_what_is_proved(const Arguments& arguments, const PositionSource& source,
                                const JobControl& whole) {
  constexpr double kSecondsInTurn = 0.25;
  Solver& solver = *source.solver;
  const Game& game = solver.game();
  const Position& position = source.position;
  const bool is_impartial = game.structure().impartial;
  const Side mover =
      is_impartial ? Side::Left : source.mover.value_or(game.rules().likely_turn(position));
  using Moves = play::Analysis::Moves;
  play::Analysis analysis(game, position, mover, is_impartial ? Moves::OfMover : Moves::OfBothSides,
                          solver.options().depth);
  solver.options().method = Method::Search;
  try {
    do {
      analysis.advance(solver, kSecondsInTurn);
    } while (!analysis.is_complete() && !whole.stopping());
    if (was_interrupted()) whole.check();
    if (!analysis.is_complete())
      tell("time ran out, so this is only what is proved; a longer --time-limit may prove more");
  } catch (const OutOfMemory&) {
    tell("memory ran out, so this is only what is proved; more --memory may prove more");
  }
  std::vector<Panel> panels = {analysis.panel(Side::Left)};
  if (!is_impartial) panels.push_back(analysis.panel(Side::Right));
  return arguments.has(kOutput) ? draw_in_svg(game, position, analysis.outcome(), panels)
                                : draw_in_text(game, position, analysis.outcome(), panels);
}

/// For a position that is not over, of a game that can be searched.
std::string draw_in_time(const Arguments& arguments, const PositionSource& source,
                         const Resources& resources) {
  // The rest is for a search, so that a table that is not finished still leaves something to draw.
  constexpr double kShareOfOtherMethods = 0.75;
  Solver& solver = *source.solver;
  const bool depth = solver.options().depth;
  const std::vector<Attempt> attempts =
      choose_attempts(solver.game(), source.position, Method::Auto, depth, /*whole_game=*/false);
  const bool only_searches = attempts.size() == 1 && attempts[0].kind == Attempt::Kind::Search;
  const std::optional<double> limit = arguments.parsed(kShowTimeLimit, parse_seconds);
  const double seconds = limit.value_or(play::kUsualSeconds);
  JobControl whole(*resources.control, seconds);
  if (!only_searches) {
    const double wait =
        std::max(kShareOfOtherMethods * seconds,
                 limit ? 0 : play::seconds_worth_a_table(solver.game(), source.position, depth));
    std::string picture;
    const auto draw = [&](const Resources& given) {
      solver.options().resources = given;
      solver.prepare(source.position);
      picture = draw_all(arguments, source);
    };
    if (finishes_within(resources, wait, draw)) return picture;
    if (!limit && whole.stopping()) whole.allow((1 - kShareOfOtherMethods) * seconds);
  }
  solver.options().resources = resources;
  return draw_what_is_proved(arguments, source, whole);
}

int run(const Arguments& arguments) {
  if (arguments.has(kOutput) && !to_lower(arguments[kOutput]).ends_with(".svg")) {
    throw UsageError("the picture's name must end in .svg");
  }
  const PositionSource source = read_position_source(arguments, /*whole_game=*/false);
  const Game& game = source.oracle().game();
  game.check(source.position);
  const bool is_legal = game.rules().legal(source.position);
  std::string picture;
  if (source.solver && search::Searcher::can_search(game) && is_legal &&
      !game.rules().ending(source.position)) {
    supervise(arguments, [&](const Resources& resources) {
      picture = draw_in_time(arguments, source, resources);
    });
  } else {
    supervise_solver(arguments, source.solver.get(), source.position,
                     [&] { picture = draw_all(arguments, source); });
  }
  Output(arguments, kOutput).finish(picture);
  if (!is_legal && !arguments.has(kQuiet)) tell_why_illegal(Notation(game), source.position);
  return kDone;
}

}  // namespace

Command describe() {
  return {"show",
          "Draw a position with the result of every move",
          "posdb show 'hex:4x4' 'b2' -o board.svg",
          {unless_sgf(kGameOrTable), kPosition, kSgf, kOutput, kDepth, kMisere, kGraphFormat,
           kThreads, kMemory, kShowTimeLimit, kQuiet},
          run};
}

}  // namespace posdb::cli::show_command
