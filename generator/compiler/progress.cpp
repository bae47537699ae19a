#include "generator/compiler/progress.h"

#include <climits>

namespace posdb::compiler {
namespace {

std::vector<Measure> measures_of(const rule_file::RuleFile& file) {
  const Board board = file.lattice.board;
  std::vector<std::function<int(int)>> weights = {[](int /*site*/) { return 1; },
                                                  [](int site) { return site; }};
  if (board != Board{}) {
    weights.emplace_back([board](int site) { return board.x(site); });
    weights.emplace_back([board](int site) { return board.y(site); });
  }
  std::vector<Measure> measures;
  for (const auto& weight : weights) {
    for (std::size_t counted = 0; counted < file.letters.size(); ++counted) {
      for (const int sign : {1, -1})
        measures.emplace_back(
            [=](int site, State state) { return state == counted ? sign * weight(site) : 0; });
    }
  }
  return measures;
}

/// A move may have no capture, so this is at most 0.
int least_by_capture(const Measure& measure, const rule_file::RuleFile& file) {
  int least = 0;
  for (int site = 0; site < file.graph.size() && !file.captures.empty(); ++site)
    least = std::min(least,
                     measure(site, kEmpty) - std::max(measure(site, kLeft), measure(site, kRight)));
  return least;
}

}  // namespace

std::pair<int, int> change_of(const Measure& measure, const rule_file::Rewrite& rewrite,
                              int states) {
  std::pair total(0, 0);
  for (const rule_file::Write& write : rewrite.writes) {
    // What the site held leaves it, perhaps for another.
    const auto taker = std::ranges::find(rewrite.writes, write.site, &rule_file::Write::from);
    const States held = allowed(rewrite.needs, write.site);
    std::pair range(INT_MAX, INT_MIN);
    for (int state = 0; state < states; ++state) {
      if ((held & just(state)) == 0) continue;
      const int change = (taker == rewrite.writes.end() ? 0 : measure(taker->site, state)) -
                         measure(write.site, state);
      range = {std::min(range.first, change), std::max(range.second, change)};
    }
    const int arrives = write.is_carried() ? 0 : measure(write.site, write.to);
    total = {total.first + range.first + arrives, total.second + range.second + arrives};
  }
  return total;
}

Trend trend_of_count(const rule_file::RuleFile& file, States states) {
  const Measure count = [states](int /*site*/, State state) {
    return static_cast<int>(states >> state & 1);
  };
  Trend trend;
  for (const Side side : kSides) {
    const int by_capture =
        file.captures.empty() ? 0 : count(0, kEmpty) - count(0, stone(opponent(side)));
    for (const rule_file::Rewrite& rewrite : file.rewrites[index(side)]) {
      const auto [least, most] = change_of(count, rewrite, std::ssize(file.letters));
      const int from_hand = file.draws(rewrite, side) ? count(0, stone(side)) : 0;
      trend.rises |= most - from_hand + std::max(0, by_capture) > 0;
      trend.falls |= least - from_hand + std::min(0, by_capture) < 0;
    }
  }
  return trend;
}

bool can_repeat(const rule_file::RuleFile& file) {
  if (!file.pieces_move) return false;
  std::vector<const rule_file::Rewrite*> suspects;
  for (const Side side : kSides) {
    for (const rule_file::Rewrite& rewrite : file.rewrites[index(side)]) {
      if (!file.draws(rewrite, side)) suspects.push_back(&rewrite);  // A hand is never refilled.
    }
  }
  const std::vector<Measure> measures = measures_of(file);
  for (std::size_t before = 0; suspects.size() != before;) {
    before = suspects.size();
    for (const Measure& measure : measures) {
      const int by_capture = least_by_capture(measure, file);
      const auto least = [&](const rule_file::Rewrite* rewrite) {
        return by_capture + change_of(measure, *rewrite, std::ssize(file.letters)).first;
      };
      if (std::ranges::all_of(suspects, [&](const auto* rewrite) { return least(rewrite) >= 0; }))
        std::erase_if(suspects, [&](const auto* rewrite) { return least(rewrite) > 0; });
    }
  }
  return !suspects.empty();
}

}  // namespace posdb::compiler
