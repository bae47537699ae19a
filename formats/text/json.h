#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace posdb {

/// It keeps its members in order.
using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8 become U+FFFD.
inline std::string on_one_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace posdb
