#include "formats/notation/explanation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

#include "formats/notation/value_text.h"

namespace posdb {
namespace {

/// The sizes of the options, if both sides have the same ones and all are nimbers.
std::optional<std::set<int>> nimbers_of(Values& values, const Form& form) {
  std::array<std::set<int>, 2> sizes;
  for (const Side side : kSides) {
    for (const ValueId option : form[side]) {
      const std::optional<Simple>& parts = values.simple(option);
      if (!parts || !parts->is_nimber()) return std::nullopt;
      sizes[index(side)].insert(parts->nimber);
    }
  }
  return sizes[0] == sizes[1] && !sizes[0].empty() ? std::optional(sizes[0]) : std::nullopt;
}

std::vector<std::string> list_moves_behind(Values& values, const MovesBehind& moves) {
  std::vector<std::string> lines;
  for (const Side side : kSides) {
    const std::size_t first = lines.size();
    for (const auto& [option, names] : moves[index(side)])
      lines.push_back(fmt::format("{} moves to {} by {}",
                                  moves[0] == moves[1] ? "either side" : name(side),
                                  spell(values, option), fmt::join(names, " or ")));
    std::sort(lines.begin() + static_cast<std::ptrdiff_t>(first), lines.end());
    if (moves[0] == moves[1]) break;
  }
  return lines;
}

/// `before` is the game as it stood.
std::string describe(Values& values, const Simplification& step, const std::string& before,
                     const MovesBehind& moves) {
  const auto& own = moves[index(step.side)];
  const auto by = [&](ValueId option) {
    return own.contains(option) ? fmt::format(" (by {})", own.at(option)[0]) : "";
  };
  const std::string option = spell(values, step.option);
  const std::string because = spell(values, step.because);
  const std::string_view no_better = step.side == Side::Left ? "<=" : ">=";
  const std::string why = step.kind == Simplification::Kind::Dominated
                              ? fmt::format("is dominated by {}{}, since {} {} {}", because,
                                            by(step.because), option, no_better, because)
                              : fmt::format("is reversible through {}, since {} {} {}", because,
                                            because, no_better, before);
  return fmt::format("{}'s option {}{} {}, leaving {}", name(step.side), option, by(step.option),
                     why, spell(values, step.after));
}

}  // namespace

ValueId make_explained(Values& values, const Form& form, const Explain& explain,
                       const MovesBehind& moves) {
  if (!explain) return values.make(form);
  std::string last = spell(values, form);
  bool began = false;
  const auto say = [&](const std::string& line) {
    if (!std::exchange(began, true)) explain(last + ":");
    explain("  " + line);
  };
  std::ranges::for_each(list_moves_behind(values, moves), say);
  ValueId value{};
  if (const auto sizes = nimbers_of(values, form)) {
    int mex = 0;
    while (sizes->contains(mex)) ++mex;
    say(fmt::format("mex{{{}}} = {}, the least nimber that is no option", fmt::join(*sizes, ","),
                    mex));
    value = values.make(Simple{.nimber = mex});
  } else {
    value = values.make(form, [&](const Simplification& step) {
      say(describe(values, step, last, moves));
      last = spell(values, step.after);
    });
  }
  if (const std::string known_as = spell(values, value); known_as != last)
    say("which is " + known_as);
  return value;
}

void explain_nim_sum(const std::vector<int>& heaps, const Explain& explain) {
  int sum = 0;
  unsigned all = 1;
  for (const int heap : heaps) {
    sum ^= heap;
    all |= heap;
  }
  const int digits = std::bit_width(all);
  explain(fmt::format("the nim-sum of {}, in binary without carrying:", fmt::join(heaps, ", ")));
  for (const int heap : heaps) explain(fmt::format("    {:0{}b}  {}", heap, digits, heap));
  explain(fmt::format("  = {:0{}b}  {}", sum, digits, sum));
}

}  // namespace posdb
