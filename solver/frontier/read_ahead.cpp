#include "solver/frontier/read_ahead.h"

#include <algorithm>

namespace posdb::frontier {

std::size_t ReadAhead::read(BlockSolver& solver, std::span<const Mask> blocks,
                            const SolvedTier& above) {
  runs_.clear();
  wanted_.clear();
  std::size_t count = 0;
  for (std::size_t bytes = 0; count < blocks.size() && bytes <= room_; ++count) {
    for (BlockSolver::Child& child : solver.number_children(blocks[count], above)) {
      const auto [offset, size] = above.place_in_file(child.number);
      if (size > 0) wanted_.push_back({offset, size, static_cast<std::uint32_t>(runs_.size())});
      runs_.push_back(size > 0 ? Runs() : above.runs(child.number, child.scratch));
      bytes += sizeof(Runs) + sizeof(Wanted) + sizeof(std::uint16_t) * PackedRuns::most_words(size);
    }
  }
  children_each_ = runs_.size() / count;
  try {
    fetch(above);
  } catch (const Malformed&) {
    SolvedTier::damaged();
  }
  return count;
}

void ReadAhead::fetch(const SolvedTier& above) {
  constexpr std::uint64_t kLongestGap = 4 << 10;  // To copy it costs about as much as another call.
  constexpr std::uint64_t kLongestRead = 128 << 10;
  std::ranges::sort(wanted_, {}, &Wanted::offset);
  const auto is_repeat = [&](std::size_t i) {
    return i > 0 && wanted_[i].offset == wanted_[i - 1].offset;
  };
  std::size_t words = kRunPadding;
  for (std::size_t i = 0; i < wanted_.size(); ++i)
    words += is_repeat(i) ? 0 : PackedRuns::most_words(wanted_[i].size);
  if (words_.size() < words) {
    words_ = decltype(words_)();  // The old and the new are never held together.
    words_.resize(words);
  }

  Runs runs;
  std::uint16_t* out = words_.data();
  for (std::size_t next = 0; next < wanted_.size();) {
    const std::size_t first = next;
    const std::uint64_t start = wanted_[first].offset;
    std::uint64_t end = start;
    for (; next < wanted_.size() && wanted_[next].offset <= end + kLongestGap &&
           wanted_[next].offset < start + kLongestRead;
         ++next)
      end = wanted_[next].offset + wanted_[next].size;
    const ByteView bytes = above.read_file(start, end - start, packed_);
    for (std::size_t i = first; i < next; ++i) {
      if (!is_repeat(i)) {
        const PackedRuns packed(bytes.subspan(wanted_[i].offset - start, wanted_[i].size));
        kernel_.unpack(packed, out);
        runs = {std::exchange(out, out + packed.words), packed.words};
      }
      runs_[wanted_[i].child] = runs;
    }
  }
}

}  // namespace posdb::frontier
