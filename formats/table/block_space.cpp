#include "formats/table/block_space.h"

#include <cassert>

namespace posdb {

KeyPermutations::KeyPermutations(const std::vector<std::vector<int>>& images, int field_bits)
    : size_(images.size()),
      bytes_(images[0].size() * field_bits <= 32 ? 4 : 8),
      images_(256 * bytes_ * size_),
      preimages_(size_) {
  assert(size_ <= kMost);
  const std::size_t sites = images[0].size();
  for (std::size_t i = 0; i < size_; ++i) {
    for (std::size_t site = 0; site < sites; ++site)
      preimages_[i][images[i][site]] = static_cast<std::uint8_t>(site);
  }
  for (std::size_t entry = 0; entry < 256 * bytes_; ++entry) {
    if (entry % 256 == 0) continue;
    // An entry is the one without its lowest bit, and the image of that bit.
    const std::size_t bit = entry / 256 * 8 + std::countr_zero(entry);
    for (std::size_t i = 0; i < size_; ++i) {
      images_[entry * size_ + i] = images_[(entry & (entry - 1)) * size_ + i];
      if (bit / field_bits < sites)
        images_[entry * size_ + i] |=
            std::uint64_t{1} << (images[i][bit / field_bits] * field_bits + bit % field_bits);
    }
  }
}

BlockSpace::BlockSpace(int states, Position root, std::uint64_t open,
                       std::vector<std::vector<int>> group, std::optional<compiler::Mirror> mirror)
    : states_(states),
      field_bits_(field_bits_for(states)),
      root_(std::move(root)),
      open_(open),
      group_(std::move(group)),
      mirror_(std::move(mirror)) {
  assert(fits(sites(), states));
  for (int site = 0; site < sites() && has_variables(); ++site) lowest_bits_ |= field(site, 1);
  // The one table of a game with a mirror is laid out for Right to move, so that the engine, which
  // solves for Left, reads its options with no variable negated.
  std::vector<std::vector<int>> for_right = group_;
  for (std::size_t i = 0; i < group_.size() && mirror_; ++i) {
    for (int site = 0; site < sites(); ++site)
      for_right[i][site] = group_[i][mirror_->images[site]];
  }
  views_.push_back({0, mirror_ && mirror_->swaps_stones, {group_, field_bits_}});
  views_.push_back({tables() - 1, false, {for_right, field_bits_}});
}

BlockPosition BlockSpace::pack(std::span<const State> position) const {
  BlockPosition packed;
  for (int site = 0; site < sites(); ++site) {
    const State state = is_open(site) ? position[site] : kEmpty;
    packed.key |= field(site, kind_of(state));
    packed.colours |= field(site, static_cast<int>(state == kRight));
  }
  return packed;
}

BlockSpace::Counts BlockSpace::counts(std::span<const State> position) const {
  Counts found(kinds());
  for (int site = 0; site < sites(); ++site)
    found[kind_of(position[site])] += static_cast<int>(is_open(site));
  found.insert(found.end(), position.begin() + sites(), position.end());
  return found;
}

}  // namespace posdb
