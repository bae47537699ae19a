#include "formats/text/units.h"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "formats/text/strings.h"
#include "posdb/error.h"

namespace posdb {
namespace {

/// A number of zero or more, and the unit after it in lower case.
std::optional<std::pair<double, std::string>> quantity(std::string_view text) {
  double number = 0;
  const char* const end = text.data() + text.size();
  const auto [unit, error] = std::from_chars(text.data(), end, number, std::chars_format::fixed);
  if (error != std::errc{} || !std::isfinite(number) || number < 0) return std::nullopt;
  return std::pair(number, to_lower(trim({unit, end})));
}

}  // namespace

std::string format_bytes(std::uint64_t bytes) {
  if (bytes < 1000) return counted(bytes, "byte");
  auto size = static_cast<double>(bytes) / 1000;
  std::string_view prefixes = "kMGTPE";
  for (; size >= 999.95; prefixes.remove_prefix(1)) size /= 1000;
  return fmt::format("{:.1f} {}B", size, prefixes[0]);
}

std::string format_estimate(double bytes) {
  return bytes < 1e18 ? format_bytes(std::llround(bytes)) : fmt::format("{:.0e} bytes", bytes);
}

std::string format_seconds(double seconds) {
  constexpr double kYear = 365.25 * 86'400;
  if (seconds > 2 * kYear) return fmt::format("{:.2g} years", seconds / kYear);
  if (seconds < 10) return fmt::format("{:.2f} s", seconds);
  const long long whole = std::llround(seconds);
  if (whole < 120) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

std::string grouped(std::string digits) {
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::uint64_t parse_count(std::string_view text) {
  constexpr std::size_t kMostDigits = 19;
  if (!all_digits(text)) throw InputError(quote(text) + " is not a whole number");
  if (text.size() > kMostDigits) throw InputError(quote(text) + " is past the limit of 19 digits");
  return std::stoull(std::string(text));
}

std::uint64_t parse_bytes(std::string_view text) {
  if (const auto parsed = quantity(text)) {
    const auto& [number, unit] = *parsed;
    double scale = 1;
    for (const std::string prefix : {"", "k", "m", "g", "t"}) {
      const bool named = unit == prefix || unit == prefix + "b" || unit == prefix + "ib";
      if (named && number * scale < 0x1p62) return static_cast<std::uint64_t>(number * scale);
      scale *= 1024;
    }
  }
  throw InputError(fmt::format("{} is not a size, such as 512M or 4G", quote(text)));
}

double parse_seconds(std::string_view text) {
  if (const auto clock = split(text, ':'); clock.size() == 2 || clock.size() == 3) {
    double seconds = 0;
    for (const std::string_view part : clock) {
      const std::optional<int> number = parse_natural(part);
      seconds = number ? 60 * seconds + *number : NAN;
    }
    if (!std::isnan(seconds)) return seconds;
  } else if (const auto parsed = quantity(text)) {
    constexpr std::array<std::pair<std::string_view, double>, 7> kUnits = {
        {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86'400}}};
    for (const auto& [unit, scale] : kUnits) {
      if (parsed->second == unit) return parsed->first * scale;
    }
  }
  throw InputError(fmt::format("{} is not a time, such as 90s, 20m, 2h or 1:30:00", quote(text)));
}

}  // namespace posdb
