#include "generator/rule_file/phrases.h"

#include <fmt/ranges.h>

#include <tuple>

#include "generator/game/explanation.h"

namespace posdb::rule_file {
namespace {

template <class Say>
std::string series(const toml::node& list, std::string_view word, Say say) {
  std::vector<std::string> items;
  for (const toml::node* item : items_of(list)) items.push_back(say(*item));
  return posdb::series(items, word);
}

std::string letter_in_words(char letter) {
  if (letter == '.') return "an empty site";
  return letter == '*' ? "any stone" : std::string(1, letter);
}

std::string letters_in_words(std::string_view letters, std::string_view word = "or") {
  std::vector<std::string> items;
  for (const char letter : letters) items.push_back(letter_in_words(letter));
  return posdb::series(items, word);
}

std::string without_spaces(const toml::node& node) {
  std::string text = text_of(node, "a pattern");
  std::erase(text, ' ');
  return text;
}

/// " (/ starts a row; . is empty)", for the signs that occur.
std::string key_to(std::string_view signs) {
  std::vector<std::string_view> key;
  for (const std::string_view entry :
       {"/ starts a row", ". is empty", "* is any stone", "? is anything", "# is off the board",
        "[ ] is any one of its contents", "( ) comes any number of times"}) {
    if (signs.find(entry[0]) != std::string_view::npos) key.push_back(entry);
  }
  return key.empty() ? "" : fmt::format(" ({})", fmt::join(key, "; "));
}

std::string with_key(std::string_view pattern) { return std::string(pattern) + key_to(pattern); }

/// "X.->.X", of a move that is a text or a table.
std::string signs_of_move(const toml::node& node) {
  const toml::node_view<const toml::node> table(node);
  const toml::node* text = &node;
  for (const std::string_view key : {"pattern", "line", "pair"})
    text = table[key] ? table[key].node() : text;
  return without_spaces(*text);
}

/// The same for a list of moves, with their second steps.
std::string signs_of_moves(const toml::node& list) {
  std::string signs;
  for (const toml::node* item : items_of(list)) {
    signs += signs_of_move(*item);
    if (const toml::node* then = toml::node_view(*item)["then"].node())
      signs += signs_of_moves(*then);
  }
  return signs;
}

std::string region_in_words(const toml::node& node) {
  const std::string names = series(node, "or", site_name_in);
  return items_of(node).size() > 1 ? "(" + names + ")" : names;
}

/// "next to", or "1 or 2 steps from".
std::string distance_in_words(const toml::table& pair) {
  const toml::node* const distance = pair.get("distance");
  const std::string steps = distance == nullptr ? "1" : series(*distance, "or", site_name_in);
  if (steps == "any") return "at any distance from";
  return steps == "1" ? "next to" : steps + " steps from";
}

}  // namespace

std::string Phrases::condition(const toml::node& node) const {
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
    return fmt::format(
        "a chain of {} joins {}{}", stones("chain"),
        table.contains("at_least") ? fmt::format("{} of: ", table["at_least"].value_or(0)) : "",
        series(*table.get("joins"), "and", region_in_words));
  if (table.contains("ring"))
    return fmt::format("a ring of {} goes round one site or more", stones("ring"));
  if (table.contains("surrounded"))
    return fmt::format("a group of {} has no empty neighbour", stones("surrounded"));
  if (table.contains("sees"))
    return fmt::format("a {} is next to {}", site_in_words(spec_), stones("sees", "and"));
  if (table.contains("count")) {
    std::vector<std::string> bounds;
    if (const auto least = table["at_least"].value<int>())
      bounds.push_back(fmt::format("at least {}", *least));
    if (const auto most = table["at_most"].value<int>())
      bounds.push_back(fmt::format("at most {}", *most));
    if (const std::string where = table["where"].value_or("board"); where != "board")
      return fmt::format("there are {} of {} {}", posdb::series(bounds, "and"), stones("count"),
                         where == "hand" ? "in hand" : "on the board and in hand together");
    return fmt::format("{} is on {} {}", stones("count"), posdb::series(bounds, "and"),
                       site_in_words(spec_, /*several=*/true));
  }
  if (const toml::node* inner = table.get("not")) return "it is not so that " + part(*inner);
  const toml::node& all = *table.get("all");
  return items_of(all).empty() ? "anything is on the board, or nothing" : series(all, "and", each);
}

std::string Phrases::part(const toml::node& node) const {
  const toml::table* const table = node.as_table();
  const bool is_compound =
      node.is_array() || (table != nullptr && (table->contains("all") || table->contains("not")));
  return is_compound ? "(" + condition(node) + ")" : condition(node);
}

std::string Phrases::pattern(std::string_view text, bool turned) const {
  if (text == ".") return fmt::format("a {} is empty", site_in_words(spec_));
  if (text.size() == 1) return letter_in_words(text[0]) + " is on the board";
  for (const auto& [before, after, edge] : {std::tuple("#/", "", "the top row"),
                                            {"", "/#", "the bottom row"},
                                            {"#", "", "the left edge"},
                                            {"", "#", "the right edge"}}) {
    for (const char letter : file_.letters) {
      if (!turned && text == fmt::format("{}{}{}", before, letter, after))
        return fmt::format("{} is on {}", letter_in_words(letter), edge);
    }
  }
  return fmt::format("the pattern {} appears{}", with_key(text),
                     turned ? " in any rotation or reflection" : "");
}

std::string Phrases::held(const toml::table& table) const {
  if (const toml::node* sets = table.get("sets")) {
    return series(*sets, "or", [](const toml::node& set) {
      return "all of {" + series(set, "and", site_name_in) + "}";
    });
  }
  return file_.holds_edges ? "both ends of an edge" : lines_in_words(spec_);
}

std::string Phrases::move(const toml::node& node) const {
  const std::vector<const toml::node*> items = items_of(node);
  if (items.empty()) return "has no move";
  const auto is_letter = [](const toml::node* item) {
    return item->is_string() && without_spaces(*item).size() == 1;
  };
  if (!std::ranges::all_of(items, is_letter)) return "places " + shape(node);
  return fmt::format("places {} on an empty {}", series(node, "or", without_spaces),
                     site_in_words(spec_));
}

std::string Phrases::rewrites(const toml::node& list, bool swaps_stones, bool is_as_left) const {
  if (items_of(list).empty()) return "has no move";
  const std::string swap = swaps_stones ? fmt::format(", with {} and {} in each other's place",
                                                      file_.letters[1], file_.letters[2])
                                        : "";
  if (swaps_stones && is_as_left) return "does likewise" + swap;
  std::vector<std::string> items;
  for (const toml::node* item : items_of(list)) items.push_back(rewrite(*item));
  return fmt::format("{}{}{}", fmt::join(items, "; or "), key_to(signs_of_moves(list)), swap);
}

std::string Phrases::rewrite(const toml::node& node) const {
  const toml::node_view<const toml::node> table(node);
  const std::string signs = signs_of_move(node);
  const std::size_t arrow = signs.find("->");
  std::string words =
      fmt::format(R"(changes "{}" into "{}")", signs.substr(0, arrow), signs.substr(arrow + 2));
  if (table["turned"].value_or(false)) words += " in any rotation or reflection";
  if (table["line"])
    words += table["along"] ? " along one of the board's lines" : " along any line";
  if (table["pair"])
    words += fmt::format(", with one {} {} the other", site_in_words(spec_),
                         distance_in_words(*node.as_table()));
  if (table["then"])
    words += " and then, from there, " +
             series(*table["then"].node(), "or",
                    [this](const toml::node& item) { return rewrite(item); });
  if (table["if"]) words += ", if " + part(*table["if"].node());
  return words;
}

std::string Phrases::shape(const toml::node& node) const {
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

}  // namespace posdb::rule_file
