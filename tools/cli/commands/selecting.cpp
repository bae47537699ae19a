#include "tools/cli/commands/selecting.h"

#include "formats/text/units.h"

namespace posdb::cli {

suite::Selection read_selection(const Arguments& arguments) {
  suite::Selection selection{.sample = arguments.parsed(kSample, parse_count),
                             .per_tier = arguments.has(kPerTier),
                             .reachable = arguments.has(kReachable),
                             .playable = arguments.has(kUnfinished),
                             .critical = arguments.has(kCritical),
                             .balanced = arguments.has(kBalanced),
                             .stage = arguments.parsed(kStage, suite::parse_stage),
                             .difficulty = arguments.parsed(kDifficulty, suite::parse_difficulty)};
  const auto read = [&](auto& setting, const Parameter& parameter, auto parse) {
    setting = arguments.parsed(parameter, parse).value_or(setting);
  };
  read(selection.seed, kSeed, parse_count);
  read(selection.classes, kClass, suite::parse_classes);
  read(selection.stones, kStones, suite::parse_stones);
  read(selection.to_move, kMover, parse_to_move);
  read(selection.tries, kTries, parse_count);
  read(selection.most_rows, kMaxRows, parse_count);
  if (selection.reachable && selection.to_move != ToMove::Auto)
    throw UsageError("in a reachable position, the stones say who is to move; drop --to-move");
  return selection;
}

}  // namespace posdb::cli
