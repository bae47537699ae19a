#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace posdb {

/// A JSON object that is built a member at a time, and keeps their order.
class JsonObject {
 public:
  JsonObject& text(std::string_view key, std::string_view value);
  JsonObject& texts(std::string_view key, const std::vector<std::string>& values);
  JsonObject& integer(std::string_view key, long long value);
  JsonObject& real(std::string_view key, double value);
  JsonObject& boolean(std::string_view key, bool value);
  JsonObject& object(std::string_view key, const JsonObject& value) {
    return json(key, value.str());
  }
  /// `value` is JSON already.
  JsonObject& json(std::string_view key, std::string_view value);

  /// On one line.
  std::string str() const { return "{" + members_ + "}"; }

 private:
  std::string members_;
};

/// A JSON string. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(std::string_view text);
/// A JSON array of values that are JSON already.
std::string json_array(const std::vector<std::string>& values);

/// The members of a JSON object, as text. A list of strings is them in quotes with spaces between;
/// null, or another object, is empty. Throws InputError.
std::vector<std::pair<std::string, std::string>> json_members(std::string_view object);

/// The string under `key` in a JSON object. Throws InputError.
std::string json_text_field(std::string_view object, const std::string& key);

}  // namespace posdb
