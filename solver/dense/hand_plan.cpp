#include "solver/dense/hand_plan.h"

namespace posdb::dense {
namespace {

using HandTurn = std::pair<Hands, Side>;

/// All that can follow some turns; with `may_pass`, even if a side moves twice in a row.
std::set<HandTurn> turns_after(const rule_file::RuleFile& file, const std::set<Hands>& first,
                               bool may_pass) {
  std::array<std::set<std::pair<int, bool>>, 2> kinds;  // Each guard, and whether its move draws.
  std::vector<HandTurn> open;
  for (const Side side : kSides) {
    for (const rule_file::Rewrite& rewrite : file.rewrites[index(side)])
      kinds[index(side)].emplace(rewrite.guard, file.draws(rewrite, side));
    if (may_pass) kinds[index(side)].emplace(rule_file::Rewrite::kAlways, false);
    for (const Hands hands : first) open.emplace_back(hands, side);
  }
  std::set<HandTurn> found;
  while (!open.empty()) {
    const auto [hands, mover] = open.back();
    open.pop_back();
    if (hands[index(mover)] < 0 || hands[index(opponent(mover))] < 0 ||
        !found.emplace(hands, mover).second)
      continue;
    for (const auto& [guard, draws] : kinds[index(mover)]) {
      if (guard == rule_file::Rewrite::kAlways || by_counts(file.guards[guard], hands, {}) != false)
        open.emplace_back(hands, opponent(mover)).first[index(mover)] -= draws ? 1 : 0;
    }
  }
  return found;
}

}  // namespace

HandPlan::HandPlan(const rule_file::RuleFile& file, Hands root, bool has_mirror) {
  for (const auto& [hands, mover] : turns_after(file, {root}, /*may_pass=*/false))
    covered.insert(hands);
  for (const auto& [hands, mover] : turns_after(file, covered, /*may_pass=*/!has_mirror))
    stored.insert(has_mirror && mover == Side::Right ? Hands{hands[1], hands[0]} : hands);
}

}  // namespace posdb::dense
