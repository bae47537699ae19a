#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace posdb {

/// Left plays X, and Right plays O.
enum class Side : std::uint8_t { Left, Right };

/// What best play gives one player.
enum class Result : std::int8_t { Loss = -1, Draw = 0, Win = 1 };

/// A position's outcome class. Table files hold these numbers.
///
///                        Right, moving first:
///                          loses  draws  wins
///     Left,       wins       L     N+     N
///     moving      draws      P+    D      N-
///     first:      loses      P     P-     R
enum class Outcome : std::uint8_t { L, NPlus, N, PPlus, D, NMinus, P, PMinus, R, Illegal };

/// What `mover` gets by moving first. The position must be legal.
constexpr Result result_for(Outcome outcome, Side mover) {
  const int code = static_cast<int>(outcome);
  return static_cast<Result>(mover == Side::Left ? 1 - code / 3 : code % 3 - 1);
}

constexpr std::string_view name(Side side) { return side == Side::Left ? "Left" : "Right"; }

constexpr std::string_view name(Result result) {
  if (result == Result::Draw) return "draw";
  return result == Result::Win ? "win" : "loss";
}

constexpr std::string_view name(Outcome outcome) {
  constexpr std::array<std::string_view, 10> kNames = {"L",  "N+", "N",  "P+", "D",
                                                       "N-", "P",  "P-", "R",  "illegal"};
  return kNames[static_cast<std::size_t>(outcome)];
}

}  // namespace posdb
