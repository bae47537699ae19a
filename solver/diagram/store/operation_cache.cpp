#include "solver/diagram/store/operation_cache.h"

namespace posdb::diagram {

namespace {

// A set with long ids:  | lock | tag | result | unused |

/// Runs `work` unless another thread is at the set.
template <class Work>
void if_free(std::uint64_t& lock, Work work) {
  if (std::atomic_ref(lock).exchange(1, std::memory_order_acquire) != 0) return;
  work();
  std::atomic_ref(lock).store(0, std::memory_order_release);
}

}  // namespace

NodeId OperationCache::find_long(Place place) {
  Set& set = *place.set;
  NodeId result = NodeId::None;
  if_free(set[0], [&] { result = set[1] == place.tag ? NodeId{set[2]} : result; });
  return result;
}

void OperationCache::store_long(Place place, NodeId result) {
  Set& set = *place.set;
  if_free(set[0], [&] {
    set[1] = place.tag;
    set[2] = bits(result);
  });
}

Operands OperationCache::View::operands(std::size_t set, std::uint64_t entry) const {
  const std::uint64_t tag = entry >> id_bits_;
  const std::uint64_t second = tag & result_mask_ / 2;
  const std::uint64_t first =
      tag >> (id_bits_ - 1) << set_bits_ | ((set ^ spread(second)) & set_mask_);
  return {NodeId{first * kMirrored}, NodeId{second * kMirrored}};
}

void OperationCache::reset(int set_bits) {
  set_bits =
      std::max(set_bits, 2 * View::kLongestOperand - 64);  // So that a long tag fits its word.
  sets_.reset(std::size_t{1} << set_bits);
  view_ = {sets_.data(), set_bits, view_.has_long_ids_};
}

void OperationCache::admit(std::uint64_t end, const ForEach& for_each) {
  // Past this, a cache that is large enough for short entries would outweigh the nodes.
  constexpr std::uint64_t kMostForShort = std::uint64_t{1} << 29;
  end_ = end;
  if (end > kMostForShort && !std::exchange(view_.has_long_ids_, true)) reset(view_.set_bits_);
  while (view_.end() < std::min(end, kMaxRecords)) double_size(for_each);
}

void OperationCache::double_size(const ForEach& for_each) {
  if (view_.has_long_ids_) return reset(view_.set_bits_ + 1);
  const std::size_t half = sets_.size();
  sets_.resize(2 * half);
  const View before = std::exchange(view_, {sets_.data(), view_.set_bits_ + 1, false});
  // Each set parts in two: its entries stay, or move up by `half`.
  constexpr std::size_t kGrain = 1 << 13;
  for_each((half - 1) / kGrain + 1, [&, before, after = view_](std::size_t piece) {
    for (std::size_t set = piece * kGrain; set < std::min(half, (piece + 1) * kGrain); ++set) {
      std::array<std::size_t, 2> filled{};
      for (const std::uint64_t entry : std::exchange(sets_[set], {})) {
        if (entry == 0) break;
        const Place place = after.place(before.operands(set, entry));
        (*place.set)[filled[static_cast<std::size_t>(place.set != &sets_[set])]++] =
            place.tag | (entry & before.result_mask_);
      }
    }
  });
}

bool OperationCache::halve() {
  const std::size_t before = bytes();
  if (View(nullptr, view_.set_bits_ - 1, view_.has_long_ids_).end() >= end_)
    reset(view_.set_bits_ - 1);
  return bytes() < before;
}

}  // namespace posdb::diagram
