#include "tools/cli/console/command.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "formats/text/sizes.h"

namespace posdb::cli {

std::optional<int> Arguments::number(const Parameter& parameter, int least, int most) const {
  return parsed(parameter,
                [&](std::string_view text) { return parse_size(text, "it", least, most); });
}

std::string Arguments::with_flags(std::string message) const {
  for (const Parameter& parameter : parameters_) {
    if (!parameter.key().starts_with("--")) continue;
    std::string setting = fmt::format("`{}`", parameter.key().substr(2));
    std::ranges::replace(setting, '-', '_');
    boost::replace_all(message, setting, parameter.key());
  }
  return message;
}

void Arguments::exclude(const Parameter& one, const Parameter& other) const {
  if (has(one) && has(other))
    throw UsageError(fmt::format("give {} or {}, not both", one.key(), other.key()));
}

void Arguments::need(const Parameter& one, const Parameter& other) const {
  if (has(one) && !has(other)) throw UsageError(fmt::format("{} needs {}", one.key(), other.key()));
}

}  // namespace posdb::cli
