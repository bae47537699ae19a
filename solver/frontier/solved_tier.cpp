#include "solver/frontier/solved_tier.h"

#include <algorithm>

namespace posdb::frontier {
namespace {

/// Calls `visit(header, points)` for each run of a block.
template <class Visit>
void for_each_run(const Blocks& blocks, std::size_t block, Visit visit) {
  for (const std::size_t which : {kToWin, kToDraw}) {
    for (auto points = blocks.frontier(block, which); !points.empty();) {
      const auto end = points.back() >> 16 == points[0] >> 16
                           ? points.end()
                           : std::ranges::upper_bound(points, points[0] | 0xFFFF);
      const std::size_t size = std::min<std::size_t>(end - points.begin(), UINT16_MAX);
      visit(static_cast<std::uint16_t>(which << 15 | points[0] >> 16), points.first(size));
      points = points.subspan(size);
    }
  }
}

}  // namespace

void SolvedTier::add(const Blocks& blocks) {
  std::size_t size = blocks.points();
  for (std::size_t block = 0; block < blocks.occupied().size(); ++block) {
    for_each_run(blocks, block, [&](std::uint16_t /*header*/, auto /*points*/) { size += 2; });
  }
  std::uint16_t* out = allocate(size);
  for (std::size_t block = 0; block < blocks.occupied().size(); ++block) {
    const std::uint16_t* const start = out;
    for_each_run(blocks, block, [&](std::uint16_t header, std::span<const Subset> points) {
      *out++ = header;
      *out++ = static_cast<std::uint16_t>(points.size());
      out = std::copy(points.begin(), points.end(), out);  // Keeps the low halves.
    });
    places_[index_.number(blocks.occupied()[block])] = Runs(start, out - start);
  }
}

std::uint16_t* SolvedTier::allocate(std::size_t size) {
  const std::scoped_lock lock(mutex_);
  if (slabs_.empty() || used_ + size + kRunPadding > slabs_.back().size()) {
    // Slabs double from 64 KiB to 4 MiB, so that a small tier stays small.
    const std::size_t usual = std::size_t{32} << (10 + std::min<std::size_t>(slabs_.size(), 6));
    slabs_.emplace_back(budget_, std::max(size + kRunPadding, usual));
    used_ = 0;
  }
  return slabs_.back().data() + std::exchange(used_, used_ + size);
}

}  // namespace posdb::frontier
