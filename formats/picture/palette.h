#pragma once

#include <string_view>

#include "generator/encoding/outcome.h"

namespace posdb {

inline constexpr std::string_view kInk = "#222222";
inline constexpr std::string_view kGrey = "#666666";
inline constexpr std::string_view kFaint = "#999999";
inline constexpr std::string_view kWood = "#f6f1e7";

constexpr std::string_view colour_of(Side side) {
  return side == Side::Left ? "#1f5fbf" : "#c8372d";
}

}  // namespace posdb
