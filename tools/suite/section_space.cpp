#include "tools/suite/section_space.h"

#include <cassert>
#include <numeric>
#include <utility>

#include "generator/encoding/count.h"
#include "posdb/error.h"

namespace posdb::suite {
namespace {

/// The ways to give out the sites to kinds with these counts.
Count multinomial(const BlockSpace::Counts& counts) {
  Count ways = 1;
  for (int sites = 0; const int count : counts) {
    for (int i = 1; i <= count; ++i) ways = ways * ++sites / i;
  }
  return ways;
}

}  // namespace

SectionSpace::SectionSpace(const DenseShape& shape, int fixed_stones, bool for_each_side)
    : space_(shape.space), for_each_side_(for_each_side), tiers_(space_.sites() + 1) {
  int open = 0;
  for (int site = 0; site < space_.sites(); ++site) open += static_cast<int>(space_.is_open(site));
  for (const auto& [with_hands, first_keys] : shape.sections) {
    // Some sections are there only for what follows a move out of turn.
    if (space_.has_hands(with_hands) && !shape.covers(with_hands)) continue;
    const auto hands = with_hands.begin() + space_.kinds();
    const BlockSpace::Counts counts(with_hands.begin(), hands);
    // Only a damaged table has such a section, and none of its positions is in it.
    if (std::reduce(counts.begin(), counts.end(), 0L) != open || std::ranges::min(counts) < 0)
      continue;
    const int stones = fixed_stones + open - counts[0];
    const Count blocks = multinomial(counts);
    const Count rows = blocks << (space_.variables(counts) + static_cast<int>(for_each_side));
    if (size(stones) + rows.convert_to<double>() >= kExact)
      throw InputError("the table has more than the limit of 2^53 positions with one stone count");
    tiers_[stones].push_back({counts, std::vector<State>(hands, with_hands.end()),
                              blocks.convert_to<std::uint64_t>(),
                              rows.convert_to<std::uint64_t>()});
  }
}

double SectionSpace::size(int stones) const {
  std::uint64_t sum = 0;
  for (const Section& section : tiers_[stones]) sum += section.size;
  return static_cast<double>(sum);
}

/// From its lowest bits up, a rank within a section is the mover, the colours, and the block.
Candidate SectionSpace::at(int stones, double rank) const {
  assert(rank < size(stones));
  auto rest = static_cast<std::uint64_t>(rank);
  auto section = tiers_[stones].begin();
  for (; rest >= section->size; ++section) rest -= section->size;

  Candidate found{Position(space_.sites())};
  if (for_each_side_) found.mover = kSides[std::exchange(rest, rest / 2) % 2];
  std::uint64_t colours = std::exchange(rest, rest >> space_.variables(section->counts));
  BlockSpace::Counts left = section->counts;
  std::uint64_t blocks = section->blocks;
  int open = std::reduce(left.begin(), left.end());
  for (int site = 0; site < space_.sites(); ++site) {
    found.position[site] = space_.fixed_state(site);
    if (!space_.is_open(site)) continue;
    int kind = 0;
    for (; rest >= blocks * left[kind] / open; ++kind) rest -= blocks * left[kind] / open;
    blocks = blocks * left[kind]-- / open--;
    const bool is_variable = space_.has_variables() && kind == 1;
    found.position[site] = is_variable ? stone(kSides[std::exchange(colours, colours / 2) % 2])
                                       : space_.state_of(kind);
  }
  found.position.insert(found.position.end(), section->hands.begin(), section->hands.end());
  return found;
}

}  // namespace posdb::suite
