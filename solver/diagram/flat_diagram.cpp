#include "solver/diagram/flat_diagram.h"

#include "solver/diagram/first_met.h"
#include "solver/diagram/scoring.h"
#include "solver/runtime/parallel.h"

namespace posdb::diagram {

FlatDiagram flatten(const Forest& forest, const Levels& levels, Pair solution, MemoryBudget& budget,
                    const JobControl& control) {
  FlatDiagram diagram{levels, {}, {}};
  Buffer<Pair> nodes(budget, 1);
  nodes[0] = solution;
  for (const std::size_t states : levels.states) {
    control.check();
    const Buffer<Pair> children(budget, nodes.size() * states);
    forest.split(nodes.span(), states, children.span());
    Numbering numbering = number_as_first_met(children.span(), Mirrors::Merged, budget);
    diagram.edges.push_back(std::move(numbering.references));
    nodes = std::move(numbering.distinct);
  }
  for (const Pair leaf : nodes) diagram.leaves.push_back(Scoring::outcome(leaf));
  return diagram;
}

Bytes write_diagram(const FlatDiagram& diagram, const Game& game, ContainerWriter& out) {
  constexpr int kZstdLevel = 3;
  std::vector<std::uint32_t> nodes;
  for (std::size_t level = 0; level <= diagram.levels.size(); ++level) {
    nodes.push_back(static_cast<std::uint32_t>(diagram.nodes(level)));
  }
  const DiagramShape shape(game, diagram.levels.sites, nodes);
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
    std::vector<PackedChunk> packed(pieces.size());
    parallel_each(pieces.size(), [&](std::size_t i) {
      packed[i] = pack(encode_edges(pieces[i], met_before[i]), kZstdLevel);
    });
    for (const PackedChunk& chunk : packed) out.append(chunk);
  }
  out.append(pack(encode_leaves(diagram.leaves), kZstdLevel));
  return shape.encode();
}

FlatDiagram read_diagram(const DiagramLayout& layout, const Game& game, MemoryBudget& budget) {
  const DiagramShape& shape = layout.shape();
  FlatDiagram diagram{Levels(game, shape.order()), {}, layout.leaves()};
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
