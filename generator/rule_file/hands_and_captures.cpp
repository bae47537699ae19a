#include "generator/rule_file/hands_and_captures.h"

#include <numeric>

namespace posdb::rule_file {
namespace {

void check_two_kinds(const toml::node& node, const RuleFile& file) {
  if (file.letters.size() < 3) fail(node, "this needs a kind of stone for each side");
}

/// The stones that can be taken are then the same before the move and after it.
void check_can_capture(const toml::node& node, const Rewrite& rewrite, Side side) {
  if (!arrival_of(rewrite, stone(side))) return;
  const State theirs = stone(opponent(side));
  for (const Write& write : rewrite.writes) {
    if (write.to == theirs || (allowed(rewrite.needs, write.site) & just(theirs)) != 0)
      fail(node, "with 'captures', the moves themselves may not change an opposing stone");
  }
  if (rewrite.writes.size() == Move::kMostSites)
    fail(node,
         fmt::format("with its capture, a move is past the limit of {} sites", Move::kMostSites));
}

}  // namespace

int read_hand(const toml::node& node, const RuleFile& file) {
  constexpr int kLargestHand = 99;
  check_two_kinds(node, file);
  const int hand = number_of(node, "hands", 1, kLargestHand);
  if (file.graph.size() + 2 * hand > kMaxSites)
    fail(node, fmt::format("the board and the hands together are past the limit of {}", kMaxSites));
  return hand;
}

void check_moves_from_hand(const toml::node& node, const RuleFile& file) {
  for (const Side side : kSides) {
    for (const Rewrite& rewrite : file.rewrites[index(side)]) {
      if (stones_added(rewrite, stone(side)) > 1)
        fail(node, "a hand gives one stone a move, and some move puts down more");
    }
  }
}

void read_captures(const toml::node& node, ConditionReader& conditions, const Phrases& phrases,
                   RuleFile& file) {
  check_two_kinds(node, file);
  const TomlTable table(node, "captures", {"after", "spares"});
  const auto terms_of = [&](const toml::node& own) {
    Condition condition = conditions.read(own);
    if (condition.kind != Condition::Kind::Terms)
      fail(own, "this is a pattern, a line, a pair or a set of sites");
    return condition;
  };
  const toml::node* const spares = table.find("spares");
  const RuleFile::Capture left{terms_of(table["after"]),
                               spares == nullptr ? Condition{} : terms_of(*spares)};
  std::vector<int> unmoved(file.graph.size());
  std::iota(unmoved.begin(), unmoved.end(), 0);
  file.captures = {left, {moved(left.after, unmoved, true), moved(left.spares, unmoved, true)}};
  for (const Side side : kSides) {
    for (const Rewrite& rewrite : file.rewrites[index(side)])
      check_can_capture(node, rewrite, side);
  }
  file.captures_in_words = fmt::format(
      "if a move of Left's makes it so that {}, Left takes an opposing stone{}. Right does "
      "likewise",
      phrases.part(table["after"]),
      spares == nullptr
          ? ""
          : fmt::format(", but one by which {} only if there is no other", phrases.part(*spares)));
}

}  // namespace posdb::rule_file
