#include "formats/picture/tree_picture.h"
#include "formats/report/answer.h"
#include "formats/text/strings.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/output.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/supervisor.h"

namespace posdb::cli::tree_command {
namespace {

constexpr Parameter kOutput{"-o,--output", Parameter::Kind::Required, "FILE",
                            "An .svg picture, or a .dot file for Graphviz"};
constexpr Parameter kFirst =
    option("--first", "left|right|auto", "Who moves first; by default, Left");
constexpr Parameter kBoth = flag("--both", "Draw both sides' moves at every position");
constexpr Parameter kLevels = option("--levels", "N", "Stop after N moves");
constexpr Parameter kMerge = flag("--merge", "Draw one of each set of symmetric moves");

int run(const Arguments& arguments) {
  arguments.exclude(kFirst, kBoth);
  const std::string path = to_lower(arguments[kOutput]);
  if (!path.ends_with(".svg") && !path.ends_with(".dot"))
    throw UsageError("the file's name must end in .svg or .dot");
  const ToMove first = arguments.parsed(kFirst, parse_to_move).value_or(ToMove::Left);
  TreeOptions options{.first = std::nullopt,
                      .levels = arguments.number(kLevels, 0, kMaxTreeNodes),
                      .merge = arguments.has(kMerge)};

  const Subject subject = read_subject(arguments, /*whole_game=*/true);
  const Game& game = subject.oracle().game();
  if (!arguments.has(kBoth)) options.first = mover(first, game, subject.position);
  const GameTree tree = grow_tree(game, subject.position, options);
  std::string picture;
  study(arguments, subject.solver.get(), subject.position, [&] {
    picture = (path.ends_with(".svg") ? tree_in_svg : tree_in_dot)(subject.oracle(), tree);
  });
  Output(arguments, kOutput).finish(picture);
  return kDone;
}

}  // namespace

Command describe() {
  return {"tree",
          "Draw the game tree from a position",
          "posdb tree 'col:path:4' --merge -o col.svg",
          {kGameOrTable, kPosition, kOutput, kFirst, kBoth, kLevels, kMerge, kMisere, kGraphFormat,
           kThreads, kMemory, kTimeLimit, kQuiet},
          run};
}

}  // namespace posdb::cli::tree_command
