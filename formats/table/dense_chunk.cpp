#include "formats/table/dense_chunk.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace posdb {
namespace {

std::size_t row_bytes(const DenseCut& cut) {
  const std::size_t positions = std::size_t{1} << cut.variables;
  return cut.has_depth ? positions : (positions + 7) / 8;
}

/// Each bit of a byte, at the bottom of a byte of its own.
constexpr auto kSpread = [] {
  std::array<std::uint64_t, 256> spread{};
  for (std::size_t byte = 0; byte < spread.size(); ++byte) {
    for (int bit = 0; bit < 8; ++bit) spread[byte] |= (byte >> bit & 1) << 8 * bit;
  }
  return spread;
}();

/// A byte for each position, with a bit from each of up to eight planes.
std::vector<std::uint64_t> transposed(std::span<const std::vector<std::uint64_t>> planes) {
  std::vector<std::uint64_t> bytes(8 * planes[0].size());
  for (std::size_t plane = 0; plane < planes.size(); ++plane) {
    for (std::size_t i = 0; i < bytes.size(); ++i)
      bytes[i] |= kSpread[planes[plane][i / 8] >> i % 8 * 8 & 255] << plane;
  }
  return bytes;
}

/// Appends a layer, without what pads each row to whole words.
void add_layer(const std::vector<std::uint64_t>& words, std::size_t rows, std::size_t bytes_in_row,
               ChunkContent& out) {
  static_assert(std::endian::native == std::endian::little);
  const std::size_t start = out.bytes.size();
  out.breaks.push_back(start);
  out.bytes.resize(start + rows * bytes_in_row);
  for (std::size_t row = 0, stride = words.size() / rows; row < rows; ++row)
    std::memcpy(&out.bytes[start + row * bytes_in_row], &words[row * stride], bytes_in_row);
}

}  // namespace

DenseCut::DenseCut(int block_variables, bool with_depth, int result_planes)
    : has_depth(with_depth), results(result_planes) {
  // A chunk of this many positions unpacks in a tenth of a millisecond or two.
  const int most = has_depth ? 17 : 19;
  variables = std::min(block_variables, most);
  pieces = std::size_t{1} << (block_variables - variables);
  blocks_in_run = std::size_t{1} << std::min(most - variables, 12);
}

ChunkContent encode_dense_chunk(const DenseCut& cut, std::span<const BlockKey> keys,
                                const ChunkPlanes& planes) {
  ByteWriter start;
  start.varint(keys.size());
  for (BlockKey before = 0; const BlockKey key : keys)
    start.varint(key - std::exchange(before, key));
  ChunkContent out{start.take()};
  const std::size_t rows = planes[0].size() / words_for(cut.variables);
  if (!cut.has_depth) {
    add_layer(planes[0], rows, row_bytes(cut), out);
    if (cut.results == 1) return out;
    std::vector<std::uint64_t> drawn = planes[1];
    for (std::size_t i = 0; i < drawn.size(); ++i) drawn[i] ^= planes[0][i];
    add_layer(drawn, rows, row_bytes(cut), out);
    return out;
  }
  // `holds` and the length tell all. Digits that no length needs are left out.
  auto digits = std::span(planes).subspan(cut.results - 1);
  while (digits.size() > 1 &&
         std::ranges::all_of(digits.back(), [](std::uint64_t word) { return word == 0; }))
    digits = digits.first(digits.size() - 1);
  for (std::size_t first = 0; first < digits.size(); first += 8)
    add_layer(transposed(digits.subspan(first, std::min<std::size_t>(8, digits.size() - first))),
              rows, row_bytes(cut), out);
  return out;
}

DenseChunk::DenseChunk(const DenseCut& cut, std::size_t tables, Bytes content)
    : cut_(cut), content_(std::move(content)), row_bytes_(row_bytes(cut)) {
  ByteReader in(content_);
  keys_ = in.list<BlockKey>();
  require(!keys_.empty() && keys_.size() <= cut.blocks_in_run);
  for (std::size_t i = 1; i < keys_.size(); ++i) require((keys_[i] += keys_[i - 1]) > keys_[i - 1]);
  first_ = content_.size() - in.rest().size();
  layer_bytes_ = tables * keys_.size() * row_bytes_;
  layers_ = in.rest().size() / layer_bytes_;
  require(in.rest().size() % layer_bytes_ == 0 &&
          (cut.has_depth ? layers_ >= 1 && layers_ <= 3 : std::cmp_equal(layers_, cut.results)));
}

DenseScore DenseChunk::score(std::size_t table, std::size_t block, std::uint64_t number) const {
  const std::uint8_t* const row = &content_[first_ + (table * keys_.size() + block) * row_bytes_];
  if (!cut_.has_depth) {
    const auto bit = [&](std::size_t layer) {
      return (row[layer * layer_bytes_ + number / 8] >> number % 8 & 1) != 0;
    };
    return {bit(0), bit(0) || bit(layers_ - 1)};
  }
  const int code = code_at(row + number);
  return {code % 2 == 1 && code > 1, code % 2 == 1, code / 2};
}

int DenseChunk::code_at(const std::uint8_t* lowest) const {
  int code = 0;
  for (std::size_t layer = 0; layer < layers_; ++layer)
    code |= lowest[layer * layer_bytes_] << 8 * layer;
  return code;
}

DenseChunk::Place DenseChunk::longest() const {
  const std::uint8_t* const lowest = &content_[first_];
  const std::span highest = std::span(content_).last(layer_bytes_);
  std::uint8_t most = 0;
  for (const std::uint8_t byte : highest) most = std::max(most, byte);
  std::size_t best = std::ranges::find(highest, most) - highest.begin();
  for (std::size_t i = best + 1; layers_ > 1 && i < layer_bytes_; ++i) {
    if (highest[i] == most && code_at(lowest + i) > code_at(lowest + best)) best = i;
  }
  const std::size_t row = best / row_bytes_;
  return {code_at(lowest + best) / 2, kSides[row / keys_.size()], keys_[row % keys_.size()],
          best % row_bytes_};
}

}  // namespace posdb
