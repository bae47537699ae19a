#include "tools/suite/filters.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/text/sizes.h"
#include "formats/text/strings.h"

namespace posdb::suite {
namespace {

template <class Grade>
Grade parse_grade(std::string_view text, const std::array<std::string_view, 3>& names) {
  const auto* const found = std::ranges::find(names, std::string_view(to_lower(text)));
  if (found == names.end())
    throw InputError(
        fmt::format("{} is not {}, {} or {}", quote(text), names[0], names[1], names[2]));
  return static_cast<Grade>(found - names.begin());
}

std::pair<int, int> parse_range(std::string_view text, const char* what) {
  const auto ends = words(text, "-.:");
  if (ends.empty() || ends.size() > 2)
    throw InputError(quote(text) + " is not a number or a range such as 3-5");
  constexpr int kMost = INT_MAX - 1;
  const int least = is_digit(text.front()) ? parse_size(ends.front(), what, 0, kMost) : 0;
  return {least, is_digit(text.back()) || ends.size() == 2
                     ? parse_size(ends.back(), "the upper end", least, kMost)
                     : kMost};
}

}  // namespace

Classes parse_classes(std::string_view text) {
  Classes classes;
  for (const std::string_view word : split(text, ',')) {
    const std::optional<Outcome> outcome = class_named(trim(word));
    if (!outcome) throw InputError(quote(word) + " is not one of L, R, N, P, D, N+, N-, P+ and P-");
    classes.set(index(*outcome));
  }
  return classes;
}

std::pair<int, int> parse_stones(std::string_view text) {
  return parse_range(text, "a stone count");
}

std::pair<int, int> parse_depths(std::string_view text) { return parse_range(text, "a depth"); }

Results parse_results(std::string_view text) {
  Results results;
  for (const std::string_view word : split(text, ','))
    results.set(parse_grade<std::size_t>(trim(word), {"loss", "draw", "win"}));
  return results;
}

Stage parse_stage(std::string_view text) { return parse_grade<Stage>(text, kStageNames); }

Difficulty parse_difficulty(std::string_view text) {
  return parse_grade<Difficulty>(text, kDifficultyNames);
}

}  // namespace posdb::suite
