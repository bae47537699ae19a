#include "generator/rule_file/lattice.h"

#include <array>
#include <tuple>

namespace posdb::rule_file {
namespace {

using Pattern = Lattice::Pattern;

constexpr std::array<std::string_view, 8> kBorders = {
    "top", "bottom", "left", "right", "top left", "top right", "bottom left", "bottom right"};

bool is_on_border(Board board, int cell, std::string_view name) {
  const int x = board.x(cell);
  const int y = board.y(cell);
  const int row = y % board.rows_in_layer();
  if (name == "top") return row == 0;
  if (name == "bottom")
    return row == board.rows_in_layer() - 1 && board.shape != Board::Shape::Triangle;
  if (board.layers > 1 && (name == "front" || name == "back"))
    return y / board.rows_in_layer() == (name == "front" ? 0 : board.layers - 1);
  if (board.shape == Board::Shape::Hexagon) {
    if (name.starts_with("top ") ? y > board.rows / 2
                                 : !name.starts_with("bottom ") || y < board.rows / 2)
      return false;
    name.remove_prefix(name.find(' ') + 1);
  }
  return (name == "left" && !board.contains(x - 1, y)) ||
         (name == "right" && !board.contains(x + 1, y));
}

/// In each order of the three axes, and each way along each.
std::vector<Pattern> turned_in_space(const Pattern& pattern) {
  std::vector<Pattern> all;
  std::array axes = {0, 1, 2};
  do {
    for (int flips = 0; flips < 8; ++flips) {
      for (Lattice::Mark& mark : all.emplace_back(pattern)) {
        const auto along = [flips, &axes, place = std::array{mark.x, mark.y, mark.z}](int axis) {
          return (flips >> axis & 1) != 0 ? -place[axes[axis]] : place[axes[axis]];
        };
        mark = {along(0), along(1), mark.states, along(2)};
      }
    }
  } while (std::ranges::next_permutation(axes).found);
  return all;
}

}  // namespace

Lattice Lattice::along(const Graph& graph) {
  Lattice lattice{.wraps = true};
  std::vector<int>& row = lattice.lines.emplace_back();
  int next = 0;
  for (int site = graph.size() - 1; site >= 0; --site) {
    if (graph.degree(site) > 2) return {};
    if (graph.degree(site) < 2) std::tie(next, lattice.wraps) = std::pair(site, false);
  }
  for (CellSet seen; next < graph.size();) {
    seen.insert(row.emplace_back(next));
    next = graph.size();
    for (const int other : graph.neighbours(row.back())) {
      if (!seen.contains(other)) next = std::min(next, other);
    }
  }
  return std::ssize(row) == graph.size() ? lattice : Lattice{};
}

int Lattice::span() const {
  int most = std::max(board.columns, board.rows);
  for (const std::vector<int>& line : lines) most = std::max(most, static_cast<int>(line.size()));
  return most;
}

std::optional<int> Lattice::cell_at(int x, int y, int z) const {
  const auto within = [this](int place, int size) {
    return wraps ? (place % size + size) % size : place;
  };
  if (!lines.empty()) {
    const std::vector<int>& row = lines[z];
    x = within(x, static_cast<int>(row.size()));
    return y == 0 && x >= 0 && x < std::ssize(row) ? std::optional(row[x]) : std::nullopt;
  }
  x = within(x, board.columns);
  y = within(y, board.rows);
  if (y < 0 || y >= board.rows_in_layer()) return std::nullopt;
  y += z * board.rows_in_layer();
  return board.contains(x, y) ? std::optional(board.cell(x, y)) : std::nullopt;
}

Graph Lattice::graph() const {
  Graph graph(board.cells());
  for (const Term& pair : slid(turned({{0, 0, 1}, {1, 0, 1}})))
    graph.add_edge(pair[0].site, pair[1].site);
  return graph;
}

std::optional<CellSet> Lattice::border(std::string_view name) const {
  if (wraps) return std::nullopt;
  if (lines.size() == 1 && !lines[0].empty() && (name == "left" || name == "right"))
    return CellSet::only(name == "left" ? lines[0].front() : lines[0].back());
  CellSet cells;
  for (int cell = 0; cell < board.cells(); ++cell) {
    if (is_on_border(board, cell, name)) cells.insert(cell);
  }
  return cells.empty() ? std::nullopt : std::optional(cells);
}

std::vector<CellSet> Lattice::corners_or_sides(std::string_view name) const {
  if (board.layers > 1 || (name != "corners" && name != "sides")) return {};
  std::vector<CellSet> sides;
  CellSet rim;
  CellSet corners;
  for (const std::string_view each : kBorders) {
    const std::optional<CellSet> cells = border(each);
    if (!cells) continue;
    corners |= rim & *cells;
    rim |= sides.emplace_back(*cells);
  }
  for (CellSet& side : sides) side = side - corners;
  if (name == "sides") return sides;
  sides.clear();
  for (const int corner : corners) sides.push_back(CellSet::only(corner));
  return sides;
}

std::vector<Pattern> Lattice::turned(Pattern pattern) const {
  if (board.layers > 1) return turned_in_space(pattern);
  std::vector<Pattern> all;
  if (!lines.empty()) {
    all = {pattern, pattern};
    for (Mark& mark : all[1]) mark.x = -mark.x;
    return all;
  }
  for (int turn = 0; turn < (hexagonal ? 6 : 4); ++turn) {
    for (Mark& mark : all.emplace_back(pattern)) std::swap(mark.x, mark.y);
    all.push_back(pattern);
    for (Mark& mark : pattern) mark = {-mark.y, hexagonal ? mark.x + mark.y : mark.x, mark.states};
  }
  return all;
}

std::vector<Pattern> Lattice::along_lines(const Pattern& marks) const {
  std::vector<Pattern> all = turned(marks);
  if (hexagonal || !lines.empty()) return all;
  Pattern diagonal = marks;
  for (Mark& mark : diagonal) mark.y = mark.x;
  std::ranges::copy(turned(diagonal), std::back_inserter(all));
  if (board.layers == 1) return all;
  for (Mark& mark : diagonal) mark.z = mark.x;
  std::ranges::copy(turned(diagonal), std::back_inserter(all));
  return all;
}

std::optional<Term> Lattice::placed(const Pattern& pattern, int x, int y, int z) const {
  Term term;
  CellSet used;  // Round a small torus, a pattern can meet itself.
  for (const Mark mark : pattern) {
    const std::optional<int> cell = cell_at(x + mark.x, y + mark.y, z + mark.z);
    if (cell.has_value() == (mark.states == 0) || (cell && used.contains(*cell)))
      return std::nullopt;
    if (cell) used.insert(term.emplace_back(Literal{*cell, mark.states}).site);
  }
  return term;
}

std::vector<Term> Lattice::laid(const std::vector<Pattern>& patterns) const {
  const int count = static_cast<int>(lines.size());
  const Board cells =
      lines.empty() ? board : Board{.columns = span(), .rows = count, .layers = count};
  std::vector<Term> terms;
  for (const Pattern& pattern : patterns) {
    const auto anchor = std::ranges::find_if(pattern, [](Mark mark) { return mark.states != 0; });
    for (int cell = 0; cell < cells.cells() && anchor != pattern.end(); ++cell) {
      const int y = cells.y(cell);
      if (auto term =
              placed(pattern, cells.x(cell) - anchor->x, y % cells.rows_in_layer() - anchor->y,
                     y / cells.rows_in_layer() - anchor->z))
        terms.push_back(std::move(*term));
    }
  }
  std::ranges::sort(terms);
  terms.erase(std::unique(terms.begin(), terms.end()), terms.end());
  return terms;
}

}  // namespace posdb::rule_file
