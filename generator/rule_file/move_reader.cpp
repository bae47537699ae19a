#include "generator/rule_file/move_reader.h"

#include <numeric>

namespace posdb::rule_file {
namespace {

constexpr std::size_t kMostMoves = 400'000;

/// The key of a table that holds its pattern. A text by itself is a plain pattern.
std::string_view kind_of_move(const toml::node& node) {
  for (const std::string_view kind : {"pattern", "line", "pair"}) {
    if (node.is_string() || (node.is_table() && node.as_table()->contains(kind))) return kind;
  }
  fail(node,
       R"(a move is a text such as "X. -> .X", or a table with one of pattern, line and pair)");
}

const toml::node* option_of(const toml::node& node, std::string_view key) {
  return node.is_table() ? node.as_table()->get(key) : nullptr;
}

std::vector<std::vector<int>> sites_of(const std::vector<Term>& terms) {
  std::vector<std::vector<int>> places;
  for (const Term& term : terms) {
    std::ranges::transform(term, std::back_inserter(places.emplace_back()), &Literal::site);
  }
  return places;
}

}  // namespace

std::vector<Rewrite> MoveReader::read(const toml::node& list, bool swaps_stones) {
  std::vector<int> unmoved(file_.graph.size());
  std::iota(unmoved.begin(), unmoved.end(), 0);
  std::vector<Rewrite> all;
  for (const toml::node* node : items_of(list)) {
    const std::size_t first = all.size();
    const std::vector<Step> steps = steps_of(*node);
    if (const toml::node* then = option_of(*node, "then")) {
      std::ranges::move(with_second_steps(steps, *then), std::back_inserter(all));
    } else {
      std::ranges::transform(steps, std::back_inserter(all), &Step::rewrite);
    }
    conditions_.check_fits(*node, all.size() > first);
    const toml::node* const guard = option_of(*node, "if");
    if (guard != nullptr)
      file_.guards.push_back(moved(conditions_.read(*guard), unmoved, swaps_stones));
    for (std::size_t i = first; i < all.size(); ++i) {
      if (swaps_stones) all[i] = moved(std::move(all[i]), unmoved, swaps_stones);
      if (guard != nullptr) all[i].guard = static_cast<int>(file_.guards.size()) - 1;
    }
  }
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

std::vector<MoveReader::Step> MoveReader::steps_of(const toml::node& node) {
  const std::string_view kind = kind_of_move(node);
  const std::string_view option = kind == "pattern" ? "turned"
                                  : kind == "line"  ? "along"
                                                    : "distance";
  const toml::node& text = node.is_string() ? node
                                            : TomlTable(node, fmt::format("a move with '{}'", kind),
                                                        {kind, option, "if", "then"})[kind];
  const std::string& signs = conditions_.pattern_text(text);
  std::vector<RewritePattern> patterns;
  try {
    patterns = read_rewrite_patterns(
        signs, file_.letters,
        option_of(node, "along") != nullptr ? file_.graph.size() : file_.lattice.span());
  } catch (const InputError& error) {
    fail(text, error.what());
  }
  std::vector<Step> steps;
  for (const RewritePattern& pattern : patterns) {
    for (const std::vector<int>& sites : places_of(node, pattern.marks)) {
      steps.push_back({pattern.on(sites), sites[0],
                       pattern.arrival == Route::kNone ? pattern.arrival : sites[pattern.arrival]});
      check(node, steps.back().rewrite);
    }
  }
  return steps;
}

/// The ways to lay the marks on the board, each as the sites of those that are on it.
std::vector<std::vector<int>> MoveReader::places_of(const toml::node& node,
                                                    const Lattice::Pattern& marks) {
  const std::string_view kind = kind_of_move(node);
  const toml::node* const along = option_of(node, "along");
  const bool is_row =
      std::ranges::all_of(marks, [&](const Lattice::Mark& mark) { return mark.y == 0; });
  const bool is_plain_row =
      is_row && marks.back().states != 0 && marks.back().x + 1 == std::ssize(marks);
  if (kind == "line" && !is_row) fail(node, "a line has one row");
  if (kind == "pair") {
    if (!is_plain_row || marks.size() != 2) fail(node, R"(a pair is two sites, as in "X. -> .X")");
    return conditions_.pairs(node, option_of(node, "distance"));
  }
  std::vector<std::vector<int>> places;
  if (along != nullptr) {
    if (!is_plain_row) fail(node, "a move along listed lines has no # and no ? that stays");
    for (const toml::node* line : items_of(*along)) {
      std::vector<int> sites = conditions_.path_of(*line);
      for (int direction = 0; direction < 2; ++direction, std::ranges::reverse(sites)) {
        for (auto first = sites.begin(); sites.end() - first >= std::ssize(marks); ++first)
          places.emplace_back(first, first + std::ssize(marks));
      }
    }
    return places;
  }
  const Lattice& lattice = file_.lattice;
  if (!lattice.has_rows()) {
    if (marks.size() > 1)
      fail(
          node,
          R"(a graph has no rows to lay a pattern on, unless it is a path or a cycle; for two vertices, write { pair = "X. -> .X" })");
    for (int site = 0; site < file_.graph.size(); ++site) places.push_back({site});
    return places;
  }
  if (kind == "line") return sites_of(lattice.laid(lattice.along_lines(marks)));
  const toml::node* const turned = option_of(node, "turned");
  return sites_of(lattice.laid(turned != nullptr && flag_of(*turned, "turned")
                                   ? lattice.turned(marks)
                                   : std::vector(1, marks)));
}

std::vector<Rewrite> MoveReader::with_second_steps(const std::vector<Step>& steps,
                                                   const toml::node& list) {
  std::vector<std::vector<Step>> starting_at(file_.graph.size());
  for (const toml::node* node : items_of(list)) {
    if (option_of(*node, "if") != nullptr || option_of(*node, "then") != nullptr)
      fail(*node, "a second step takes no 'if', and no further step");
    for (Step& step : steps_of(*node)) starting_at[step.first].push_back(std::move(step));
  }
  for (std::vector<Step>& own : starting_at) {
    std::ranges::sort(own, {}, &Step::rewrite);
    own.erase(std::ranges::unique(own, {}, &Step::rewrite).begin(), own.end());
  }
  std::vector<Rewrite> all;
  for (const Step& step : steps) {
    if (step.arrival == Route::kNone)
      fail(list,
           "a second step starts from the stone that the first one puts down, and it puts none");
    for (const Step& second : starting_at[step.arrival]) {
      std::optional<Rewrite> both = followed_by(step.rewrite, second.rewrite);
      if (!both) continue;
      both->route.to = static_cast<std::int16_t>(step.arrival);
      both->route.then = static_cast<std::int16_t>(
          second.arrival == Route::kNone ? second.rewrite.writes.back().site : second.arrival);
      check(list, all.emplace_back(std::move(*both)));
    }
  }
  return all;
}

void MoveReader::check(const toml::node& node, const Rewrite& rewrite) {
  if (rewrite.writes.size() > Move::kMostSites)
    fail(node, fmt::format("on this board a move changes more sites than the limit of {}",
                           Move::kMostSites));
  if (++moves_ > kMostMoves)
    fail(node, fmt::format("on this board there are more moves than the limit of {}", kMostMoves));
}

}  // namespace posdb::rule_file
