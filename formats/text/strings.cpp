#include "formats/text/strings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <climits>

namespace posdb {
namespace {

/// The bytes in the first character, or 0 if it is a control character or is not UTF-8.
std::size_t printable_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return static_cast<std::size_t>(lead >= ' ' && lead != 0x7F);
  const std::size_t length = std::countl_one(lead);
  if (length < 2 || length > 4 || length > text.size()) return 0;
  char32_t code = lead & 0x7FU >> length;
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xC0) != 0x80) return 0;
    code = code << 6 | (next & 0x3F);
  }
  constexpr std::array<char32_t, 5> kLeast = {0, 0, 0xA0, 0x800, 0x10000};
  const bool is_character = code <= 0x10FFFF && (code & ~0x7FFU) != 0xD800 && (code | 1) != 0xFFFF;
  return code >= kLeast[length] && is_character ? length : 0;
}

}  // namespace

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string_view trim(std::string_view text, std::string_view unwanted) {
  const std::size_t first = text.find_first_not_of(unwanted);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(unwanted) + 1 - first);
}

bool all_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, word) != choices.end();
}

bool is_text(std::string_view bytes) {
  return std::ranges::none_of(bytes, [](unsigned char c) { return c < ' ' && c != '\t'; });
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::vector<std::string_view> words(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = 0, begin = 0;
       (begin = text.find_first_not_of(separators, end)) != std::string_view::npos;) {
    end = std::min(text.size(), text.find_first_of(separators, begin));
    pieces.push_back(text.substr(begin, end - begin));
  }
  return pieces;
}

std::optional<int> parse_natural(std::string_view text) {
  if (!all_digits(text)) return std::nullopt;
  int number = INT_MAX;  // Left as it is on overflow.
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    shown += length == 0 ? fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]))
                         : text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  std::size_t length = 0;
  while (length < std::min(text.size(), kLongest))
    length += std::max<std::size_t>(printable_length(text.substr(length)), 1);
  return fmt::format("'{}{}'", printable(text.substr(0, length)),
                     length < text.size() ? "..." : "");
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  if (count != 1 && many.empty()) return fmt::format("{} {}s", count, one);
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

}  // namespace posdb
