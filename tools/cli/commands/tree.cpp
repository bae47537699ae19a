#include <filesystem>

#include "formats/notation/value_text.h"
#include "formats/picture/tree_picture.h"
#include "formats/report/answer.h"
#include "formats/text/strings.h"
#include "solver/value/expression_tree.h"
#include "tools/cli/commands/calculation.h"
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

constexpr Parameter kLabel = option("--label", "class|value|score",
                                    "What stands under each node; a score is +1, 0 or -1 for Left");
constexpr Parameter kRoot = operand(
    kGameOrTable.names, "A table file, a game, or an expression such as '{0,*|*} + [nim:2]'");

TreeOptions read_options(const Arguments& arguments, std::optional<Side> first) {
  return {first, arguments.number(kLevels, 0, kMaxTreeNodes), arguments.has(kMerge)};
}

/// Unless --first says otherwise, both sides move at every node, as such games are drawn.
TreeDrawing of_expression(const Arguments& arguments) {
  check_options_suit_expression(arguments);
  std::optional<Side> first;
  if (const auto asked = arguments.parsed(kFirst, parse_to_move))
    first = asked == ToMove::Right ? Side::Right : Side::Left;
  TreeDrawing drawing;
  calculate(arguments, [&](value::Calculator& calculator) {
    drawing = expression_tree(calculator,
                              calculator.evaluate(arguments[kRoot], read_game_options(arguments)),
                              read_options(arguments, first));
  });
  drawing.subject = arguments[kRoot];
  return drawing;
}

TreeDrawing of_game(const Arguments& arguments, bool with_values) {
  const ToMove first = arguments.parsed(kFirst, parse_to_move).value_or(ToMove::Left);
  const PositionSource source = read_position_source(arguments, /*whole_game=*/true);
  const Game& game = source.oracle().game();
  const TreeOptions options = read_options(
      arguments, arguments.has(kBoth)
                     ? std::nullopt
                     : std::optional(mover(first, game, source.position, source.mover)));
  GameTree tree;
  supervise(arguments, [&](const Resources& resources) {
    tree = grow_tree(game, source.position, options, [&] { resources.control->check(); });
  });
  TreeDrawing drawing;
  supervise_solver(arguments, source.solver.get(), source.position,
                   [&] { drawing = drawing_of(source.oracle(), tree); });
  if (!with_values) return drawing;
  calculate(arguments, [&](value::Calculator& calculator) {
    for (std::size_t i = 0; i < tree.nodes.size(); ++i)
      drawing.nodes[i].value = spell(
          calculator.values(), calculator.value(game.shared_from_this(), tree.nodes[i].position));
  });
  return drawing;
}

int run(const Arguments& arguments) {
  arguments.exclude(kFirst, kBoth);
  const std::string path = to_lower(arguments[kOutput]);
  if (!path.ends_with(".svg") && !path.ends_with(".dot"))
    throw UsageError("the file's name must end in .svg or .dot");
  const TreeLabel label = arguments.parsed(kLabel, parse_tree_label).value_or(TreeLabel::Class);
  const std::string& root = arguments[kRoot];
  std::error_code ignored;
  const bool names_file = std::filesystem::exists(root, ignored) || root.ends_with(".posdb") ||
                          root.find_first_of("./") == 0;
  TreeDrawing drawing = !names_file && is_expression(root)
                            ? of_expression(arguments)
                            : of_game(arguments, label == TreeLabel::Value);
  drawing.label = label;
  Output(arguments, kOutput).finish((path.ends_with(".svg") ? tree_in_svg : tree_in_dot)(drawing));
  return kDone;
}

}  // namespace

Command describe() {
  return {"tree",
          "Draw the game tree of a position or an expression",
          "posdb tree 'col:path:4' --merge -o col.svg",
          {kRoot, kPosition, kOutput, kLabel, kFirst, kBoth, kLevels, kMerge, kMisere, kGraphFormat,
           kThreads, kMemory, kTimeLimit, kQuiet},
          run};
}

}  // namespace posdb::cli::tree_command
