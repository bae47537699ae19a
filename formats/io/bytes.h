#pragma once

#include <cstdint>
#include <iterator>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace posdb {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

/// Thrown by a decoder that meets bytes which no encoder writes. The caller knows which file.
struct Malformed {};

inline void require(bool well_formed) {
  if (!well_formed) throw Malformed{};
}

/// A varint has 7 bits a byte, and the high bit on all but the last. Returns the end.
template <class Output>
Output put_varint(Output out, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) *out++ = static_cast<std::uint8_t>(value | 0x80);
  *out++ = static_cast<std::uint8_t>(value);
  return out;
}

/// Appends little-endian numbers.
class ByteWriter {
 public:
  void fixed(std::uint64_t value, int bytes) {
    for (int i = 0; i < bytes; ++i) bytes_.push_back(static_cast<std::uint8_t>(value >> 8 * i));
  }
  void varint(std::uint64_t value) { put_varint(std::back_inserter(bytes_), value); }
  void raw(ByteView bytes) { bytes_.insert(bytes_.end(), bytes.begin(), bytes.end()); }
  void sized(ByteView bytes) {
    varint(bytes.size());
    raw(bytes);
  }
  void text(std::string_view text) {
    varint(text.size());
    bytes_.insert(bytes_.end(), text.begin(), text.end());
  }
  template <class Numbers>
  void list(const Numbers& numbers) {
    varint(numbers.size());
    for (const auto number : numbers) varint(number);
  }
  /// A list of any items, each of which `write` must give a byte or more.
  template <class Items, class Write>
  void each(const Items& items, Write write) {
    varint(items.size());
    for (const auto& item : items) write(item);
  }

  const Bytes& bytes() const { return bytes_; }
  Bytes take() { return std::move(bytes_); }

 private:
  Bytes bytes_;
};

/// Reads what ByteWriter writes. It throws Malformed rather than pass the end, and believes no
/// length that the remaining bytes could not fill.
class ByteReader {
 public:
  explicit ByteReader(ByteView bytes) : rest_(bytes) {}

  bool at_end() const { return rest_.empty(); }
  ByteView rest() const { return rest_; }

  ByteView raw(std::size_t size) {
    require(size <= rest_.size());
    const ByteView taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
  }
  std::uint64_t fixed(int bytes) {
    const ByteView digits = raw(bytes);
    std::uint64_t value = 0;
    for (int i = 0; i < bytes; ++i) value |= std::uint64_t{digits[i]} << 8 * i;
    return value;
  }
  std::uint64_t varint(std::uint64_t most = UINT64_MAX) {
    std::uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
      require(shift < 64);
      const std::uint64_t byte = raw(1)[0];
      value |= (byte & 0x7F) << shift;
      if (byte < 0x80) break;
    }
    require(value <= most);
    return value;
  }
  template <class Number>
  Number number() {
    return static_cast<Number>(varint(std::numeric_limits<Number>::max()));
  }
  int integer() { return number<int>(); }
  /// The length of a list whose items take a byte or more.
  std::size_t length() { return varint(rest_.size()); }
  ByteView sized() { return raw(length()); }
  Bytes bytes() {
    const ByteView view = sized();
    return {view.begin(), view.end()};
  }
  std::string text() {
    const ByteView letters = sized();
    return {letters.begin(), letters.end()};
  }
  template <class Number>
  std::vector<Number> list() {
    std::vector<Number> numbers(length());
    for (Number& item : numbers) item = number<Number>();
    return numbers;
  }
  template <class Read>
  auto each(Read read) {
    std::vector<decltype(read())> items;
    for (std::size_t count = length(); count > 0; --count) items.push_back(read());
    return items;
  }

 private:
  ByteView rest_;
};

}  // namespace posdb
