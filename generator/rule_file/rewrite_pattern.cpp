#include "generator/rule_file/rewrite_pattern.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

#include "posdb/error.h"

namespace posdb::rule_file {
namespace {

/// One cell of a pattern, as it is written.
struct Cell {
  bool is_wild() const { return sign == '?' || sign == '*'; }

  int x;
  int y;
  char sign;      ///< Its first character.
  States states;  ///< None if it is off the board.
};

/// With what is in round brackets written out so many times.
std::string unrolled(std::string_view text, int times) {
  std::string out;
  for (std::size_t open = 0; (open = text.find('(')) != std::string_view::npos;) {
    const std::size_t close = text.find_first_of("()/", open + 1);
    if (close == std::string_view::npos || text[close] != ')' || close == open + 1)
      throw InputError("round brackets hold some cells of one row, as in X(.).");
    out += text.substr(0, open);
    for (int i = 0; i < times; ++i) out += text.substr(open + 1, close - open - 1);
    text.remove_prefix(close + 1);
  }
  return out.append(text);
}

std::vector<Cell> cells_of(std::string_view text, std::string_view letters) {
  const States any = just(static_cast<State>(letters.size())) - 1;
  const auto states_of = [&](char sign) {
    if (sign == '?' || sign == '*') return sign == '?' ? any : any - just(kEmpty);
    if (const std::size_t state = letters.find(sign); state != std::string_view::npos)
      return just(static_cast<State>(state));
    throw InputError(
        fmt::format("a cell is one of {} * ? #, or several in square brackets; not {:?}",
                    fmt::join(letters, " "), sign));
  };
  std::vector<Cell> cells;
  for (int x = 0, y = 0; !text.empty();) {
    const char sign = text[0];
    const std::size_t length = sign == '[' ? text.find(']') + 1 : 1;
    if (sign == '[' && length < 3) throw InputError("square brackets hold some states, as in [.X]");
    if (sign == '/') {
      x = 0;
      ++y;
    } else {
      States states = sign == '#' || sign == '[' ? 0 : states_of(sign);
      for (std::size_t i = 1; i + 1 < length; ++i) states |= states_of(text[i]);
      cells.push_back({x++, y, sign, states});
    }
    text.remove_prefix(length);
  }
  return cells;
}

/// What each cell gets, with cells for sites. The wild cells on the right take the contents of
/// those on the left, in order.
std::vector<Write> writes_of(const std::vector<Cell>& before, const std::vector<Cell>& after) {
  const auto is_alike = [](const Cell& a, const Cell& b) {
    return a.x == b.x && a.y == b.y && (a.sign == '#') == (b.sign == '#');
  };
  if (!std::ranges::equal(before, after, is_alike))
    throw InputError("the two sides of -> must have the same shape, with any # in the same places");
  if (std::ranges::count_if(before, &Cell::is_wild) != std::ranges::count_if(after, &Cell::is_wild))
    throw InputError(
        "? and * keep their stones, so both sides of -> need as many; to replace any stone, list "
        "the kinds, as in [XO]");
  std::vector<Write> writes;
  for (int cell = 0, source = 0; cell < std::ssize(after); ++cell) {
    if (after[cell].sign == '[') throw InputError("after ->, a cell has one state, or is ? or *");
    if (after[cell].is_wild()) {
      while (!before[source].is_wild()) ++source;
      if (source != cell) writes.push_back({.site = cell, .from = source});
      ++source;
    } else if (before[cell].is_wild() || after[cell].states != before[cell].states) {
      writes.push_back({cell, static_cast<State>(std::countr_zero(after[cell].states))});
    }
  }
  return writes;
}

/// A piece arrives at the last cell that gets a stone, from the first other cell that could hold
/// it.
Route route_of(const std::vector<Cell>& before, const std::vector<Write>& writes) {
  Route route;
  States piece = 0;
  for (const Write& write : writes) {
    if (write.is_carried() || write.to == kEmpty) continue;
    route.to = static_cast<std::int16_t>(write.site);
    piece = just(write.to);
  }
  const auto leaves = [&](const Write& write) {
    return write.site != route.to && !before[write.site].is_wild() &&
           (before[write.site].states & piece) != 0;
  };
  if (const auto origin = std::ranges::find_if(writes, leaves); origin != writes.end())
    route.from = static_cast<std::int16_t>(origin->site);
  return route;
}

RewritePattern pattern_of(const std::vector<Cell>& before, std::vector<Write> writes) {
  RewritePattern pattern{
      .rewrite = {.route = route_of(before, writes), .writes = std::move(writes)}};
  // A ? that stays as it is says nothing, and may be off the board.
  std::vector<int> place(before.size());
  for (int cell = 0; cell < std::ssize(before); ++cell) {
    const auto& [x, y, sign, states] = before[cell];
    if (sign == '#' ||
        (sign == '?' && std::ranges::count(pattern.rewrite.writes, cell, &Write::site) == 0))
      continue;
    place[cell] = static_cast<int>(pattern.marks.size());
    pattern.marks.push_back({x, y, states});
    pattern.rewrite.needs.push_back({cell, states});
  }
  for (const Cell& cell : before) {
    if (cell.sign == '#') pattern.marks.push_back({cell.x, cell.y, 0});
  }
  pattern.rewrite = pattern.on(place);
  pattern.arrival = pattern.rewrite.route.to;
  if (pattern.rewrite.route.from == Route::kNone) pattern.rewrite.route = {};
  return pattern;
}

/// Splits a pattern until each cell whose content is lost has one state.
void add_cases(const RewritePattern& pattern, std::vector<RewritePattern>& cases) {
  constexpr std::size_t kMostCases = 4096;
  const auto& [route, needs, writes, guard] = pattern.rewrite;
  const auto open = std::ranges::find_if(pattern.rewrite.needs, [&own = writes](Literal literal) {
    return !std::has_single_bit(literal.states) &&
           std::ranges::count(own, literal.site, &Write::site) > 0 &&
           std::ranges::count(own, literal.site, &Write::from) == 0;
  });
  if (cases.size() == kMostCases)
    throw InputError(
        fmt::format("a move stands for more patterns than the limit of {}", kMostCases));
  if (open == needs.end()) return cases.push_back(pattern);
  for (States rest = open->states; rest != 0; rest &= rest - 1) {
    RewritePattern narrower = pattern;
    narrower.rewrite.needs[open - needs.begin()].states = rest & -rest;
    add_cases(narrower, cases);
  }
}

}  // namespace

Rewrite RewritePattern::on(const std::vector<int>& sites) const {
  Rewrite laid = moved(rewrite, sites, /*swaps_stones=*/false);
  for (std::int16_t* const site : {&laid.route.from, &laid.route.to}) {
    if (*site != Route::kNone) *site = static_cast<std::int16_t>(sites[*site]);
  }
  return laid;
}

std::vector<RewritePattern> read_rewrite_patterns(std::string_view text, std::string_view letters,
                                                  int longest) {
  std::string signs(text);
  std::erase(signs, ' ');
  const std::size_t arrow = signs.find("->");
  if (arrow == std::string::npos)
    throw InputError(R"(a move is two patterns with -> between them, as in "X. -> .X")");
  std::vector<RewritePattern> patterns;
  for (int times = 0; times <= (signs.find('(') == std::string::npos ? 0 : longest); ++times) {
    const std::vector<Cell> before = cells_of(unrolled(signs.substr(0, arrow), times), letters);
    std::vector<Write> writes =
        writes_of(before, cells_of(unrolled(signs.substr(arrow + 2), times), letters));
    if (times > 0 && std::ranges::max(before, {}, &Cell::x).x > longest + 1) break;
    if (!writes.empty()) add_cases(pattern_of(before, std::move(writes)), patterns);
  }
  if (patterns.empty()) throw InputError("the move changes nothing");
  return patterns;
}

}  // namespace posdb::rule_file
