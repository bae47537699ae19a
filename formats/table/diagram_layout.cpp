#include "formats/table/diagram_layout.h"

#include <algorithm>
#include <bit>

namespace posdb {

DiagramShape::DiagramShape(const Game& game, std::vector<int> order,
                           std::vector<std::uint32_t> nodes)
    : order_(std::move(order)), nodes_(std::move(nodes)) {
  constexpr std::size_t kChunkEdges = 1 << 14;
  for (std::size_t level = 0; level < levels(); ++level) {
    states_.push_back(game.encoder().states(order_[level]));
    chunk_bits_.push_back(std::countr_zero(std::bit_floor(kChunkEdges / states_[level] | 1)));
    first_chunk_.push_back(first_chunk_.back() + ((nodes_[level] - 1) >> chunk_bits_[level]) + 1);
  }
}

Bytes DiagramShape::encode() const {
  ByteWriter out;
  out.list(order_);
  out.list(nodes_);
  return out.take();
}

DiagramShape DiagramShape::decode(const Game& game, ByteView bytes) {
  ByteReader in(bytes);
  auto order = in.list<int>();
  auto nodes = in.list<std::uint32_t>();
  require(in.at_end() && std::ssize(order) == game.sites() && nodes.size() == order.size() + 1);
  require(std::ranges::all_of(order, [&](int site) { return site < game.sites(); }));
  require(CellSet::of(order).size() == game.sites());
  require(nodes[0] == 1 &&
          std::ranges::all_of(nodes, [](auto count) { return count - 1 < INT32_MAX; }));
  return {game, std::move(order), std::move(nodes)};
}

std::size_t DiagramShape::level_of(std::size_t chunk) const {
  return std::ranges::upper_bound(first_chunk_, chunk) - first_chunk_.begin() - 1;
}

std::pair<std::size_t, std::size_t> DiagramShape::edge_range(std::size_t chunk) const {
  const std::size_t level = level_of(chunk);
  const std::size_t first = (chunk - first_chunk(level)) << chunk_bits(level);
  const std::size_t count = std::min(std::size_t{1} << chunk_bits(level), nodes(level) - first);
  return {first * states(level), count * states(level)};
}

// An edge is told by how far it points back from the next new node, so a new node is a zero.
Bytes encode_edges(std::span<const Edge> edges, std::uint32_t first_new) {
  ByteWriter out;
  out.varint(first_new);
  Edge next_new = 2 * first_new;
  for (const Edge edge : edges) {
    out.varint(next_new - edge);
    if (edge == next_new) next_new += 2;
  }
  return out.take();
}

std::vector<Edge> DiagramLayout::decode_edges(std::size_t chunk, ByteView content) const {
  const std::size_t targets = shape_.nodes(shape_.level_of(chunk) + 1);
  ByteReader in(content);
  std::uint64_t next_new = 2 * in.varint(targets);
  std::vector<Edge> edges(shape_.edge_range(chunk).second);
  for (Edge& edge : edges) {
    edge = static_cast<Edge>(next_new - in.varint(next_new));
    if (edge == next_new) next_new += 2;
  }
  require(in.at_end() && next_new <= 2 * targets);
  return edges;
}

Bytes encode_leaves(std::span<const Outcome> leaves) {
  ByteWriter out;
  for (const Outcome leaf : leaves) out.varint(index(leaf));
  return out.take();
}

DiagramLayout::DiagramLayout(const Container& container, const Game& game, ByteView description,
                             std::size_t cache_bytes)
    : container_(container),
      kind_(game.kind()),
      shape_(DiagramShape::decode(game, description)),
      cache_(container.chunks(), cache_bytes) {
  require(shape_.chunks() == container.chunks());
  container.decode(shape_.chunks() - 1, [&](ByteView content) {
    for (ByteReader in(content); !in.at_end();) {
      leaves_.push_back(static_cast<Outcome>(in.varint(kOutcomeCount - 1)));
    }
    require(leaves_.size() == shape_.nodes(shape_.levels()));
  });
}

std::vector<Edge> DiagramLayout::edges(std::size_t chunk) const {
  return container_.decode(chunk, [&](ByteView content) { return decode_edges(chunk, content); });
}

void DiagramLayout::check_chunk(std::size_t chunk, ByteView content) const {
  if (chunk + 1 < shape_.chunks()) decode_edges(chunk, content);  // Opening checked the leaves.
}

Outcome DiagramLayout::outcome(const Position& position) const {
  Edge at = 0;
  for (std::size_t level = 0; level < shape_.levels(); ++level) {
    const int bits = shape_.chunk_bits(level);
    const std::size_t chunk = shape_.first_chunk(level) + (target(at) >> bits);
    const auto held = cache_.get(chunk, [&] { return Edges{edges(chunk)}; });
    const State state = position[shape_.order()[level]];
    const std::size_t row = (target(at) & ((1U << bits) - 1)) * shape_.states(level);
    at = held->edges[row + (is_mirrored(at) ? mirrored(kind_, state) : state)] ^ at % 2;
  }
  return is_mirrored(at) ? mirrored(leaves_[target(at)]) : leaves_[target(at)];
}

}  // namespace posdb
