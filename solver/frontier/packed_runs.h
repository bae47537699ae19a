#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "formats/io/bytes.h"
#include "solver/runtime/prefetch.h"

// A block's runs as they are spilled, at about 9 bits a point. They are unpacked for many parents,
// so the code is far simpler than the table's: each word is its difference from the one before, in
// one of four widths.
//
//     | words: varint | a 2-bit width for each | the differences |

namespace posdb::frontier {

/// A block's frontiers as the next tier reads them: runs of points that share their high bits.
///
///     | frontier: 1 | high bits: 15 |  count: 16  |  low bits: 16  |  low bits: 16  | ...
///
/// A reader may look kRunPadding words past the end.
using Runs = std::span<const std::uint16_t>;
inline constexpr std::size_t kRunPadding = 16;

/// Past the first cache lines, the processor sees the pattern.
inline void prefetch_start(Runs runs) {
  constexpr std::size_t kWordsInLine = 32;
  for (std::size_t i = 0; i < std::min(runs.size(), 8 * kWordsInLine); i += kWordsInLine)
    prefetch(&runs[i]);
}

/// Fitted to four in a row on 5x5.
inline constexpr std::array<unsigned, 4> kPackedWidths = {5, 7, 10, 16};

/// Unpacking may look this many bytes past the end.
inline constexpr std::size_t kPackedPadding = 72;

struct PackedRuns {
  /// Throws Malformed.
  explicit PackedRuns(ByteView packed);

  static std::size_t most_words(std::size_t bytes) { return 8 * bytes / (2 + kPackedWidths[0]); }

  std::size_t words;
  ByteView codes;
  ByteView differences;
};

/// The result lies in `buffer`.
ByteView pack_runs(Runs runs, Bytes& buffer);

/// The result lies in `buffer`. Throws Malformed.
Runs unpack_runs(ByteView packed, std::vector<std::uint16_t>& buffer);

}  // namespace posdb::frontier
