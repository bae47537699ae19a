#include "solver/runtime/memory_budget.h"

#include <fmt/format.h>
#include <sys/mman.h>

#include <cassert>
#include <cstdlib>
#include <cstring>

#include "formats/text/units.h"
#include "posdb/error.h"

namespace posdb {
namespace {

/// From this size up, blocks come straight from the system, and go straight back.
constexpr std::size_t kMapped = std::size_t{128} << 10;
constexpr std::size_t kHugePage = std::size_t{2} << 20;
/// From this size up, blocks are on huge pages.
constexpr std::size_t kLarge = 2 * kHugePage;

constexpr auto mapped_size = MemoryBudget::mapped_size;

void* allocate(std::size_t bytes) {
  if (bytes < kMapped) return std::calloc(bytes, 1);
  bytes = mapped_size(bytes);
  void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) return nullptr;
  madvise(block, bytes, MADV_HUGEPAGE);  // The engines' time is cache and TLB misses.
  return block;
}

void deallocate(void* block, std::size_t bytes) {
  if (bytes < kMapped) {
    std::free(block);
  } else {
    munmap(block, mapped_size(bytes));
  }
}

void* reallocate(void* block, std::size_t from, std::size_t to, const ForEach& for_each) {
  // A block that becomes large is copied, or it would keep its small pages.
  if (from >= kMapped && to >= kMapped && (from >= kLarge || to < kLarge)) {
    if (to < from)
      std::memset(static_cast<char*>(block) + to, 0,
                  std::min(from, mapped_size(to) + 4096) - to);  // It may grow again.
    void* moved = mremap(block, mapped_size(from), mapped_size(to), MREMAP_MAYMOVE);
    return moved == MAP_FAILED ? nullptr : moved;
  }
  void* fresh = allocate(to);
  if (fresh != nullptr && from != 0) {
    const std::size_t kept = std::min(from, to);
    const std::size_t piece = MemoryBudget::piece_size(to);
    for_each((kept - 1) / piece + 1, [&](std::size_t i) {
      std::memcpy(static_cast<char*>(fresh) + i * piece, static_cast<char*>(block) + i * piece,
                  std::min(piece, kept - i * piece));
    });
    deallocate(block, from);
  }
  return fresh;
}

}  // namespace

/// The system puts a mapping on huge pages only if it is a whole number of them.
std::size_t MemoryBudget::mapped_size(std::size_t bytes) {
  return bytes < kLarge ? bytes : (bytes + kHugePage - 1) / kHugePage * kHugePage;
}

std::size_t MemoryBudget::piece_size(std::size_t bytes) {
  return bytes < kLarge ? kMapped : kHugePage;
}

void* MemoryBudget::resize(void* block, std::size_t from, std::size_t to, const ForEach& for_each) {
  if (to == 0) {
    release(block, from);
    return nullptr;
  }
  const std::size_t change =
      mapped_size(to) - mapped_size(from);  // Wraps round when the block shrinks.
  std::size_t used = used_;
  do {
    if (to > from && change > limit_ - std::min(limit_, used)) refuse();
  } while (!used_.compare_exchange_weak(used, used + change));
  void* resized = reallocate(block, from, to, for_each);
  if (resized == nullptr) {
    used_ -= change;
    throw OutOfMemory(fmt::format("out of memory: the system refused more than the {} in use",
                                  format_bytes(used_)));
  }
  return resized;
}

void MemoryBudget::release(void* block, std::size_t bytes) noexcept {
  assert(mapped_size(bytes) <= used_);
  deallocate(block, bytes);
  used_ -= mapped_size(bytes);
}

void MemoryBudget::refuse() const {
  throw OutOfMemory(fmt::format("out of memory: the job needs more than the {} it may use",
                                format_bytes(limit_)));
}

}  // namespace posdb
