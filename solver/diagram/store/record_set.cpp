#include "solver/diagram/store/record_set.h"

#include <bit>
#include <cassert>
#include <vector>

#include "posdb/error.h"
#include "solver/runtime/parallel.h"

namespace posdb::diagram {

RecordSet::RecordSet(MemoryBudget& budget, Shape shape)
    : shape_(shape),
      row_mask_((shape.base & -shape.base) - 1),
      low_(budget, 0),
      high_(budget, 0),
      slots_(budget, 0) {
  clear();
}

void RecordSet::clear() {
  seal();
  claimed_ = shape_.reserved;
  resize(shape_.reserved);
  reserve(capacity_, in_turn);
}

bool RecordSet::claim_block(Cursor& cursor) {
  // Cores vie for the cache lines where their blocks meet; but a seal wastes the rest of each.
  constexpr std::size_t kBlocksEach = 128;
  const std::size_t ids = capacity_ * shape_.ids / (kBlocksEach * thread_count());
  const std::size_t block = std::clamp<std::size_t>(ids, 256, 4096) / shape_.ids + 1;
  const std::size_t first = claimed_.fetch_add(block, std::memory_order_relaxed);
  if (first < capacity_) cursor = {first, std::min(first + block, capacity_), seals_};
  return first < capacity_;
}

void RecordSet::resize(std::size_t capacity, const ForEach& for_each) {
  if (has_long_ids()) high_.resize(capacity * shape_.ids, for_each);
  low_.resize(capacity * shape_.ids, for_each);
  capacity_ = capacity;
}

void RecordSet::reserve(std::size_t capacity, const ForEach& for_each) {
  assert(capacity >= size());
  if (shape_.base + capacity > kMaxRecords)
    throw OutOfMemory(
        "a level of the diagram needs more than 2^34 nodes, which is the engine's limit");
  const std::size_t count = claimed_ = size();
  resize(capacity, for_each);
  const int number_bits = std::bit_width(shape_.base + capacity);
  constexpr int kMostBitsBesideTag = 29;
  wide_ = static_cast<int>(number_bits > kMostBitsBesideTag);
  tag_mask_ = (wide_ != 0 ? UINT64_MAX : UINT32_MAX) >> number_bits << number_bits;
  places_ = (capacity - shape_.reserved) * 5 / 4 + 2;
  slots_.resize(places_ << wide_, for_each);
  slots_.zero(for_each);
  constexpr std::size_t kGrain = 1 << 12;
  for_each((count - shape_.reserved + kGrain - 1) / kGrain, [&](std::size_t part) {
    const std::size_t first = shape_.reserved + part * kGrain;
    index(first, std::min(count, first + kGrain));
  });
}

std::span<std::uint8_t> RecordSet::bytes(std::size_t first, std::size_t count, bool high) const {
  if (high) return high_.span().subspan(start(first), count * shape_.ids);
  return {reinterpret_cast<std::uint8_t*>(low_.data() + start(first)),
          count * shape_.ids * sizeof(Word)};
}

void RecordSet::make_blank(std::size_t count) {
  drop_index();
  resize(std::max(capacity_, count + count / 16));
  claimed_ = std::max(count, shape_.reserved);
}

void RecordSet::index(std::size_t begin, std::size_t end) {
  std::vector<Lookup> lookups(end - begin);
  for (std::size_t row = begin; row < end; ++row)
    lookups[row - begin] =
        locate(hash(shape_.key_ids, [&](std::size_t i) { return id(start(row) + i); }));
  prefetching(
      lookups.size(), [&](std::size_t i) { aim_to_add(lookups[i]); },
      [&](std::size_t i) {
        if (!used(begin + i)) return;
        std::size_t place = lookups[i].place;
        while (load(place) != 0 || !publish(place, lookups[i].hash, shape_.base + begin + i))
          place = after(place);
      });
}

}  // namespace posdb::diagram
