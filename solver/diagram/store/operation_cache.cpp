#include "solver/diagram/store/operation_cache.h"

#include "solver/runtime/parallel.h"

namespace posdb::diagram {

Operands OperationCache::Layout::operands(std::size_t set, std::uint64_t entry) const {
  const std::uint64_t tag = entry >> id_bits;
  const std::uint64_t second = tag & ((std::uint64_t{1} << (id_bits - 1)) - 1);
  const std::uint64_t first =
      tag >> (id_bits - 1) << set_bits | ((set ^ spread(second)) & set_mask);
  return {NodeId{static_cast<std::uint32_t>(first * kMirrored)},
          NodeId{static_cast<std::uint32_t>(second * kMirrored)}};
}

void OperationCache::double_size() {
  const std::size_t half = sets_.size();
  sets_.resize(2 * half);
  const Layout old = std::exchange(layout_, Layout(layout_.set_bits + 1));
  // Each set parts in two: its entries stay, or move up by `half`.
  constexpr std::size_t kGrain = 1 << 14;
  parallel_ranges(half, kGrain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t set = begin; set < end; ++set) {
      std::array<Set, 2> parts{};
      std::array<std::size_t, 2> filled{};
      for (const std::uint64_t entry : sets_[set]) {
        if (entry == 0) continue;
        const Operands operands = old.operands(set, entry);
        const std::uint64_t result = entry & ((std::uint64_t{1} << old.id_bits) - 1);
        const std::size_t part = layout_.set(operands) >> old.set_bits;
        parts[part][filled[part]++] = layout_.tag(operands) | result;
      }
      sets_[set] = parts[0];
      sets_[set + half] = parts[1];
    }
  });
}

void OperationCache::reset(int set_bits) {
  sets_.reset(std::size_t{1} << set_bits);
  layout_ = Layout(set_bits);
}

}  // namespace posdb::diagram
