#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "generator/encoding/position.h"

namespace posdb {

/// Turns positions into bitboards and back, and numbers them within each tier: the arrangements,
/// legal or not, that have one stone count. Immutable, so any number of threads may share one.
class Encoder {
 public:
  using Visitor = std::function<void(const Bitboards&)>;

  Encoder() = default;
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  virtual ~Encoder() = default;

  virtual SiteKind kind() const = 0;
  virtual int sites() const = 0;
  /// A site's states are 0 to states(site) - 1.
  virtual int states(int site) const = 0;

  virtual State get(const Bitboards& boards, int site) const = 0;
  virtual void set(Bitboards& boards, int site, State state) const = 0;

  /// Throws InputError if the tier has 2^64 arrangements or more.
  virtual std::uint64_t tier_size(int stones) const = 0;

  /// Visits arrangements `begin` to `end` - 1 of a tier. It starts anywhere at little cost, so a
  /// tbb::blocked_range over [0, tier_size) may be split freely.
  virtual void enumerate(int stones, std::uint64_t begin, std::uint64_t end,
                         const Visitor& visit) const = 0;

  Bitboards encode(const Position& position) const;
  Position decode(const Bitboards& boards) const;
  int stones(const Position& position) const;
  int max_stones() const;

  Bitboards after(Bitboards boards, Move move) const {
    move.for_each_site([&](int site) { set(boards, site, move.to); });
    return boards;
  }
};

/// For cells or vertices: SiteKind::Cell or SiteKind::SharedCell.
std::unique_ptr<const Encoder> make_cell_encoder(SiteKind kind, int cells);

/// Throws InputError if they are too many.
std::unique_ptr<const Encoder> make_colour_encoder(int cells, int colours);
/// For heaps of up to the given sizes.
std::unique_ptr<const Encoder> make_heap_encoder(const std::vector<int>& heaps);

}  // namespace posdb
