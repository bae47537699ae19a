#include "formats/picture/figure.h"
#include "formats/picture/terminal.h"
#include "formats/text/strings.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/output.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/supervisor.h"

namespace posdb::cli::show_command {
namespace {

constexpr Parameter kOutput =
    option("-o,--output", "FILE.svg", "Draw to a file instead of the terminal");

int run(const Arguments& arguments) {
  if (arguments.has(kOutput) && !to_lower(arguments[kOutput]).ends_with(".svg")) {
    throw UsageError("the picture's name must end in .svg");
  }
  const PositionSource source = read_position_source(arguments, /*whole_game=*/false);
  std::string picture;
  supervise_solver(arguments, source.solver.get(), source.position, [&] {
    picture = arguments.has(kOutput) ? draw_in_svg(source.oracle(), source.position)
                                     : draw_in_text(source.oracle(), source.position);
  });
  Output(arguments, kOutput).finish(picture);
  if (const Game& game = source.oracle().game(); !game.rules().legal(source.position))
    tell_why_illegal(Notation(game), source.position);
  return kDone;
}

}  // namespace

Command describe() {
  return {"show",
          "Draw a position with the result of every move",
          "posdb show 'hex:4x4' 'b2' -o board.svg",
          {unless_sgf(kGameOrTable), kPosition, kSgf, kOutput, kDepth, kMisere, kGraphFormat,
           kThreads, kMemory, kTimeLimit, kQuiet},
          run};
}

}  // namespace posdb::cli::show_command
