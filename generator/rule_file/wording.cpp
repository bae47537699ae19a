#include "generator/rule_file/wording.h"

#include <span>

#include "generator/game/explanation.h"

namespace posdb::rule_file {
namespace {

constexpr std::string_view kGravityRule = "a stone must rest on the bottom row or on another stone";

/// "a, b or c".
std::string series(const std::vector<std::string>& items, std::string_view word) {
  if (items.size() < 2) return items.empty() ? "" : items[0];
  return fmt::format("{} {} {}", fmt::join(std::span(items).first(items.size() - 1), ", "), word,
                     items.back());
}

template <class Say>
std::string series(const toml::node& list, std::string_view word, Say say) {
  std::vector<std::string> items;
  for (const toml::node* item : items_of(list)) items.push_back(say(*item));
  return series(items, word);
}

std::string letter_in_words(char letter) {
  if (letter == '.') return "an empty site";
  return letter == '*' ? "any stone" : std::string(1, letter);
}

std::string letters_in_words(std::string_view letters, std::string_view word = "or") {
  std::vector<std::string> items;
  for (const char letter : letters) items.push_back(letter_in_words(letter));
  return series(items, word);
}

std::string without_spaces(const toml::node& node) {
  std::string text = text_of(node, "a pattern");
  std::erase(text, ' ');
  return text;
}

/// "XO/.X (/ starts a row, . is empty)".
std::string with_key(std::string_view pattern) {
  std::vector<std::string_view> key;
  for (const std::string_view entry :
       {"/ starts a row", ". is empty", "* is any stone", "? is anything", "# is off the board"}) {
    if (pattern.find(entry[0]) != std::string_view::npos) key.push_back(entry);
  }
  return key.empty() ? std::string(pattern) : fmt::format("{} ({})", pattern, fmt::join(key, "; "));
}

std::string region_in_words(const toml::node& node) {
  const std::string names = series(node, "or", site_name_in);
  return items_of(node).size() > 1 ? "(" + names + ")" : names;
}

/// "next to", or "1 or 2 steps from".
std::string distance_in_words(const toml::table& pair) {
  const toml::node* const distance = pair.get("distance");
  const std::string steps = distance == nullptr ? "1" : series(*distance, "or", site_name_in);
  return steps == "1" ? "next to" : steps + " steps from";
}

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
bool can_be_stuck(const RuleFile& book) {
  const auto covers_all = [&](const std::vector<Move>& moves) {
    CellSet sites;
    for (const Move move : moves) {
      if (move.is_single()) sites.insert(move.site);
    }
    return sites.size() == book.graph.size();
  };
  return !book.full || !book.illegal.is_never() || !std::ranges::all_of(book.moves, covers_all);
}

/// How many endings hold, and which of their clauses.
std::pair<int, Reason> endings_met(const RuleFile& book, const Position& position) {
  int count = 0;
  std::vector<std::string> words;
  CellSet sites;
  for (const RuleFile::Ending& ending : book.endings) {
    count += static_cast<int>(book.holds(ending.condition, position));
    for (const RuleFile::Clause& clause : ending.clauses) {
      const std::optional<CellSet> own = witnesses(clause.condition, book.graph, position);
      if (!own) continue;
      words.push_back(clause.words);
      sites |= *own;
    }
  }
  return {count, {series(words, "and"), sites}};
}

}  // namespace

std::string Phrasebook::condition(const toml::node& node) const {
  if (node.is_string()) return pattern(without_spaces(node), /*turned=*/false);
  const auto each = [this](const toml::node& item) { return part(item); };
  if (node.is_array())
    return items_of(node).empty() ? "the impossible happens" : series(node, "or", each);
  const toml::table& table = *node.as_table();
  const auto stones = [&](std::string_view key, std::string_view word = "or") {
    return letters_in_words(without_spaces(*table.get(key)), word);
  };
  if (const toml::node* text = table.get("pattern"))
    return pattern(without_spaces(*text), table["turned"].value_or(false));
  if (const toml::node* line = table.get("line"))
    return with_key(without_spaces(*line)) + " stands in a line";
  if (const toml::node* pair = table.get("pair")) {
    const std::string& letters = text_of(*pair, "a pair");
    return fmt::format("{} is {} {}", letter_in_words(letters[0]), distance_in_words(table),
                       letter_in_words(letters[1]));
  }
  if (table.contains("holds")) return fmt::format("{} fills {}", stones("holds"), held(table));
  if (table.contains("chain"))
    return fmt::format("a chain of {} joins {}", stones("chain"),
                       series(*table.get("joins"), "and", region_in_words));
  if (table.contains("surrounded"))
    return fmt::format("a group of {} has no empty neighbour", stones("surrounded"));
  if (table.contains("sees"))
    return fmt::format("a {} is next to {}", site_in_words(spec_), stones("sees", "and"));
  if (const toml::node* inner = table.get("not")) return "it is not so that " + part(*inner);
  const toml::node& all = *table.get("all");
  return items_of(all).empty() ? "anything is on the board, or nothing" : series(all, "and", each);
}

std::string Phrasebook::part(const toml::node& node) const {
  const toml::table* const table = node.as_table();
  const bool is_compound =
      node.is_array() || (table != nullptr && (table->contains("all") || table->contains("not")));
  return is_compound ? "(" + condition(node) + ")" : condition(node);
}

std::string Phrasebook::pattern(std::string_view text, bool turned) const {
  if (text == ".") return fmt::format("a {} is empty", site_in_words(spec_));
  if (text.size() == 1) return letter_in_words(text[0]) + " is on the board";
  return fmt::format("the pattern {} appears{}", with_key(text),
                     turned ? " in any rotation or reflection" : "");
}

std::string Phrasebook::held(const toml::table& table) const {
  if (const toml::node* sets = table.get("sets")) {
    return series(*sets, "or", [](const toml::node& set) {
      return "all of {" + series(set, "and", site_name_in) + "}";
    });
  }
  return book_.is_drawn_as_graph ? "both ends of an edge" : lines_in_words(spec_);
}

std::string Phrasebook::move(const toml::node& node) const {
  const std::vector<const toml::node*> items = items_of(node);
  if (items.empty()) return "has no move";
  const auto is_letter = [](const toml::node* item) {
    return item->is_string() && without_spaces(*item).size() == 1;
  };
  if (!std::ranges::all_of(items, is_letter)) return "places " + shape(node);
  return fmt::format("places {} on an empty {}", series(node, "or", without_spaces),
                     site_in_words(spec_));
}

std::string Phrasebook::shape(const toml::node& node) const {
  if (node.is_array())
    return series(node, "or", [this](const toml::node& item) { return shape(item); });
  const std::string_view sites = site_in_words(spec_, /*several=*/true);
  const toml::node* drawn = &node;
  bool turned = false;
  if (const toml::table* table = node.as_table()) {
    if (const toml::node* pair = table->get("pair"))
      return fmt::format("{} on two empty {}, one {} the other", text_of(*pair, "a pair")[0], sites,
                         distance_in_words(*table));
    if (const toml::node* stone = table->get("holds"))
      return fmt::format("{} on {}, if empty", without_spaces(*stone), held(*table));
    if (const toml::node* line = table->get("line"))
      return fmt::format("{} on empty {} in a line", with_key(without_spaces(*line)), sites);
    drawn = table->get("pattern");
    turned = (*table)["turned"].value_or(false);
  }
  const std::string text = without_spaces(*drawn);
  if (text.size() == 1) return fmt::format("{} on an empty {}", text, site_in_words(spec_));
  const auto stones = std::ranges::count(text, text[0]);
  if (!turned && stones == std::ssize(text))
    return fmt::format("{} on {} empty {} side by side", text[0], stones, sites);
  std::string column(1, text[0]);
  while (column.size() < text.size()) column += {'/', text[0]};
  if (!turned && text == column)
    return fmt::format("{} on {} empty {} one above another", text[0], stones, sites);
  return fmt::format("the shape {}{} on empty {}", with_key(text),
                     turned ? ", in any rotation or reflection," : "", sites);
}

Wording wording_of(const RuleFile& book) {
  Wording words{.about = book.about, .moves = book.moves_in_words};
  if (book.has_gravity) words.bans.emplace_back(kGravityRule);
  std::vector<std::string> banned;
  banned.reserve(book.bans.size());
  for (const RuleFile::Clause& ban : book.bans) banned.push_back(ban.words);
  if (!banned.empty()) words.bans.push_back(bans_in_words(banned));
  for (const RuleFile::Ending& ending : book.endings) {
    std::vector<std::string> clauses(ending.clauses.size());
    std::ranges::transform(ending.clauses, clauses.begin(), &RuleFile::Clause::words);
    if (!clauses.empty())
      words.endings.push_back(
          fmt::format("{} if {}", outcome_in_words(ending.outcome), series(clauses, "or")));
  }
  if (book.allows_two_endings())
    words.endings.push_back("if two of these hold at once, " + outcome_in_words(*book.both));
  if (book.full)
    words.endings.push_back(fmt::format("{}{} if the board is full",
                                        book.endings.empty() ? "" : "otherwise, ",
                                        outcome_in_words(*book.full)));
  if (can_be_stuck(book))
    words.endings.push_back((words.endings.empty() ? "" : "otherwise, ") +
                            stuck_in_words(book.stuck));
  return words;
}

Reason why_illegal(const RuleFile& book, const Position& position) {
  if (const std::optional<int> cell = book.floating_stone(position))
    return {std::string(kGravityRule), CellSet::only(*cell)};
  for (const RuleFile::Clause& ban : book.bans) {
    if (book.holds(ban.condition, position))
      return {bans_in_words({ban.words}), *witnesses(ban.condition, book.graph, position)};
  }
  const auto [count, reason] = endings_met(book, position);
  if (count < 2 || book.allows_two_endings()) return {};
  return {"play stops at the first ending, but here " + reason.words, reason.sites};
}

Reason why_over(const RuleFile& book, const Position& position) {
  if (const auto [count, reason] = endings_met(book, position); count > 0) return reason;
  return {book.full && std::ranges::count(position, kEmpty) == 0 ? "the board is full" : "", {}};
}

}  // namespace posdb::rule_file
