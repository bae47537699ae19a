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

void SolvedTier::Batch::add_runs(Runs runs) {
  runs_.insert(runs_.end(), runs.begin(), runs.end());
  ends_.push_back(runs_.size());
}

Bytes SolvedTier::Batch::pack() const {
  ByteWriter out;
  Bytes buffer;
  std::size_t start = 0;
  for (const std::size_t end : ends_) {
    out.sized(pack_runs(Runs(runs_).subspan(start, end - start), buffer));
    start = end;
  }
  return out.take();
}

SolvedTier::Batch SolvedTier::Batch::unpack(ByteView piece) {
  Batch batch;
  std::vector<std::uint16_t> buffer;
  for (ByteReader in(piece); !in.at_end();) batch.add_runs(unpack_runs(in.sized(), buffer));
  return batch;
}

void SolvedTier::add(std::size_t chunk, Batch& batch) {
  assert(batch.ends_.size() == blocks_of(chunk).size());
  if (!hold(chunk, batch)) {
    const Bytes content = batch.pack();
    file_piece(chunk, content);
    point_to_piece(chunk, content);
  }
  batch.runs_.clear();
  batch.ends_.clear();
}

void SolvedTier::file_chunk(std::size_t chunk) {
  if (!is_in_file(chunk)) file_piece(chunk, held(chunk).pack());
}

std::vector<SolvedTier::Piece> SolvedTier::save(std::size_t count) {
  for (std::size_t chunk = 0; chunk < count; ++chunk) file_chunk(chunk);
  spill_.sync();
  return {pieces_.data(), pieces_.data() + count};
}

void SolvedTier::reopen(std::span<const Piece> pieces) {
  assert(pieces.size() <= chunks());
  spill_.reopen(pieces);
  std::ranges::copy(pieces, pieces_.begin());
}

Bytes SolvedTier::saved_piece(std::size_t chunk) const {
  Bytes content(pieces_[chunk].size);
  spill_.read(pieces_[chunk].offset, content);
  require(checksum(content) == pieces_[chunk].checksum);
  return content;
}

Bytes SolvedTier::piece(std::size_t chunk) {
  return is_in_file(chunk) ? saved_piece(chunk) : held(chunk).pack();
}

void SolvedTier::add_piece(std::size_t chunk, Bytes piece) {
  const std::size_t size = piece.size();
  piece.resize(size + kPackedPadding);
  const ByteView content(piece.data(), size);
  const Batch batch = Batch::unpack(content);
  require(batch.ends_.size() == blocks_of(chunk).size());
  if (hold(chunk, batch)) return;
  if (!is_in_file(chunk)) file_piece(chunk, content);
  point_to_piece(chunk, content);
}

/// Copies a chunk to a slab, unless that would pass the quota.
bool SolvedTier::hold(std::size_t chunk, const Batch& batch) {
  const Runs runs = batch.runs_;
  std::unique_lock lock(mutex_);
  if (slabs_.empty() || used_ + runs.size() + kRunPadding > slabs_.back().size()) {
    // Slabs double from 64 KiB to 4 MiB, so that a small tier stays small.
    const std::size_t size =
        std::max(runs.size() + kRunPadding,
                 std::size_t{32} << (10 + std::min<std::size_t>(slabs_.size(), 6)));
    if (size * sizeof(std::uint16_t) > quota_) return false;
    quota_ -= slabs_.emplace_back(budget_, size).bytes();
    used_ = 0;
  }
  const std::size_t first = std::exchange(used_, used_ + runs.size());
  const auto slab = static_cast<std::uint32_t>(slabs_.size() - 1);
  std::uint16_t* const room = slabs_.back().data() + first;
  lock.unlock();

  std::ranges::copy(runs, room);
  Place* place = places_of(chunk).data();
  std::size_t start = 0;
  for (const std::size_t end : batch.ends_) {
    *place++ = {first + start, static_cast<std::uint32_t>(end - start), slab};
    start = end;
  }
  return true;
}

SolvedTier::Batch SolvedTier::held(std::size_t chunk) {
  const std::span<const Place> places = places_of(chunk);
  std::unique_lock lock(mutex_);
  const std::uint16_t* const slab = slabs_[places[0].slab].data();
  lock.unlock();
  Batch batch;
  batch.runs_.reserve(places.back().start + places.back().size - places[0].start);
  for (const Place place : places) batch.add_runs({slab + place.start, place.size});
  return batch;
}

void SolvedTier::point_to_piece(std::size_t chunk, ByteView content) {
  has_spilled_ = true;
  ByteReader in(content);
  for (Place& place : places_of(chunk)) {
    const ByteView packed = in.sized();
    place = {pieces_[chunk].offset + (packed.data() - content.data()),
             static_cast<std::uint32_t>(packed.size()), kSpilled};
  }
}

ByteView SolvedTier::read_file(std::uint64_t offset, std::size_t size, Bytes& buffer) const {
  buffer.resize(std::max(buffer.size(), size + kPackedPadding));
  spill_.read(offset, std::span(buffer).first(size));
  return {buffer.data(), size};
}

void SolvedTier::damaged() { throw FileError("the job's spill file was damaged while in use"); }

Runs SolvedTier::read(Place place, Scratch& scratch) const {
  try {
    return unpack_runs(read_file(place.start, place.size, scratch.packed), scratch.runs);
  } catch (const Malformed&) {
    damaged();
  }
}

}  // namespace posdb::frontier
