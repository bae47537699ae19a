#include "formats/text/json.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/text/fields.h"
#include "posdb/error.h"

// nlohmann-json is slow to compile, so this is the one file that includes it.

namespace posdb {

std::string json_text(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_array(const std::vector<std::string>& values) {
  return fmt::format("[{}]", fmt::join(values, ","));
}

JsonObject& JsonObject::json(std::string_view key, std::string_view value) {
  members_.append(members_.empty() ? "" : ",").append(json_text(key)).append(":").append(value);
  return *this;
}

JsonObject& JsonObject::text(std::string_view key, std::string_view value) {
  return json(key, json_text(value));
}

JsonObject& JsonObject::texts(std::string_view key, const std::vector<std::string>& values) {
  std::vector<std::string> items(values.size());
  std::ranges::transform(values, items.begin(), json_text);
  return json(key, json_array(items));
}

JsonObject& JsonObject::integer(std::string_view key, long long value) {
  return json(key, std::to_string(value));
}
JsonObject& JsonObject::real(std::string_view key, double value) {
  return json(key, nlohmann::json(value).dump());
}
JsonObject& JsonObject::boolean(std::string_view key, bool value) {
  return json(key, value ? "true" : "false");
}

std::vector<std::pair<std::string, std::string>> json_members(std::string_view object) {
  const auto parsed = nlohmann::json::parse(object, nullptr, false);
  if (!parsed.is_object()) throw InputError("it is not a JSON object");
  const auto plain = [](const nlohmann::json& value) {
    if (value.is_string()) return value.get<std::string>();
    return value.is_number() || value.is_boolean() ? value.dump() : "";
  };
  std::vector<std::pair<std::string, std::string>> members;
  for (const auto& [key, value] : parsed.items()) {
    std::string& text = members.emplace_back(key, plain(value)).second;
    if (!value.is_array()) continue;
    for (const auto& item : value) text += in_quotes(plain(item)) + " ";
  }
  return members;
}

std::string json_text_field(std::string_view object, const std::string& key) {
  const auto parsed = nlohmann::json::parse(object, nullptr, /*allow_exceptions=*/false);
  if (!parsed.is_object() || !parsed.contains(key) || !parsed[key].is_string()) {
    throw InputError(fmt::format("this is not a JSON object with a text under \"{}\"", key));
  }
  return parsed[key];
}

}  // namespace posdb
