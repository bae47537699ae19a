#pragma once

#include <bit>
#include <cassert>
#include <cstdint>
#include <optional>
#include <vector>

#include "generator/encoding/hashing.h"

namespace posdb {

/// A flat hash map from two numbers, not both 0, to a third. The value algebra spends its time
/// here.
class ResultCache {
 public:
  std::optional<std::uint32_t> find(std::uint32_t a, std::uint32_t b) const {
    const Entry& entry = entries_[place(a, b)];
    return entry.a == a && entry.b == b ? std::optional(entry.result) : std::nullopt;
  }

  void insert(std::uint32_t a, std::uint32_t b, std::uint32_t result) {
    assert((a | b) != 0);
    if (2 * ++size_ > entries_.size()) {
      std::vector<Entry> old(2 * entries_.size());
      old.swap(entries_);
      for (const Entry& entry : old) {
        if ((entry.a | entry.b) != 0) entries_[place(entry.a, entry.b)] = entry;
      }
    }
    entries_[place(a, b)] = {a, b, result};
  }

  std::size_t size() const { return size_; }
  /// With room for the next doubling.
  std::size_t bytes() const { return 3 * entries_.size() * sizeof(Entry); }

 private:
  struct Entry {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    std::uint32_t result = 0;
  };

  std::size_t place(std::uint32_t a, std::uint32_t b) const {
    const std::size_t mask = entries_.size() - 1;
    std::size_t at = (a * kGoldenRatio + b * 0xC2B2AE3D27D4EB4F) >> std::countl_zero(mask);
    while ((entries_[at].a | entries_[at].b) != 0 && (entries_[at].a != a || entries_[at].b != b))
      at = (at + 1) & mask;
    return at;
  }

  std::vector<Entry> entries_ = std::vector<Entry>(64);
  std::size_t size_ = 0;
};

}  // namespace posdb
