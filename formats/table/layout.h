#pragma once

#include "formats/io/bytes.h"
#include "generator/position.h"

namespace posdb {

/// One way of finding results in a container's data chunks. Thread-safe.
class Layout {
 public:
  Layout() = default;
  Layout(const Layout&) = delete;
  Layout& operator=(const Layout&) = delete;
  virtual ~Layout() = default;

  /// Every state of `position` is one that its site can take.
  virtual Outcome outcome(const Position& position) const = 0;

  /// Throws Malformed unless this is a well-formed content for the chunk.
  virtual void check_chunk(std::size_t chunk, ByteView content) const = 0;
};

}  // namespace posdb
