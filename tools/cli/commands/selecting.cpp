#include "tools/cli/commands/selecting.h"

#include <algorithm>

#include "formats/text/sizes.h"
#include "formats/text/strings.h"
#include "formats/text/units.h"

namespace posdb::cli {
namespace {

suite::Classes parse_classes(std::string_view text) {
  suite::Classes classes;
  for (const std::string_view word : split(text, ',')) {
    const std::optional<Outcome> outcome = class_named(trim(word));
    if (!outcome) throw InputError(quote(word) + " is not one of L, R, N, P, D, N+, N-, P+ and P-");
    classes.set(index(*outcome));
  }
  return classes;
}

std::pair<int, int> parse_stones(std::string_view text) {
  const auto ends = words(text, "-.:");
  if (ends.empty() || ends.size() > 2)
    throw InputError(quote(text) + " is not a number or a range such as 3-5");
  constexpr int kMost = INT_MAX - 1;
  const int least =
      is_digit(text.front()) ? parse_size(ends.front(), "a stone count", 0, kMost) : 0;
  return {least, is_digit(text.back()) || ends.size() == 2
                     ? parse_size(ends.back(), "the upper end", least, kMost)
                     : kMost};
}

}  // namespace

suite::Selection read_selection(const Arguments& arguments) {
  suite::Selection selection{.sample = arguments.parsed(kSample, parse_count),
                             .per_tier = arguments.has(kPerTier),
                             .reachable = arguments.has(kReachable),
                             .critical = arguments.has(kCritical)};
  const auto read = [&](auto& setting, const Parameter& parameter, auto parse) {
    setting = arguments.parsed(parameter, parse).value_or(setting);
  };
  read(selection.seed, kSeed, parse_count);
  read(selection.classes, kClass, parse_classes);
  read(selection.stones, kStones, parse_stones);
  read(selection.to_move, kMover, parse_to_move);
  read(selection.tries, kTries, parse_count);
  read(selection.most_rows, kMaxRows, parse_count);
  if (selection.reachable && selection.to_move != ToMove::Auto)
    throw UsageError("in a reachable position, the stones say who is to move; drop --to-move");
  return selection;
}

}  // namespace posdb::cli
