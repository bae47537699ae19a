#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace posdb::fuzz {

/// A parser, with whatever uses its result. On any input it must return, or throw one of our
/// errors.
struct Target {
  std::string_view name;
  std::vector<std::string> (*seeds)();  ///< Inputs that it accepts.
  void (*run)(const std::string& input);

  /// Returns false if the input was refused.
  bool accepts(const std::string& input) const;
};

std::span<const Target> targets();

}  // namespace posdb::fuzz
