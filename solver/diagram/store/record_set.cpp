#include "solver/diagram/store/record_set.h"

#include <array>
#include <cstring>

#include "posdb/error.h"
#include "solver/runtime/parallel.h"

namespace posdb::diagram {

RecordSet::RecordSet(MemoryBudget& budget, std::size_t key_size, std::size_t record_size,
                     std::uint32_t reserved)
    : key_size_(key_size),
      record_size_(record_size),
      reserved_(reserved),
      records_(budget, 0),
      slots_(budget, 0),
      claimed_(reserved) {
  constexpr std::size_t kFirstIds = 1 << 14;
  reserve(reserved + kFirstIds / record_size + 1);
}

RecordSet::Cursor RecordSet::claim_block() {
  constexpr std::size_t kIdsPerBlock = 512;
  const std::size_t block = kIdsPerBlock / record_size_ + 1;
  const std::size_t first = claimed_.fetch_add(block, std::memory_order_relaxed);
  if (first >= capacity_) throw SetFull{};
  return {static_cast<std::uint32_t>(first),
          static_cast<std::uint32_t>(std::min(first + block, capacity_))};
}

void RecordSet::reserve(std::size_t capacity) {
  if (capacity > kMaxRecords) {
    throw OutOfMemory("the diagram needs more than 2^30 nodes, which is the engine's limit");
  }
  const std::uint32_t count = capacity_ == 0 ? 0 : size();
  if (capacity_ != 0) claimed_ = count;
  drop_index();
  records_.resize(capacity * record_size_);
  slots_.resize(capacity * kSlotsPerRecord);
  capacity_ = capacity;
  number_mask_ = static_cast<std::uint32_t>(std::bit_ceil(capacity) - 1);
  constexpr std::size_t kGrain = 1 << 14;
  parallel_ranges(count, kGrain, [&](std::size_t begin, std::size_t end) {
    index(static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end));
  });
}

void RecordSet::make_blank(std::size_t count) {
  drop_index();
  capacity_ = std::max(capacity_, count + count / 32);
  records_.resize(capacity_ * record_size_);
  claimed_ = std::max<std::size_t>(count, reserved_);
}

void RecordSet::compact(const std::function<bool(std::uint32_t, std::span<NodeId>)>& keep) {
  std::uint32_t kept = reserved_;
  for (std::uint32_t number = reserved_; number < size(); ++number) {
    if (used(number) && keep(number, records(number, 1)))
      std::memmove(at(kept++), at(number), sizeof(NodeId) * record_size_);
  }
  std::ranges::fill(records(kept, size() - kept), NodeId::None);
  claimed_ = kept;
}

void RecordSet::index(std::uint32_t begin, std::uint32_t end) {
  std::array<std::uint64_t, 128> hashes{};
  for (; begin < end; begin += hashes.size()) {
    const std::uint32_t count = std::min<std::uint32_t>(hashes.size(), end - begin);
    for (std::uint32_t i = 0; i < count; ++i) {
      hashes[i] = hash(std::span<const NodeId>(at(begin + i), key_size_));
      prefetch_slot(hashes[i]);
    }
    for (std::uint32_t i = 0; i < count; ++i) {
      if (!used(begin + i)) continue;
      std::size_t place = home(hashes[i]);
      while (load(place) != 0 || !publish(place, hashes[i], begin + i)) place = after(place);
    }
  }
}

}  // namespace posdb::diagram
