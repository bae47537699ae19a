#include "generator/rule_file/wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "generator/game/explanation.h"

namespace posdb::rule_file {
namespace {

constexpr std::string_view kGravityRule = "a stone must rest on the bottom row or on another stone";

std::string bans_in_words(const std::vector<std::string>& bans) {
  return fmt::format("it is forbidden that {}", fmt::join(bans, ", or that "));
}

std::string outcome_in_words(Outcome outcome) {
  if (outcome == Outcome::L) return "Left wins";
  if (outcome == Outcome::R) return "Right wins";
  if (outcome == Outcome::D) return "it is a draw";
  return outcome == Outcome::P ? "who moved last wins" : "who moved last loses";
}

/// Whether a player can be left without a move before some other ending.
bool can_be_stuck(const RuleFile& file) {
  const auto covers_all = [&](const std::vector<Move>& moves) {
    CellSet sites;
    for (const Move& move : moves) {
      if (move.is_single()) sites.insert(move.site());
    }
    return sites.size() == file.graph.size();
  };
  return file.pieces_move || !file.full || !file.illegal.is_never() ||
         !std::ranges::all_of(file.placements, covers_all);
}

/// Some stones of a chain that are enough to make the condition hold.
CellSet with_none_to_spare(const RuleFile& file, const Condition& condition,
                           const Position& position, const CellSet& chain) {
  Position needed(position.size(), kEmpty);
  for (const int site : chain) needed[site] = position[site];
  for (const int site : chain) {
    needed[site] = kEmpty;
    if (!file.holds(condition, needed)) needed[site] = position[site];
  }
  return *witnesses(condition, file.graph, needed);
}

/// How many endings hold, and which of their clauses.
std::pair<int, Reason> endings_met(const RuleFile& file, const Position& position) {
  int count = 0;
  std::vector<std::string> words;
  CellSet sites;
  for (const RuleFile::Ending& ending : file.endings) {
    count += static_cast<int>(file.holds(ending.condition, position));
    for (const RuleFile::Clause& clause : ending.clauses) {
      const std::optional<CellSet> own = witnesses(clause.condition, file.graph, position);
      if (!own) continue;
      words.push_back(clause.words);
      sites |= clause.condition.kind == Condition::Kind::Chain
                   ? with_none_to_spare(file, clause.condition, position, *own)
                   : *own;
    }
  }
  return {count, {posdb::series(words, "and"), sites}};
}

}  // namespace

Wording wording_of(const RuleFile& file) {
  Wording words{.about = file.about, .moves = file.moves_in_words};
  if (file.hand > 0)
    words.bans.push_back(fmt::format(
        "each side starts with {} stones in hand, and can put down only those", file.hand));
  if (!file.captures.empty()) words.bans.push_back(file.captures_in_words);
  if (file.has_gravity) words.bans.emplace_back(kGravityRule);
  std::vector<std::string> banned;
  banned.reserve(file.bans.size());
  for (const RuleFile::Clause& ban : file.bans) banned.push_back(ban.words);
  if (!banned.empty()) words.bans.push_back(bans_in_words(banned));
  for (const RuleFile::Ending& ending : file.endings) {
    std::vector<std::string> clauses(ending.clauses.size());
    std::ranges::transform(ending.clauses, clauses.begin(), &RuleFile::Clause::words);
    if (!clauses.empty())
      words.endings.push_back(
          fmt::format("{} if {}", outcome_in_words(ending.outcome), posdb::series(clauses, "or")));
  }
  if (file.allows_two_endings())
    words.endings.push_back("if two of these hold at once, " + outcome_in_words(*file.both));
  if (file.full)
    words.endings.push_back(fmt::format("{}{} if the board is full",
                                        file.endings.empty() ? "" : "otherwise, ",
                                        outcome_in_words(*file.full)));
  if (can_be_stuck(file))
    words.endings.push_back((words.endings.empty() ? "" : "otherwise, ") +
                            stuck_in_words(file.stuck));
  return words;
}

Reason why_illegal(const RuleFile& file, const Position& position) {
  if (const std::optional<int> cell = file.floating_stone(position))
    return {std::string(kGravityRule), CellSet::only(*cell)};
  for (const RuleFile::Clause& ban : file.bans) {
    if (file.holds(ban.condition, position))
      return {bans_in_words({ban.words}), *witnesses(ban.condition, file.graph, position)};
  }
  const auto [count, reason] = endings_met(file, position);
  if (count < 2 || file.allows_two_endings()) return {};
  return {"play stops at the first ending, but here " + reason.words, reason.sites};
}

Reason why_over(const RuleFile& file, const Position& position) {
  if (const auto [count, reason] = endings_met(file, position); count > 0) return reason;
  const auto cells = std::span(position).first(file.graph.size());
  return {file.full && std::ranges::count(cells, kEmpty) == 0 ? "the board is full" : "", {}};
}

}  // namespace posdb::rule_file
