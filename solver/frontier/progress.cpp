#include "solver/frontier/progress.h"

namespace posdb::frontier {

Bytes FrontierProgress::encode() const {
  ByteWriter out;
  out.varint(searched_cells);
  out.varint(unkept_chunks);
  out.each(saved_tiers, [&](const SavedTier& tier) {
    out.varint(tier.stones);
    write_pieces(out, tier.pieces);
  });
  out.list(first_blocks);
  out.each(counts, [&](const auto& tier) {
    for (const std::uint64_t count : tier) out.varint(count);
  });
  return out.take();
}

FrontierProgress FrontierProgress::read(ByteReader& in) {
  const auto saved_tier = [&] { return SavedTier{in.integer(), read_pieces(in)}; };
  const auto tier_counts = [&] {
    std::array<std::uint64_t, kOutcomeCount> tier{};
    for (std::uint64_t& count : tier) count = in.varint();
    return tier;
  };
  return {.searched_cells = in.integer(),
          .unkept_chunks = in.varint(),
          .saved_tiers = in.each(saved_tier),
          .first_blocks = in.list<std::uint32_t>(),
          .counts = in.each(tier_counts)};
}

}  // namespace posdb::frontier
