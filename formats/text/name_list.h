#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

namespace posdb {

/// Hears of input that was read, but may not be what its writer meant.
using Warn = std::function<void(const std::string&)>;

/// Numbers the names of cells or vertices that a file mentions.
class NameList {
 public:
  explicit NameList(std::size_t limit) : limit_(limit) {}

  /// A number for the name, good until `finish`. Throws InputError past the limit.
  int add(const std::string& name);

  /// Puts the names in their final order, which is by number if all are digits and else by first
  /// mention, and renumbers `groups` to match. Warns of a gap in the numbers, and of names that
  /// look alike. Throws InputError for two spellings of one number.
  std::vector<std::string> finish(std::vector<std::vector<int>>& groups, const Warn& warn) const;

 private:
  std::size_t limit_;
  std::vector<std::string> names_;
  std::unordered_map<std::string, int> numbers_;
};

}  // namespace posdb
