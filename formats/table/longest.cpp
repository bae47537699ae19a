#include "formats/table/longest.h"

#include <algorithm>
#include <map>

#include "formats/table/book_layout.h"
#include "formats/table/dense_layout.h"
#include "formats/table/diagram_layout.h"

namespace posdb {
namespace {

/// The first of the deepest positions that it is shown. It looks each up, as a query would.
class Deepest {
 public:
  explicit Deepest(const TableReader& table) : table_(table) {}

  void consider(const Position& position) {
    if (!table_.knows(position)) return;
    for (const Side mover : kSides) {
      const int own = table_.depth(position, mover).value_or(-1);
      if (own > depth()) found_ = {own, {mover, position}};
    }
  }

  int depth() const { return found_ ? found_->depth : -1; }
  const std::optional<Longest>& found() const { return found_; }

 private:
  const TableReader& table_;
  std::optional<Longest> found_;
};

/// No position of a leaf is deeper than this, which is -1 if it has no depth.
int depth_bound(const Entry& leaf) {
  if (leaf.outcome == Outcome::Illegal || leaf.outcome == Outcome::D) return -1;
  return std::max(std::ranges::max(leaf.lengths) - 1, 0);
}

/// Nodes are numbered as they are first met, and each chunk starts with the next new number. So a
/// binary search finds the first edge to a node, and that edge is never mirrored.
Position first_path_to(std::uint64_t node, const TableReader& table, const StoredDiagram& diagram) {
  const DiagramShape& shape = diagram.shape;
  Position position = table.header().root;
  for (std::size_t level = shape.levels(); level-- > 0;) {
    const auto starts_before = [&](std::size_t chunk) {
      return table.container().decode(
          chunk, [&](ByteView content) { return ByteReader(content).varint() <= node; });
    };
    std::size_t chunk = shape.first_chunk(level);
    for (std::size_t end = shape.first_chunk(level + 1); chunk + 1 < end;) {
      const std::size_t middle = (chunk + end) / 2;
      (starts_before(middle) ? chunk : end) = middle;
    }
    const std::vector<Edge> edges = diagram.edges(chunk);
    const auto found = std::ranges::find(edges, 2 * node);
    if (found == edges.end()) table.container().damaged("no edge leads to one of its nodes");
    const std::size_t edge = shape.edge_range(chunk).first + (found - edges.begin());
    position[shape.order().sites[level]] = static_cast<State>(edge % shape.states(level));
    node = edge / shape.states(level);
  }
  return position;
}

/// A branch and bound over all the paths of a diagram.
class PathSearch {
 public:
  PathSearch(const TableReader& table, const StoredDiagram& diagram, Deepest& deepest)
      : game_(table.game()), diagram_(diagram), deepest_(deepest) {}

  /// The sites of this level and the later ones are as in the root.
  void search(std::size_t level, Edge at, const Position& position) {
    if (bound(level, target(at)) <= deepest_.depth()) return;
    const Rules& rules = game_.rules();
    const bool stays_over =
        !game_.formulas().stops_at_end && rules.legal(position) && rules.ending(position);
    if (level == diagram_.shape.levels() || (stays_over && game_.kind() == SiteKind::Cell))
      return deepest_.consider(position);
    const SiteOrder& order = diagram_.shape.order();
    Position next = position;
    for (std::size_t i = 0; i < order.states[level]; ++i) {
      const auto state = static_cast<State>(i);
      next[is_mirrored(at) ? order.in_mirror[level] : order.sites[level]] =
          is_mirrored(at) ? mirrored(order.kind, state) : state;
      search(level + 1, edge(level, target(at), i) ^ at % 2, next);
    }
  }

 private:
  Edge edge(std::size_t level, std::uint64_t node, std::size_t state) {
    const DiagramShape& shape = diagram_.shape;
    const std::size_t chunk = shape.first_chunk(level) + (node >> shape.chunk_bits(level));
    if (!chunks_.contains(chunk)) chunks_[chunk] = diagram_.edges(chunk);
    return chunks_[chunk][node * shape.states(level) + state - shape.edge_range(chunk).first];
  }

  int bound(std::size_t level, std::uint64_t node) {
    if (level == diagram_.shape.levels()) return depth_bound(diagram_.leaves[node]);
    const auto [known, is_new] = bounds_.try_emplace({level, node}, -1);
    for (std::size_t i = 0; is_new && i < diagram_.shape.states(level); ++i)
      known->second = std::max(known->second, bound(level + 1, target(edge(level, node, i))));
    return known->second;
  }

  const Game& game_;
  const StoredDiagram& diagram_;
  Deepest& deepest_;
  std::map<std::size_t, std::vector<Edge>> chunks_;
  std::map<std::pair<std::size_t, std::uint64_t>, int> bounds_;
};

void look_in_diagram(const TableReader& table, const StoredDiagram& diagram, Deepest& deepest) {
  const auto leaf = std::ranges::max_element(diagram.leaves, {}, depth_bound);
  deepest.consider(first_path_to(leaf - diagram.leaves.begin(), table, diagram));
  // That position was finished, and so its lengths meant nothing. Such lengths are small, and are
  // the greatest only where all play is very short.
  if (deepest.depth() < depth_bound(*leaf))
    PathSearch(table, diagram, deepest).search(0, 0, table.header().root);
}

Position position_in_block(const BlockSpace& space, BlockKey key, std::uint64_t number) {
  Position position(space.sites());
  for (int site = 0; site < space.sites(); ++site) {
    const int kind = space.kind_at(key, site);
    position[site] = space.is_open(site) ? space.state_of(kind) : space.fixed_state(site);
    if (!space.has_variables() || kind != 1) continue;
    position[site] = number % 2 == 0 ? kLeft : kRight;
    number /= 2;
  }
  return position;
}

void look_in_dense(const TableReader& table, const DenseLayout& layout, Deepest& deepest) {
  const BlockSpace& space = layout.shape().space;
  for (std::size_t chunk = 0; chunk < table.container().chunks(); ++chunk) {
    if (layout.shape().deepest_chunk.value_or(chunk) != chunk) continue;
    const auto [length, mover, key, number] = layout.cached(chunk)->longest();
    const std::uint64_t whole = layout.index().first_number(chunk) + number;
    Position position =
        position_in_block(space, key, space.view(mover).complements ? ~whole : whole);
    const BlockSpace::Counts& counts =
        layout.shape().sections[layout.index().section_of(chunk)].counts;
    position.insert(position.end(), counts.begin() + space.kinds(), counts.end());  // The hands.
    if (length - 1 > deepest.depth()) deepest.consider(position);
  }
}

void look_in_book(const TableReader& table, const BookLayout& layout, Deepest& deepest) {
  for (std::size_t chunk = 0; chunk < table.container().chunks(); ++chunk) {
    for (const BookRecord& record : layout.records(chunk)) {
      if (record.result != Result::Draw && record.depth > deepest.depth())
        deepest.consider(record.situation.position);
    }
  }
}

}  // namespace

std::optional<Longest> longest_of(const TableReader& table) {
  if (!table.has_depths()) return std::nullopt;
  Deepest deepest(table);
  if (const auto* const diagram = dynamic_cast<const DiagramLayout*>(&table.layout()))
    look_in_diagram(table, diagram->stored(), deepest);
  if (const auto* const dense = dynamic_cast<const DenseLayout*>(&table.layout()))
    look_in_dense(table, *dense, deepest);
  if (const auto* const book = dynamic_cast<const BookLayout*>(&table.layout()))
    look_in_book(table, *book, deepest);
  return deepest.found();
}

}  // namespace posdb
