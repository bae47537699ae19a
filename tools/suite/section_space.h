#pragma once

#include "formats/table/dense_layout.h"
#include "tools/suite/position_space.h"

namespace posdb::suite {

/// The arrangements, legal or not, that have the counts of one of a dense table's sections. So it
/// has those of Amazons with two amazons, and not the far more with any number.
class SectionSpace final : public PositionSpace {
 public:
  /// With `for_each_side`, each is numbered twice. The shape must outlive it. Throws InputError if
  /// a stone count has kExact of them.
  SectionSpace(const DenseShape& shape, int fixed_stones, bool for_each_side);

  double size(int stones) const override;
  Candidate at(int stones, double rank) const override;

 private:
  struct Section {
    BlockSpace::Counts counts;  ///< Without the hands.
    std::vector<State> hands;
    std::uint64_t blocks;
    std::uint64_t size;
  };

  const BlockSpace& space_;
  bool for_each_side_;
  std::vector<std::vector<Section>> tiers_;  ///< By stones.
};

}  // namespace posdb::suite
