#include "generator/encoding/encoder.h"

#include <cassert>

namespace posdb {

Bitboards Encoder::encode(const Position& position) const {
  assert(std::ssize(position) == sites());
  Bitboards boards;
  for (int site = 0, count = sites(); site < count; ++site) set(boards, site, position[site]);
  return boards;
}

Position Encoder::decode(const Bitboards& boards) const {
  Position position(sites());
  for (int site = 0, count = sites(); site < count; ++site) position[site] = get(boards, site);
  return position;
}

int Encoder::stones(const Position& position) const {
  const SiteKind site_kind = kind();
  int count = 0;
  for (const State state : position) count += stones_in(site_kind, state);
  return count;
}

int Encoder::max_stones() const {
  int count = 0;
  for (int site = 0; site < sites(); ++site) {
    count += stones_in(kind(), static_cast<State>(states(site) - 1));
  }
  return count;
}

}  // namespace posdb
