#include "solver/frontier/solved_tier.h"

#include <algorithm>
#include <cassert>

#include "posdb/error.h"

namespace posdb::frontier {

void SolvedTier::Batch::add(const Frontiers& frontiers) {
  for (const std::size_t which : {kToWin, kToDraw}) {
    for (auto points = frontiers[which]; !points.empty();) {
      const auto end = points.back() >> 16 == points[0] >> 16
                           ? points.end()
                           : std::ranges::upper_bound(points, points[0] | 0xFFFF);
      const std::size_t size = std::min<std::size_t>(end - points.begin(), UINT16_MAX);
      runs_.push_back(static_cast<std::uint16_t>(which << 15 | points[0] >> 16));
      runs_.push_back(static_cast<std::uint16_t>(size));
      runs_.insert(runs_.end(), points.data(), points.data() + size);  // Keeps the low halves.
      points = points.subspan(size);
    }
  }
  ends_.push_back(runs_.size());
}

void SolvedTier::add(std::size_t first, Batch& batch) {
  assert(first + batch.ends_.size() <= places_.size());
  const Place all = store(batch.runs_);
  std::size_t start = 0;
  for (const std::size_t end : batch.ends_) {
    places_[first++] = {all.start + start, static_cast<std::uint32_t>(end - start), all.slab};
    start = end;
  }
  batch.runs_.clear();
  batch.ends_.clear();
}

SolvedTier::Place SolvedTier::store(Runs runs) {
  std::unique_lock lock(mutex_);
  if (slabs_.empty() || used_ + runs.size() + kRunPadding > slabs_.back().size()) {
    // Slabs double from 64 KiB to 4 MiB, so that a small tier stays small.
    const std::size_t size =
        std::max(runs.size() + kRunPadding,
                 std::size_t{32} << (10 + std::min<std::size_t>(slabs_.size(), 6)));
    if (size * sizeof(std::uint16_t) > quota_) {
      if (!spill_) spill_ = open_spill_();
      spill_->write(spilled_ * sizeof(std::uint16_t),
                    {reinterpret_cast<const std::uint8_t*>(runs.data()), runs.size_bytes()});
      return {std::exchange(spilled_, spilled_ + runs.size()), 0, kSpilled};
    }
    quota_ -= slabs_.emplace_back(budget_, size).bytes();
    used_ = 0;
  }
  const Place place{std::exchange(used_, used_ + runs.size()), 0,
                    static_cast<std::uint32_t>(slabs_.size() - 1)};
  std::uint16_t* const room = slabs_.back().data() + place.start;
  lock.unlock();
  std::ranges::copy(runs, room);
  return place;
}

Runs SolvedTier::read(Place place, std::vector<std::uint16_t>& buffer) const {
  buffer.resize(std::max(buffer.size(), place.size + kRunPadding));
  const std::span bytes(reinterpret_cast<std::uint8_t*>(buffer.data()),
                        place.size * sizeof(std::uint16_t));
  if (spill_->read(place.start * sizeof(std::uint16_t), bytes) != bytes.size())
    throw FileError("the job's spill file was cut short while in use");
  return {buffer.data(), place.size};
}

}  // namespace posdb::frontier
