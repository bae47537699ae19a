#include "generator/rule_file/condition_reader.h"

#include <fmt/ranges.h>

#include <bit>

namespace posdb::rule_file {
namespace {

/// For a condition on chains or neighbours. A full board of one stone has the longest chains.
bool can_hold(const Condition& condition, const Graph& graph) {
  if (condition.kind != Condition::Kind::Sees)
    return holds(condition, graph, Position(graph.size(), std::countr_zero(condition.states)));
  for (int site = 0; site < graph.size(); ++site) {
    if (graph.degree(site) >= std::popcount(condition.states)) return true;
  }
  return false;
}

}  // namespace

Condition ConditionReader::read(const toml::node& node, int depth) {
  if (depth > kMaxNesting)
    fail(node, fmt::format("conditions nest past the limit of {} levels", kMaxNesting));
  if (node.is_string()) return counted(node, slid(node, /*turned=*/false));
  if (!node.is_array()) return read_table(node, depth);
  std::vector<Condition> parts;
  for (const toml::node* item : items_of(node)) parts.push_back(read(*item, depth + 1));
  return any_of(std::move(parts));
}

Condition ConditionReader::read_table(const toml::node& node, int depth) {
  const auto is = [&](std::string_view kind) {
    return node.is_table() && node.as_table()->contains(kind);
  };
  const auto with = [&](std::initializer_list<std::string_view> keys) {
    return TomlTable(node, fmt::format("a condition with '{}'", *keys.begin()), keys);
  };
  if (is("pattern")) {
    const TomlTable table = with({"pattern", "turned"});
    return counted(node, slid(table["pattern"], table.flag("turned")));
  }
  if (is("line")) return counted(node, lines(with({"line"})["line"]));
  if (is("pair")) return counted(node, pair_terms(with({"pair", "distance"})));
  if (is("holds")) {
    const TomlTable table = with({"holds", "sets"});
    std::vector<CellSet> sets;
    if (table.find("sets") != nullptr) {
      for (const toml::node* set : items_of(table["sets"])) sets.push_back(region_of(*set));
    } else {
      if (file_.has_only_lattice && !file_.holds_edges)
        fail(node, "this board lists no lines; give them as sets, or use line or pattern");
      for (const auto& group : file_.has_only_lattice ? file_.graph.edges() : spec_.groups)
        sets.push_back(CellSet::of(group));
    }
    return counted(node, held(table["holds"], sets));
  }
  if (is("chain")) return chain_of(with({"chain", "joins", "at_least"}));
  if (is("ring")) return ring_of(with({"ring"})["ring"]);
  if (is("surrounded"))
    return on_edges(node, {.kind = Condition::Kind::Surrounded,
                           .states = stones_of(with({"surrounded"})["surrounded"])});
  if (is("sees"))
    return on_edges(node,
                    {.kind = Condition::Kind::Sees, .states = stones_of(with({"sees"})["sees"])});
  if (is("count")) return count_of(with({"count", "where", "at_least", "at_most"}));
  if (is("not"))
    return {.kind = Condition::Kind::Not, .parts = {read(with({"not"})["not"], depth + 1)}};
  if (!is("all"))
    fail(node,
         "a condition is a pattern in quotes, a list, or a table with one of pattern, line, pair, "
         "holds, chain, ring, surrounded, sees, count, not and all");
  std::vector<Condition> parts;
  for (const toml::node* item : items_of(with({"all"})["all"]))
    parts.push_back(read(*item, depth + 1));
  return {.kind = Condition::Kind::All, .parts = std::move(parts)};
}

Condition ConditionReader::chain_of(const TomlTable& table) {
  const toml::node& joins = table["joins"];
  std::vector<std::vector<int>> regions;
  for (const toml::node* item : items_of(joins)) {
    const std::string name = item->value_or(std::string());
    const std::vector<CellSet> several = std::ranges::count(spec_.names, name) == 0
                                             ? file_.lattice.corners_or_sides(name)
                                             : std::vector<CellSet>();
    for (const CellSet& region : several.empty() ? std::vector{region_of(*item)} : several)
      regions.push_back(region.list());
  }
  const int all = static_cast<int>(regions.size());
  if (all < 2) fail(joins, R"(a chain joins two regions or more, as in ["top", "bottom"])");
  const toml::node* const least = table.find("at_least");
  constexpr int kMostToChooseFrom = 8;
  if (least != nullptr && all > kMostToChooseFrom)
    fail(*least, fmt::format("at_least chooses among up to {} regions", kMostToChooseFrom));
  std::vector<bool> is_chosen(all);
  std::fill_n(is_chosen.begin(), least == nullptr ? all : number_of(*least, "at_least", 2, all),
              true);
  std::vector<Condition> choices;
  do {
    Condition chain{.kind = Condition::Kind::Chain, .states = stones_of(table["chain"])};
    for (int i = 0; i < all; ++i) {
      if (is_chosen[i]) chain.regions.push_back(regions[i]);
    }
    choices.push_back(on_edges(table.node(), std::move(chain)));
  } while (std::prev_permutation(is_chosen.begin(), is_chosen.end()));
  return any_of(std::move(choices));
}

/// A ring cuts some other sites off from the rim, unless it has only its own stones inside.
Condition ConditionReader::ring_of(const toml::node& node) {
  if (!file_.lattice.hexagonal) fail(node, "a ring needs a board of hexagons");
  const States stones = stones_of(node);
  Condition enclosed{.kind = Condition::Kind::Enclosed,
                     .states = (file_.any_stone() | just(kEmpty)) & ~stones,
                     .regions = {{}}};
  std::vector<Term> smallest;
  for (int site = 0; site < file_.graph.size(); ++site) {
    if (file_.graph.degree(site) < 6) {
      enclosed.regions[0].push_back(site);
      continue;
    }
    Term& around = smallest.emplace_back();
    for (const int other : file_.graph.neighbours(site)) around.push_back({other, stones});
  }
  return any_of({counted(node, std::move(smallest)), enclosed});
}

Condition ConditionReader::counted(const toml::node& node, std::vector<Term> terms) {
  check_fits(node, !terms.empty());
  for (const Term& term : terms) count(node, term.size());
  return some_term(std::move(terms));
}

Condition ConditionReader::on_edges(const toml::node& node, Condition condition) {
  if (origin_ != Origin::User) return condition;
  check_neighbours(node);
  count(node, file_.graph.size() + 2 * file_.graph.edge_count());
  check_fits(node, can_hold(condition, file_.graph));
  return condition;
}

void ConditionReader::check_fits(const toml::node& node, bool fits) const {
  if (origin_ == Origin::User && spec_.board_family.empty() && !fits)
    fail(node, "this fits nowhere on the board, so it could never hold");
}

void ConditionReader::count(const toml::node& node, std::size_t literals) {
  literals_ += literals;
  if (literals_ > kMaxLiterals && origin_ != Origin::BuiltIn)
    fail(node, fmt::format("on this board the conditions cover more sites than the limit of {}",
                           kMaxLiterals));
}

void ConditionReader::check_neighbours(const toml::node& node) const {
  if (origin_ == Origin::User && !file_.has_only_lattice && !file_.is_drawn_as_graph)
    fail(
        node,
        R"(a board of lines has no neighbours; for cells that share a side, write board = "grid:WxH")");
}

States ConditionReader::states_of(const toml::node& node, char letter) const {
  if (letter == '*') return just(static_cast<State>(file_.letters.size())) - 2;
  const std::size_t state = file_.letters.find(letter);
  if (state == std::string::npos)
    fail(node, fmt::format("a site is one of {}, or * for any stone; not {:?}",
                           fmt::join(file_.letters, " "), letter));
  return just(static_cast<State>(state));
}

/// Any of the letters.
States ConditionReader::stones_of(const toml::node& node) const {
  States states = 0;
  for (const char letter : text_of(node, "a stone")) states |= states_of(node, letter);
  if (states == 0 || (states & just(kEmpty)) != 0)
    fail(node, "name one kind of stone or more, and no empty site");
  return states;
}

const std::string& ConditionReader::pattern_text(const toml::node& node) {
  constexpr std::size_t kLongest = 400;
  const std::string& text = text_of(node, "a pattern");
  if (text.size() > kLongest)
    fail(node, fmt::format("a pattern is past the limit of {} characters", kLongest));
  return text;
}

Lattice::Pattern ConditionReader::pattern_of(const toml::node& node) const {
  const std::string& text = pattern_text(node);
  if (text.find("->") != std::string::npos) fail(node, "a pattern with -> belongs under 'moves'");
  Lattice::Pattern pattern;
  for (int x = 0, y = 0; const char letter : text) {
    if (letter == '/') {
      x = 0;
      ++y;
    } else if (letter != ' ') {
      if (letter != '?') pattern.push_back({x, y, letter == '#' ? 0 : states_of(node, letter)});
      ++x;
    }
  }
  if (std::ranges::all_of(pattern, [](Lattice::Mark mark) { return mark.states == 0; }))
    fail(node, "the pattern says nothing of any site");
  if (!file_.lattice.has_rows() && text.size() > 1)
    fail(
        node,
        R"(a graph has no rows to lay a pattern on, unless it is a path or a cycle; for two vertices, write { pair = "XX" })");
  return pattern;
}

/// A border, a site, or a list of those.
CellSet ConditionReader::region_of(const toml::node& node) const {
  CellSet region;
  for (const toml::node* item : items_of(node)) {
    const std::string name = site_name_in(*item);
    const auto site = std::ranges::find(spec_.names, name);
    const std::optional<CellSet> sites =
        site == spec_.names.end() ? file_.lattice.border(name)
                                  : CellSet::only(static_cast<int>(site - spec_.names.begin()));
    if (!sites) fail(*item, fmt::format("the board has no site or border {:.40?}", name));
    region |= *sites;
  }
  if (region.empty()) fail(node, "a list of sites is empty");
  return region;
}

std::vector<Term> ConditionReader::slid(const toml::node& node, bool turned) const {
  const Lattice::Pattern pattern = pattern_of(node);
  if (file_.lattice.has_rows())
    return file_.lattice.slid(turned ? file_.lattice.turned(pattern) : std::vector(1, pattern));
  std::vector<Term> terms(file_.graph.size());
  for (int site = 0; site < file_.graph.size(); ++site) terms[site] = {{site, pattern[0].states}};
  return terms;
}

std::vector<Term> ConditionReader::lines(const toml::node& node) const {
  const Lattice::Pattern row = pattern_of(node);
  if (row.back().y > 0) fail(node, "a line has one row");
  return file_.lattice.has_rows() ? file_.lattice.slid(file_.lattice.along_lines(row))
                                  : slid(node, false);
}

std::vector<int> ConditionReader::path_of(const toml::node& node) const {
  std::vector<int> path;
  for (const toml::node* item : items_of(node)) {
    const CellSet site = region_of(*item);
    if (!site.is_lone() || std::ranges::count(path, *site.begin()) > 0)
      fail(*item, "a line is a list of different sites");
    path.push_back(*site.begin());
  }
  if (path.size() < 2) fail(node, R"(give a list of lines, as in [["a1", "b2", "c3"]])");
  return path;
}

std::vector<std::vector<int>> ConditionReader::pairs(const toml::node& node,
                                                     const toml::node* distances) {
  check_neighbours(node);
  const bool is_any = distances != nullptr && distances->value<std::string>() == "any";
  CellSet wanted;
  for (const toml::node* item :
       distances == nullptr || is_any ? std::vector<const toml::node*>{} : items_of(*distances))
    wanted.insert(number_of(*item, "a distance", 1, kMaxSites - 1));
  std::vector<std::vector<int>> found;
  for (int from = 0; from < file_.graph.size(); ++from) {
    if (distances == nullptr) {
      for (const int to : file_.graph.neighbours(from)) found.push_back({from, to});
      continue;
    }
    if (std::ssize(distances_) == from) distances_.push_back(file_.graph.distances(from));
    for (int to = 0; to < file_.graph.size(); ++to) {
      if (const int steps = distances_[from][to];
          is_any ? to != from : steps > 0 && wanted.contains(steps))
        found.push_back({from, to});
    }
  }
  return found;
}

std::vector<Term> ConditionReader::pair_terms(const TomlTable& table) {
  const toml::node& node = table["pair"];
  const std::string& letters = text_of(node, "a pair");
  if (letters.size() != 2) fail(node, R"(a pair is two sites, such as "XO")");
  const std::array states = {states_of(node, letters[0]), states_of(node, letters[1])};
  std::vector<Term> terms;
  for (const std::vector<int>& pair : pairs(node, table.find("distance")))
    terms.push_back({{pair[0], states[0]}, {pair[1], states[1]}});
  return in_order(std::move(terms));
}

Condition ConditionReader::count_of(const TomlTable& table) const {
  const toml::node& node = table["count"];
  Condition at_least{.kind = Condition::Kind::Count};
  for (const char letter : text_of(node, "what is counted"))
    at_least.states |= states_of(node, letter);
  const toml::node* const least = table.find("at_least");
  const toml::node* const most = table.find("at_most");
  if (at_least.states == 0 || (least == nullptr && most == nullptr))
    fail(node, R"(a count needs a kind of stone and a bound, as in { count = "X", at_most = 3 })");
  if (const auto where = table.choice("where", {"board", "hand", "both"}); where > 0) {
    if (file_.hand == 0) fail(table["where"], "this game has no hands; give 'hands'");
    if ((at_least.states & just(kEmpty)) != 0) fail(node, "a hand holds only stones");
    at_least.counts_board = where == 2;
    at_least.counts_hands = true;
  }
  Condition too_many = at_least;
  at_least.least = least == nullptr ? 0 : number_of(*least, "at_least", 0, kMaxSites);
  too_many.least = 1 + (most == nullptr ? kMaxSites : number_of(*most, "at_most", 0, kMaxSites));
  const int room = (at_least.counts_board ? file_.graph.size() : 0) +
                   at_least.in_hands({file_.hand, file_.hand});
  check_fits(node, at_least.least <= room && at_least.least < too_many.least);
  const Condition at_most{.kind = Condition::Kind::Not, .parts = {too_many}};
  if (least == nullptr || most == nullptr) return most == nullptr ? at_least : at_most;
  return {.kind = Condition::Kind::All, .parts = {at_least, at_most}};
}

std::vector<Term> ConditionReader::held(const toml::node& node,
                                        const std::vector<CellSet>& sets) const {
  const States states = stones_of(node);
  std::vector<Term> terms;
  for (const CellSet& set : sets) {
    terms.emplace_back();
    for (const int site : set) terms.back().push_back({site, states});
  }
  return terms;
}

}  // namespace posdb::rule_file
