#pragma once

#include <array>
#include <string_view>

#include "generator/encoding/outcome.h"

namespace posdb {

inline constexpr std::string_view kInk = "#222222";
inline constexpr std::string_view kGrey = "#666666";
inline constexpr std::string_view kFaint = "#999999";
inline constexpr std::string_view kGuide = "#dddddd";
inline constexpr std::string_view kWood = "#f6f1e7";

inline constexpr std::string_view kFrame = "#f0cf5a";

constexpr std::string_view colour_of(Side side) {
  return side == Side::Left ? "#1f5fbf" : "#c8372d";
}

/// Of a stone, from state 1. Its letter tells it too, so many colours may repeat.
constexpr std::string_view colour_of_stone(int state) {
  constexpr std::array<std::string_view, 8> kColours = {colour_of(Side::Left),
                                                        colour_of(Side::Right),
                                                        "#2b8a3e",
                                                        "#b8700a",
                                                        "#7b3fb0",
                                                        "#0b8a94",
                                                        "#b83280",
                                                        "#5c6670"};
  return kColours[(state - 1) % kColours.size()];
}

}  // namespace posdb
