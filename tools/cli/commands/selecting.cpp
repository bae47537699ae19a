#include "tools/cli/commands/selecting.h"

#include "formats/text/units.h"
#include "solver/generate.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/supervisor.h"

namespace posdb::cli {

suite::Selection read_selection(const Arguments& arguments) {
  suite::Selection selection{.sample = arguments.parsed(kSample, parse_count),
                             .per_tier = arguments.has(kPerTier),
                             .reachable = arguments.has(kReachable),
                             .playable = arguments.has(kUnfinished),
                             .critical = arguments.has(kCritical),
                             .balanced = arguments.has(kBalanced),
                             .stage = arguments.parsed(kStage, suite::parse_stage),
                             .difficulty = arguments.parsed(kDifficulty, suite::parse_difficulty),
                             .playouts = arguments.has(kPlayouts),
                             .most_nodes = arguments.parsed(kMaxNodes, parse_count),
                             .depth = arguments.parsed(kDepths, suite::parse_depths),
                             .only_move = arguments.has(kOnlyMove),
                             .distinct = arguments.has(kDistinct)};
  const auto read = [&](auto& setting, const Parameter& parameter, auto parse) {
    setting = arguments.parsed(parameter, parse).value_or(setting);
  };
  read(selection.seed, kSeed, parse_count);
  read(selection.classes, kClass, suite::parse_classes);
  read(selection.results, kResults, suite::parse_results);
  read(selection.stones, kStones, suite::parse_stones);
  read(selection.to_move, kMover, parse_to_move);
  selection.tries = arguments.parsed(kTries, parse_count);
  read(selection.most_rows, kMaxRows, parse_count);
  if (selection.reachable && selection.to_move != ToMove::Auto)
    throw UsageError("in a reachable position, the stones say who is to move; drop --to-move");
  return selection;
}

OpenSource open_source(const Arguments& arguments, const Parameter& name, bool with_depth) {
  const Method method = arguments.parsed(kLabelBy, parse_method).value_or(Method::Auto);
  if (method == Method::Values) throw UsageError("--engine: a suite is made by table or search");
  OpenSource opened;
  if (!names_game(arguments, arguments[name])) {
    if (method != Method::Auto) throw UsageError("--engine is for a game, and not for a file");
    opened.file = open_table_as_asked(arguments, arguments[name]);
    opened.game = opened.file->game().shared_from_this();
    return opened;
  }
  opened.game = read_game(arguments, name);
  if (suite::takes_table(*opened.game, method)) {
    supervise(arguments, [&](const Resources& resources) {
      opened.file = solve_in_memory(
          *opened.game,
          {.resources = resources,
           .depth = stores_depth(*opened.game, with_depth || arguments.has(kDepths), false)});
    });
  }
  return opened;
}

}  // namespace posdb::cli
