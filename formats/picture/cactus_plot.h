#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace posdb {

struct SolvingTimes {
  std::string solver;
  std::vector<double> seconds;  ///< For each position that it solved.
};

/// An SVG picture of how many of so many positions each solver solves, against the time allowed for
/// each.
std::string cactus_plot(std::string_view game, std::uint64_t positions,
                        std::vector<SolvingTimes> solvers);

}  // namespace posdb
