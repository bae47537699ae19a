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

  /// `run`, for which a refusal is as good as a result.
  void offer(const std::string& input) const;
};

std::span<const Target> targets();

}  // namespace posdb::fuzz
