#include "formats/table/diagram_layout.h"

#include <algorithm>
#include <bit>

namespace posdb {
namespace {

constexpr std::size_t kChunkEdges = 1 << 14;
constexpr std::uint64_t kMostNodesInLevel = std::uint64_t{1} << 40;

}  // namespace

SiteOrder::SiteOrder(const Game& game, const Position& root, std::vector<int> order,
                     std::vector<int> mirror_order)
    : kind(game.kind()), sites(std::move(order)), in_mirror(std::move(mirror_order)) {
  for (const int site : sites) states.push_back(game.rules().states_from(root, site));
}

DiagramShape::DiagramShape(SiteOrder order, std::vector<std::uint64_t> nodes)
    : order_(std::move(order)), nodes_(std::move(nodes)) {
  for (std::size_t level = 0; level < levels(); ++level) {
    chunk_bits_.push_back(std::countr_zero(nodes_in_chunk(states(level))));
    first_chunk_.push_back(first_chunk_.back() + ((nodes_[level] - 1) >> chunk_bits_[level]) + 1);
  }
}

std::size_t DiagramShape::nodes_in_chunk(std::size_t states) {
  return std::bit_floor(kChunkEdges / states | 1);
}

Bytes DiagramShape::encode() const {
  ByteWriter out;
  out.list(order_.sites);
  out.list(order_.in_mirror);
  out.list(nodes_);
  return out.take();
}

DiagramShape DiagramShape::decode(const Game& game, const Position& root, ByteView bytes) {
  require(!game.structure().pieces_move);
  ByteReader in(bytes);
  auto sites = in.list<int>();
  auto in_mirror = in.list<int>();
  auto nodes = in.list<std::uint64_t>();
  require(in.at_end() && std::ranges::is_permutation(sites, game.rules().open_sites(root)) &&
          in_mirror.size() == sites.size() && nodes.size() == sites.size() + 1);
  for (std::size_t level = 0; level < sites.size(); ++level) {
    if (in_mirror[level] == sites[level]) continue;
    require(game.kind() == SiteKind::Cell && level + 1 < sites.size() &&
            in_mirror[level] == sites[level + 1] && in_mirror[level + 1] == sites[level]);
    ++level;
  }
  require(nodes[0] == 1 &&
          std::ranges::all_of(nodes, [](auto count) { return count - 1 < kMostNodesInLevel; }));
  return {{game, root, std::move(sites), std::move(in_mirror)}, std::move(nodes)};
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
Bytes encode_edges(std::span<const Edge> edges, std::uint64_t first_new) {
  ByteWriter out;
  out.varint(first_new);
  Edge next_new = 2 * first_new;
  for (const Edge edge : edges) {
    out.varint(next_new - edge);
    if (edge == next_new) next_new += 2;
  }
  return out.take();
}

std::vector<Edge> decode_edges(const DiagramShape& shape, std::size_t chunk, ByteView content) {
  const std::size_t targets = shape.nodes(shape.level_of(chunk) + 1);
  ByteReader in(content);
  std::uint64_t next_new = 2 * in.varint(targets);
  std::vector<Edge> edges(shape.edge_range(chunk).second);
  for (Edge& edge : edges) {
    edge = next_new - in.varint(next_new);
    if (edge == next_new) next_new += 2;
  }
  require(in.at_end() && next_new <= 2 * targets);
  return edges;
}

Bytes encode_leaves(std::span<const Entry> leaves, bool with_depth) {
  ByteWriter out;
  for (const Entry& leaf : leaves) {
    out.varint(index(leaf.outcome));
    if (!with_depth) continue;
    for (const int length : leaf.lengths) out.varint(length);
  }
  return out.take();
}

std::vector<Entry> decode_leaves(const DiagramShape& shape, bool with_depth, ByteView content) {
  std::vector<Entry> leaves;
  for (ByteReader in(content); !in.at_end();) {
    leaves.push_back({static_cast<Outcome>(in.varint(kOutcomeCount - 1))});
    if (with_depth) leaves.back().lengths = {in.integer(), in.integer()};
  }
  require(leaves.size() == shape.nodes(shape.levels()));
  return leaves;
}

DiagramLayout::DiagramLayout(const Container& container, const Game& game, const Header& header,
                             std::size_t cache_bytes)
    : container_(container),
      shape_(DiagramShape::decode(game, header.root, header.layout)),
      cache_(container.chunks(), cache_bytes) {
  require(shape_.chunks() == container.chunks() && header.searched_cells == 0);
  leaves_ = container.decode(shape_.chunks() - 1, [&](ByteView content) {
    return decode_leaves(shape_, header.has_depth, content);
  });
}

StoredDiagram DiagramLayout::stored() const {
  return {shape_, leaves_, [this](std::size_t chunk) { return edges(chunk); }};
}

std::vector<Edge> DiagramLayout::edges(std::size_t chunk) const {
  return container_.decode(chunk,
                           [&](ByteView content) { return decode_edges(shape_, chunk, content); });
}

void DiagramLayout::check_chunk(std::size_t chunk, ByteView content) const {
  if (chunk + 1 < shape_.chunks())
    decode_edges(shape_, chunk, content);  // Opening checked the leaves.
}

std::shared_ptr<const DiagramLayout::Edges> DiagramLayout::cached(std::size_t chunk) const {
  return cache_.get(chunk, [&] {
    const std::vector<Edge> whole = edges(chunk);
    Edges halves{{whole.begin(), whole.end()}, {}};
    if (2 * shape_.nodes(shape_.level_of(chunk) + 1) > UINT32_MAX) {
      for (const Edge edge : whole) halves.high.push_back(static_cast<std::uint32_t>(edge >> 32));
    }
    return halves;
  });
}

Entry DiagramLayout::entry(const Position& position) const {
  const SiteOrder& order = shape_.order();
  Edge at = 0;
  for (std::size_t level = 0; level < shape_.levels(); ++level) {
    const int bits = shape_.chunk_bits(level);
    const State state = is_mirrored(at) ? mirrored(order.kind, position[order.in_mirror[level]])
                                        : position[order.sites[level]];
    const std::size_t row = (target(at) & ((1U << bits) - 1)) * shape_.states(level);
    at = (*cached(shape_.first_chunk(level) + (target(at) >> bits)))[row + state] ^ at % 2;
  }
  return leaf(at);
}

void DiagramLayout::outcomes(std::span<const State> positions, std::span<Outcome> results,
                             const ForEach& for_each) const {
  // If the whole diagram cannot stay decoded, one walk must do for all.
  const bool stays = shape_.chunks() * kChunkEdges * sizeof(std::uint32_t) <= cache_.max_bytes();
  const std::size_t share = stays ? std::size_t{1} << 15 : results.size();
  const std::size_t sites = positions.size() / results.size();
  for_each((results.size() - 1) / share + 1, [&](std::size_t i) {
    const std::size_t count = std::min(share, results.size() - i * share);
    walk_together(positions.subspan(i * share * sites, count * sites),
                  results.subspan(i * share, count), stays);
  });
}

/// No step waits for the one before, and chunks are fetched once.
void DiagramLayout::walk_together(std::span<const State> positions, std::span<Outcome> results,
                                  bool stays) const {
  const SiteOrder& order = shape_.order();
  const std::size_t group =
      stays ? 2048 : results.size();  // Small ones stay in the processor's cache.
  const std::size_t sites = positions.size() / results.size();
  const State swap = order.kind == SiteKind::Cell ? kLeft ^ kRight : 0;
  std::vector<std::shared_ptr<const Edges>> held(shape_.chunks());

  std::vector<Edge> at;
  for (std::size_t first = 0; first < results.size(); first += group) {
    at.assign(std::min(group, results.size() - first), 0);
    for (std::size_t level = 0; level < shape_.levels(); ++level) {
      const int bits = shape_.chunk_bits(level);
      const std::size_t states = shape_.states(level);
      const std::size_t base = shape_.first_chunk(level);
      const std::array<int, 2> site = {order.sites[level], order.in_mirror[level]};
      const State* position = positions.data() + first * sites;
      for (Edge& edge : at) {
        const std::size_t chunk = base + (target(edge) >> bits);
        if (!held[chunk]) [[unlikely]]
          held[chunk] = cached(chunk);
        const unsigned turned = edge % 2;
        const unsigned state = position[site[turned]];
        edge =
            (*held[chunk])[(target(edge) & ((1U << bits) - 1)) * states +
                           (state ^ (swap & -(turned & static_cast<unsigned>(state != kEmpty))))] ^
            turned;
        position += sites;
      }
      if (!stays) std::fill(&held[base], &held[shape_.first_chunk(level + 1)], nullptr);
    }
    std::ranges::transform(at, &results[first], [&](Edge edge) { return leaf(edge).outcome; });
  }
}

}  // namespace posdb
