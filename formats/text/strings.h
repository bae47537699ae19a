#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace posdb {

inline constexpr std::string_view kSpaces = " \t\r\n\v\f";

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_upper(char c) {
  return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}

std::string to_lower(std::string_view text);
std::string_view trim(std::string_view text, std::string_view unwanted = kSpaces);
constexpr bool has(std::string_view text, char c) { return text.find(c) != std::string_view::npos; }
constexpr bool has_any(std::string_view text, std::string_view some) {
  return text.find_first_of(some) != std::string_view::npos;
}
constexpr bool has_only(std::string_view text, std::string_view some) {
  return text.find_first_not_of(some) == std::string_view::npos;
}
bool all_digits(std::string_view text);
bool is_among(std::string_view word, std::initializer_list<std::string_view> choices);
/// Whether it has no control character but tabs.
bool is_text(std::string_view bytes);

/// The pieces between separators, empty ones too.
std::vector<std::string_view> split(std::string_view text, char separator);
/// The pieces between runs of separators.
std::vector<std::string_view> words(std::string_view text, std::string_view separators = kSpaces);

/// Decimal digits alone. A number too large for an int is INT_MAX, which is past every limit.
std::optional<int> parse_natural(std::string_view text);

/// A number as a spreadsheet or a data frame writes it: -2, +5, 3.0 or 0,5.
std::optional<double> parse_decimal(std::string text);

/// Or the first byte, if that starts no printable character.
std::string_view first_character(std::string_view text);

/// Valid UTF-8 with no control characters: any other byte is spelled as \xNN.
std::string printable(std::string_view text);
/// Whole lines for a terminal. Each control character but tabs and line feeds is spelled as \u001b
/// is, which leaves the meaning of a line of JSON as it was.
std::string without_controls(std::string_view text);
/// Whether `without_controls` may change the text. It is quick.
bool may_have_controls(std::string_view text);
/// Users' text for a message: printable, in quotes, and cut short.
std::string quote(std::string_view text);
/// "1 cell", "2 cells".
std::string counted(std::size_t count, std::string_view one, std::string_view many = {});

}  // namespace posdb
