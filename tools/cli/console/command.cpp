#include "tools/cli/console/command.h"

#include <fmt/format.h>

#include "formats/text/sizes.h"

namespace posdb::cli {

std::optional<int> Arguments::number(const Parameter& parameter, int least, int most) const {
  return parsed(parameter,
                [&](std::string_view text) { return parse_size(text, "it", least, most); });
}

void Arguments::exclude(const Parameter& one, const Parameter& other) const {
  if (has(one) && has(other))
    throw UsageError(fmt::format("give {} or {}, not both", one.key(), other.key()));
}

}  // namespace posdb::cli
