#include "solver/frontier/packed_runs.h"

#include <algorithm>
#include <array>
#include <boost/endian/conversion.hpp>

namespace posdb::frontier {
namespace {

/// What four bits of widths say of two neighbouring differences.
struct PairOfWidths {
  std::uint16_t first_mask;
  std::uint16_t second_mask;
  std::uint16_t first_bits;
  std::uint16_t bits;
};

constexpr auto kPairsOfWidths = [] {
  std::array<PairOfWidths, 16> pairs{};
  for (std::size_t code = 0; code < pairs.size(); ++code) {
    const unsigned first = kPackedWidths[code % 4];
    const unsigned second = kPackedWidths[code / 4];
    pairs[code] = {static_cast<std::uint16_t>((1 << first) - 1),
                   static_cast<std::uint16_t>((1 << second) - 1), static_cast<std::uint16_t>(first),
                   static_cast<std::uint16_t>(first + second)};
  }
  return pairs;
}();

}  // namespace

PackedRuns::PackedRuns(ByteView packed) {
  ByteReader in(packed);
  words = in.varint(most_words(packed.size()));
  codes = in.raw((words + 3) / 4);
  differences = in.rest();
}

ByteView pack_runs(Runs runs, Bytes& buffer) {
  buffer.resize(std::max(buffer.size(), 3 * runs.size() + 2 * kPackedPadding));
  std::uint8_t* codes = put_varint(buffer.data(), runs.size());
  std::uint8_t* out = codes + (runs.size() + 3) / 4;
  std::uint64_t pending = 0;
  unsigned bits = 0;
  std::uint16_t previous = 0;
  for (std::size_t first = 0; first < runs.size(); first += 4) {
    unsigned four_codes = 0;
    for (std::size_t i = 0; i < std::min<std::size_t>(4, runs.size() - first); ++i) {
      const auto difference = static_cast<std::uint16_t>(runs[first + i] - previous);
      previous = runs[first + i];
      unsigned code = 0;
      for (const unsigned width : {kPackedWidths[0], kPackedWidths[1], kPackedWidths[2]})
        code += static_cast<unsigned>(difference >> width != 0);
      four_codes |= code << 2 * i;
      pending |= std::uint64_t{difference} << bits;
      bits += kPackedWidths[code];
      boost::endian::store_little_u64(out, pending);
      out += bits / 8;
      pending >>= bits & ~7U;
      bits %= 8;
    }
    *codes++ = static_cast<std::uint8_t>(four_codes);
  }
  return {buffer.data(), out + (bits + 7) / 8};
}

Runs unpack_runs(ByteView packed, std::vector<std::uint16_t>& buffer) {
  const auto [words, codes, differences] = PackedRuns(packed);
  buffer.resize(std::max(buffer.size(), words + kRunPadding));
  std::uint16_t* out = buffer.data();
  std::size_t bit = 0;
  std::uint16_t word = 0;
  for (const std::uint8_t four_codes : codes) {
    require(bit < 8 * differences.size());
    for (const PairOfWidths pair :
         {kPairsOfWidths[four_codes % 16], kPairsOfWidths[four_codes / 16]}) {
      const std::uint64_t both =
          boost::endian::load_little_u64(differences.data() + bit / 8) >> bit % 8;
      *out++ = word += both & pair.first_mask;
      *out++ = word += both >> pair.first_bits & pair.second_mask;
      bit += pair.bits;
    }
  }
  return {buffer.data(), words};
}

}  // namespace posdb::frontier
