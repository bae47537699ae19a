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
  const Subject subject = read_subject(arguments, /*whole_game=*/false);
  std::string picture;
  study(arguments, subject.solver.get(), subject.position, [&] {
    picture = arguments.has(kOutput) ? draw_in_svg(subject.oracle(), subject.position)
                                     : draw_in_text(subject.oracle(), subject.position);
  });
  Output(arguments, kOutput).finish(picture);
  if (const Game& game = subject.oracle().game(); !game.rules().legal(subject.position))
    tell_why_illegal(Notation(game), subject.position);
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
