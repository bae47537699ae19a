#include "solver/diagram/finish/level_writer.h"

#include <algorithm>

#include "solver/diagram/finish/first_met.h"
#include "solver/runtime/parallel.h"

namespace posdb::diagram {

namespace {

constexpr int kZstdLevel = 3;

/// A row for each node. Twins go by the first cell, and then by the second.
Buffer<Scores> children_of(const Writing& writing, Storage& storage) {
  const Level& level = storage.forest().levels()[writing.level];
  std::vector<std::size_t> columns(level.states);
  for (std::size_t state = 0; state < level.states; ++state)
    columns[state] = level.is_twin() ? 3 * kTwinStates[state][0] + kTwinStates[state][1] : state;
  Buffer<Scores> children(storage.budget(), writing.nodes.size() * level.states);
  children.populate(parallel_each);
  constexpr std::size_t kGrain = 1 << 13;
  parallel_ranges(
      writing.nodes.size(), kGrain / level.states + 1, [&](std::size_t begin, std::size_t end) {
        storage.forest().with_nodes(writing.level, [&](const auto nodes) {
          const Scores* const parents = &writing.nodes[begin];
          prefetching(
              end - begin,
              [&](std::size_t i) {
                nodes.prefetch(parents[i].first);
                nodes.prefetch(parents[i].second);
              },
              [&](std::size_t i) {
                Scores* const row = &children[(begin + i) * level.states];
                nodes.for_each_child(parents[i].first, [&](std::size_t state, NodeId child) {
                  row[columns[state]].first = child;
                });
                nodes.for_each_child(parents[i].second, [&](std::size_t state, NodeId child) {
                  row[columns[state]].second = child;
                });
              });
        });
      });
  return children;
}

void write_edges(std::span<const Edge> edges, std::size_t states, ContainerWriter& out,
                 const JobControl& control) {
  const std::size_t in_chunk = DiagramShape::nodes_in_chunk(states) * states;
  const auto piece = [&](std::size_t i) {
    return edges.subspan(i * in_chunk, std::min(in_chunk, edges.size() - i * in_chunk));
  };
  const std::size_t chunks = (edges.size() - 1) / in_chunk + 1;
  std::vector<std::uint64_t> met_before(chunks + 1);
  parallel_each(chunks,
                [&](std::size_t i) { met_before[i + 1] = target(std::ranges::max(piece(i))) + 1; });
  for (std::size_t i = 0; i < chunks; ++i)
    met_before[i + 1] = std::max(met_before[i], met_before[i + 1]);
  parallel_in_order(chunks, [&](std::size_t i) {
    control.check();
    return [&out, chunk = pack(encode_edges(piece(i), met_before[i]), kZstdLevel)] {
      out.append(chunk);
    };
  });
}

}  // namespace

void write_level(Writing& writing, Storage& storage, ContainerWriter& out) {
  const Level& level = storage.forest().levels()[writing.level];
  Numbering next =
      number_as_first_met<Scores>(children_of(writing, storage).span(), storage.budget());
  if (level.is_twin()) {
    // A file has a level for each cell, so each distinct three of the nine edges are a node too.
    const Numbering rows = number_as_first_met<Row>(
        {reinterpret_cast<const Row*>(next.edges.data()), next.edges.size() / 3}, storage.budget());
    write_edges(rows.edges.span(), 3, out, storage.control());
    write_edges({reinterpret_cast<const Edge*>(rows.distinct.data()), 3 * rows.distinct.size()}, 3,
                out, storage.control());
    writing.counts.push_back(rows.distinct.size());
  } else {
    write_edges(next.edges.span(), level.states, out, storage.control());
  }
  writing.counts.push_back(next.distinct.size());
  writing.nodes = std::move(next.distinct);
  ++writing.level;
}

Bytes write_leaves(const Writing& writing, const Forest& forest, ContainerWriter& out) {
  std::vector<Entry> leaves;
  for (const Scores leaf : writing.nodes) leaves.push_back(forest.scoring().entry(leaf));
  out.append(pack(encode_leaves(leaves, forest.scoring().counts_moves), kZstdLevel));
  return DiagramShape(forest.order(), writing.counts).encode();
}

}  // namespace posdb::diagram
