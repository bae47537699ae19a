#include "formats/text/strings.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <cmath>

namespace posdb {
namespace {

/// The bytes in the first character, or 0 if it is a control character or is not UTF-8.
std::size_t printable_length(std::string_view text) {
  utf8proc_int32_t code = 0;
  const auto length =
      utf8proc_iterate(reinterpret_cast<const std::uint8_t*>(text.data()), std::ssize(text), &code);
  const bool xml_refuses = code == 0xFFFE || code == 0xFFFF;
  return length < 0 || utf8proc_category(code) == UTF8PROC_CATEGORY_CC || xml_refuses ? 0 : length;
}

/// Not counting a tab or a line feed.
constexpr bool is_ascii_control(unsigned char c) {
  return (c < ' ' && c != '\t' && c != '\n') || c == 0x7F;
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

std::optional<double> parse_decimal(std::string text) {
  std::ranges::replace(text, ',', '.');
  double number = 0;
  const auto [end, error] = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0),
                                            text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() && std::abs(number) < 1e12
             ? std::optional(number)
             : std::nullopt;
}

std::string_view first_character(std::string_view text) {
  return text.substr(0, std::max<std::size_t>(printable_length(text), 1));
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

std::string without_controls(std::string_view text) {
  std::string shown;
  for (std::size_t i = 0; i < text.size(); ++i) {
    // UTF-8 writes the controls from U+0080 to U+009F as C2 and that byte.
    const bool is_high = text[i] == '\xC2' && i + 1 < text.size() && (text[i + 1] & 0xE0) == 0x80;
    const auto code = static_cast<unsigned char>(text[is_high ? ++i : i]);
    if (is_high || is_ascii_control(code)) {
      shown += fmt::format("\\u{:04x}", code);
    } else {
      shown += text[i];
    }
  }
  return shown;
}

bool may_have_controls(std::string_view text) {
  unsigned char found = 0;  // No branch, so it vectorises.
  for (const unsigned char c : text)
    found |= static_cast<int>(is_ascii_control(c)) | static_cast<int>(c == 0xC2);
  return found != 0;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  std::size_t length = 0;
  while (length < std::min(text.size(), kLongest))
    length += first_character(text.substr(length)).size();
  return fmt::format("'{}{}'", printable(text.substr(0, length)),
                     length < text.size() ? "..." : "");
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  if (count != 1 && many.empty()) return fmt::format("{} {}s", count, one);
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

}  // namespace posdb
