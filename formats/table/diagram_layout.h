#pragma once

#include <span>
#include <vector>

#include "formats/table/chunk_cache.h"
#include "formats/table/container.h"
#include "formats/table/header.h"
#include "formats/table/layout.h"
#include "generator/game/game.h"

namespace posdb {

/// An edge of a stored diagram: 2 * the node it leads to on the next level, plus 1 if the players
/// change places on the way. Each level's nodes are numbered as they are first met from above.
using Edge = std::uint64_t;

constexpr std::uint64_t target(Edge edge) { return edge / 2; }
constexpr bool is_mirrored(Edge edge) { return edge % 2 != 0; }

/// Which site each level of a diagram tests. Sites that play from the root cannot change have none.
struct SiteOrder {
  SiteOrder(const Game& game, const Position& root, std::vector<int> order,
            std::vector<int> mirror_order);

  void drop_first(std::size_t count) {
    const auto drop = [&](auto& list) {
      list.erase(list.begin(), list.begin() + static_cast<std::ptrdiff_t>(count));
    };
    drop(sites);
    drop(in_mirror);
    drop(states);
  }

  SiteKind kind;
  std::vector<int> sites;
  std::vector<int> in_mirror;  ///< What it tests instead while the players have changed places.
  std::vector<std::size_t> states;
};

/// The outline of a stored diagram. After the last level come the leaves.
class DiagramShape {
 public:
  /// `nodes` has a count for each level, and then one for the leaves.
  DiagramShape(SiteOrder order, std::vector<std::uint64_t> nodes);

  /// Throws Malformed.
  static DiagramShape decode(const Game& game, const Position& root, ByteView bytes);
  Bytes encode() const;

  const SiteOrder& order() const { return order_; }
  std::size_t levels() const { return order_.sites.size(); }
  std::size_t nodes(std::size_t level) const { return nodes_[level]; }
  std::size_t states(std::size_t level) const { return order_.states[level]; }

  /// The nodes in a whole chunk, on a level with so many states.
  static std::size_t nodes_in_chunk(std::size_t states);
  /// A chunk holds 2^chunk_bits nodes of one level. The last chunk holds the leaves.
  int chunk_bits(std::size_t level) const { return chunk_bits_[level]; }
  std::size_t first_chunk(std::size_t level) const { return first_chunk_[level]; }
  std::size_t chunks() const { return first_chunk_.back() + 1; }
  std::size_t level_of(std::size_t chunk) const;
  /// Which of its level's edges a chunk holds: the first, and how many.
  std::pair<std::size_t, std::size_t> edge_range(std::size_t chunk) const;

 private:
  SiteOrder order_;
  std::vector<std::uint64_t> nodes_;
  std::vector<int> chunk_bits_;
  std::vector<std::size_t> first_chunk_ = {0};
};

Bytes encode_edges(std::span<const Edge> edges, std::uint64_t first_new);
Bytes encode_leaves(std::span<const Entry> leaves, bool with_depth);
// These throw Malformed.
std::vector<Edge> decode_edges(const DiagramShape& shape, std::size_t chunk, ByteView content);
std::vector<Entry> decode_leaves(const DiagramShape& shape, bool with_depth, ByteView content);

/// A stored diagram, for reading a level at a time.
struct StoredDiagram {
  const DiagramShape& shape;
  std::vector<Entry> leaves;
  std::function<std::vector<Edge>(std::size_t chunk)> edges;  ///< Thread-safe.
};

/// Answers from a stored diagram, with one step for each site.
class DiagramLayout final : public Layout {
 public:
  /// Throws Malformed. The container must outlive it.
  DiagramLayout(const Container& container, const Game& game, const Header& header,
                std::size_t cache_bytes);

  Entry entry(const Position& position) const override;
  void outcomes(std::span<const State> positions, std::span<Outcome> results,
                const ForEach& for_each) const override;
  void check_chunk(std::size_t chunk, ByteView content) const override;

  /// It reads afresh, past the cache.
  StoredDiagram stored() const;

 private:
  /// A decoded chunk. Edges that fit 32 bits, as nearly all tables' do, have no high words.
  struct Edges {
    std::vector<std::uint32_t> low;
    std::vector<std::uint32_t> high;

    Edge operator[](std::size_t i) const {
      return high.empty() ? low[i] : low[i] | Edge{high[i]} << 32;
    }
    std::size_t bytes() const { return (low.size() + high.size()) * sizeof(std::uint32_t); }
  };

  std::vector<Edge> edges(std::size_t chunk) const;

  void walk_together(std::span<const State> positions, std::span<Outcome> results,
                     bool stays) const;
  std::shared_ptr<const Edges> cached(std::size_t chunk) const;
  Entry leaf(Edge edge) const {
    return is_mirrored(edge) ? mirrored(leaves_[target(edge)]) : leaves_[target(edge)];
  }

  const Container& container_;
  DiagramShape shape_;
  std::vector<Entry> leaves_;
  ChunkCache<Edges> cache_;
};

}  // namespace posdb
