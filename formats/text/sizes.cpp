#include "formats/text/sizes.h"

#include <fmt/format.h>

#include "formats/text/strings.h"
#include "posdb/error.h"

namespace posdb {

std::pair<std::string, std::string_view> split_name(std::string_view name) {
  const std::size_t colon = name.find(':');
  return {to_lower(name.substr(0, colon)),
          colon == std::string_view::npos ? "" : name.substr(colon + 1)};
}

int parse_size(std::string_view text, std::string_view what, int least, int most) {
  const std::optional<int> size = parse_natural(trim(text));
  if (size && *size >= least && *size <= most) return *size;
  throw InputError(fmt::format("{} must be a whole number from {} to {}, not {}", what, least, most,
                               quote(text)));
}

Board parse_board(std::string_view text, int longest_side) {
  const std::string lower = to_lower(text);
  const auto sides = split(lower, 'x');
  if (text.empty() || sides.size() > 2)
    throw InputError(fmt::format("{} is not a size, such as 5 or 5x4", quote(text)));
  return {parse_size(sides.front(), "the width", 1, longest_side),
          parse_size(sides.back(), "the height", 1, longest_side)};
}

}  // namespace posdb
