#pragma once

#include <vector>

#include "formats/io/bytes.h"
#include "solver/frontier/kernel.h"

// A block's runs as they are spilled, at about 9 bits a point. Every parent of the block unpacks
// them, so the code is far simpler than the table's: each word is its difference from the one
// before, in one of four widths.
//
//     | words: varint | a 2-bit width for each | the differences |

namespace posdb::frontier {

/// Unpacking may look this many bytes past the end.
inline constexpr std::size_t kPackedPadding = 16;

/// The result lies in `buffer`.
ByteView pack_runs(Runs runs, Bytes& buffer);

/// The result lies in `buffer`. Throws Malformed.
Runs unpack_runs(ByteView packed, std::vector<std::uint16_t>& buffer);

}  // namespace posdb::frontier
