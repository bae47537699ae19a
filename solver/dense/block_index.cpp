#include "solver/dense/block_index.h"

#include <atomic>

#include "solver/runtime/parallel.h"

namespace posdb::dense {
namespace {

/// The kinds of the sites from `site` up, and how many of each the others need.
struct Prefix {
  BlockKey key;
  int site;
  BlockSpace::Counts counts;
};

/// Visits, in rising order, the ways to give a kind to each site from `end` up to the prefix.
template <class Visit>
void extend(const BlockSpace& space, BlockKey key, int site, int end, BlockSpace::Counts& counts,
            Visit& visit) {
  while (site > end && !space.is_open(site - 1)) --site;
  if (site == end) return visit(key);
  for (int kind = 0; kind < space.kinds(); ++kind) {
    if (counts[kind] == 0) continue;
    --counts[kind];
    extend(space, key | space.field(site - 1, kind), site - 1, end, counts, visit);
    ++counts[kind];
  }
}

/// Enough prefixes to share among the threads, each of which is soon done.
std::vector<Prefix> prefixes_of(const BlockSpace& space, const BlockSpace::Counts& counts) {
  constexpr int kLeastSitesLeft = 10;
  std::vector<Prefix> prefixes = {{0, space.sites(), counts}};
  for (int end = space.sites() - 1;
       end * space.field_bits() >= kLeastSitesLeft && prefixes.size() < 4096; --end) {
    for (Prefix& prefix : std::exchange(prefixes, {})) {
      const auto add = [&](BlockKey key) { prefixes.push_back({key, end, prefix.counts}); };
      extend(space, prefix.key, prefix.site, end, prefix.counts, add);
    }
  }
  return prefixes;
}

}  // namespace

BlockIndex::BlockIndex(const BlockSpace& space, const BlockSpace::Counts& counts,
                       MemoryBudget& budget, const JobControl& control)
    : keys_(budget, 0), slots_(budget, 0) {
  std::vector<Prefix> prefixes = prefixes_of(space, counts);
  const KeyPermutations& symmetries = space.view(Side::Left).symmetries;
  std::size_t size = 0;
  parallel_in_order(prefixes.size(), [&](std::size_t i) {
    control.check();
    std::vector<BlockKey> found;
    const auto add = [&](BlockKey key) {
      for (int symmetry = 1; std::cmp_less(symmetry, symmetries.size()); ++symmetry) {
        if (symmetries.image(key, symmetry) < key) return;
      }
      found.push_back(key);
    };
    extend(space, prefixes[i].key, prefixes[i].site, 0, prefixes[i].counts, add);
    return [&, found = std::move(found)] {
      if (size + found.size() > keys_.size()) keys_.resize((size + found.size()) * 3 / 2);
      std::ranges::copy(found, keys_.begin() + size);
      size += found.size();
    };
  });
  if (size >= UINT32_MAX) budget.refuse();
  keys_.resize(size);
  slots_.resize(std::bit_ceil(2 * size));
  shift_ = 1 + std::countl_zero(slots_.size());
  parallel_ranges(size, 1 << 14, [&](std::size_t begin, std::size_t end) {
    for (std::size_t block = begin; block < end; ++block) {
      for (std::size_t slot = first_slot(keys_[block]);; slot = (slot + 1) & (slots_.size() - 1)) {
        std::uint32_t vacant = 0;
        if (std::atomic_ref(slots_[slot])
                .compare_exchange_strong(vacant, block + 1, std::memory_order_relaxed))
          break;
      }
    }
  });
}

}  // namespace posdb::dense
