#include "solver/diagram/finish/flat_diagram.h"

#include "solver/diagram/store/first_met.h"
#include "solver/runtime/parallel.h"

namespace posdb::diagram {
namespace {

/// A file has a level for each of two twin cells. `edges` has nine for each node, by the first cell
/// and then the second; each distinct three of them become a node of the second level.
void split_twin(const Buffer<Edge>& edges, FlatDiagram& diagram, MemoryBudget& budget) {
  const Buffer<std::uint64_t> keys(budget, edges.size() / 3);
  for (std::size_t i = 0; i < keys.size(); ++i)
    keys[i] = std::uint64_t{edges[3 * i]} << 32 | edges[3 * i + 1];
  {
    const Numbering first_two = number_as_first_met(keys.span(), budget);
    for (std::size_t i = 0; i < keys.size(); ++i)
      keys[i] = std::uint64_t{first_two.references[i]} << 32 | edges[3 * i + 2];
  }
  Numbering rows = number_as_first_met(keys.span(), budget);
  Buffer<Edge> second_level(budget, 3 * rows.distinct.size());
  for (std::size_t i = 0, next = 0; i < keys.size(); ++i) {
    if (target(rows.references[i]) == next)
      std::copy_n(&edges[3 * i], 3, &second_level[3 * next++]);
  }
  diagram.edges.push_back(std::move(rows.references));
  diagram.edges.push_back(std::move(second_level));
}

}  // namespace

FlatDiagram flatten(const Forest& forest, const SiteOrder& order, const Scoring& scoring,
                    Scores solution, MemoryBudget& budget, const JobControl& control) {
  FlatDiagram diagram{order, {}, {}};
  Buffer<Scores> nodes(budget, 1);
  nodes[0] = solution;
  for (const Level& level : levels_of(order)) {
    control.check();
    std::vector<std::size_t> states(level.states);
    for (std::size_t i = 0; i < states.size(); ++i)
      states[i] = level.is_twin() ? twin_state(i / 3, i % 3) : i;
    Buffer<Scores> children(budget, nodes.size() * states.size());
    forest.split(nodes.span(), states, children.span());
    Numbering numbering = number_as_first_met(children.span(), budget);
    children.resize(0);
    nodes = std::move(numbering.distinct);
    if (level.is_twin()) {
      split_twin(numbering.references, diagram, budget);
    } else {
      diagram.edges.push_back(std::move(numbering.references));
    }
  }
  for (const Scores leaf : nodes) diagram.leaves.push_back(scoring.entry(leaf));
  return diagram;
}

Bytes write_diagram(const FlatDiagram& diagram, bool with_depth, ContainerWriter& out,
                    const JobControl& control) {
  constexpr int kZstdLevel = 3;
  std::vector<std::uint32_t> nodes;
  for (std::size_t level = 0; level <= diagram.edges.size(); ++level)
    nodes.push_back(static_cast<std::uint32_t>(diagram.nodes(level)));
  const DiagramShape shape(diagram.order, nodes);
  for (std::size_t level = 0; level < shape.levels(); ++level) {
    std::vector<std::span<const Edge>> pieces;
    std::vector<std::uint32_t> met_before = {0};
    for (std::size_t chunk = shape.first_chunk(level); chunk < shape.first_chunk(level + 1);
         ++chunk) {
      const auto [first, count] = shape.edge_range(chunk);
      pieces.emplace_back(diagram.edges[level].span().subspan(first, count));
      met_before.push_back(
          std::max(met_before.back(), target(std::ranges::max(pieces.back())) + 1));
    }
    parallel_in_order(pieces.size(), [&](std::size_t i) {
      control.check();
      return [&out, chunk = pack(encode_edges(pieces[i], met_before[i]), kZstdLevel)] {
        out.append(chunk);
      };
    });
  }
  out.append(pack(encode_leaves(diagram.leaves, with_depth), kZstdLevel));
  return shape.encode();
}

FlatDiagram read_diagram(const DiagramLayout& layout, MemoryBudget& budget) {
  const DiagramShape& shape = layout.shape();
  FlatDiagram diagram{shape.order(), {}, layout.leaves()};
  for (std::size_t level = 0; level < shape.levels(); ++level) {
    diagram.edges.emplace_back(budget, shape.nodes(level) * shape.states(level));
  }
  parallel_each(shape.chunks() - 1, [&](std::size_t chunk) {
    std::ranges::copy(layout.edges(chunk),
                      &diagram.edges[shape.level_of(chunk)][shape.edge_range(chunk).first]);
  });
  return diagram;
}

}  // namespace posdb::diagram
