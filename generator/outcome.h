#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace posdb {

enum class Side : std::uint8_t { Left, Right };

inline constexpr std::array kSides = {Side::Left, Side::Right};

constexpr std::size_t index(Side side) { return static_cast<std::size_t>(side); }
constexpr Side opponent(Side side) { return side == Side::Left ? Side::Right : Side::Left; }
constexpr std::string_view name(Side side) { return side == Side::Left ? "Left" : "Right"; }

/// What best play gives one player.
enum class Result : std::int8_t { Loss = -1, Draw = 0, Win = 1 };

/// The same result, as the other player sees it.
constexpr Result operator-(Result result) { return static_cast<Result>(-static_cast<int>(result)); }

constexpr std::string_view name(Result result) {
  if (result == Result::Draw) return "draw";
  return result == Result::Win ? "win" : "loss";
}

/// A position's outcome class. Table files hold these numbers.
///
///                        Right, moving first:
///                          loses  draws  wins
///     Left,       wins       L     N+     N
///     moving      draws      P+    D      N-
///     first:      loses      P     P-     R
enum class Outcome : std::uint8_t { L, NPlus, N, PPlus, D, NMinus, P, PMinus, R, Illegal };

inline constexpr std::size_t kOutcomeCount = 10;

/// The classes of legal positions, in the order that reports list them.
inline constexpr std::array kClasses = {Outcome::L,      Outcome::R,     Outcome::N,
                                        Outcome::P,      Outcome::D,     Outcome::NPlus,
                                        Outcome::NMinus, Outcome::PPlus, Outcome::PMinus};

constexpr std::size_t index(Outcome outcome) { return static_cast<std::size_t>(outcome); }

/// The class in which each side, moving first, gets the given result.
constexpr Outcome outcome_of(Result left, Result right) {
  return static_cast<Outcome>(3 * (1 - static_cast<int>(left)) + 1 + static_cast<int>(right));
}

/// What `mover` gets by moving first. The position must be legal.
constexpr Result result_for(Outcome outcome, Side mover) {
  const int code = static_cast<int>(outcome);
  return static_cast<Result>(mover == Side::Left ? 1 - code / 3 : code % 3 - 1);
}

/// The class in which `side` wins, whoever starts.
constexpr Outcome won_by(Side side) { return side == Side::Left ? Outcome::L : Outcome::R; }

/// The class after the players change places.
constexpr Outcome mirrored(Outcome outcome) {
  if (outcome == Outcome::Illegal) return outcome;
  return outcome_of(result_for(outcome, Side::Right), result_for(outcome, Side::Left));
}

constexpr std::string_view name(Outcome outcome) {
  constexpr std::array<std::string_view, kOutcomeCount> kNames = {
      "L", "N+", "N", "P+", "D", "N-", "P", "P-", "R", "illegal"};
  return kNames[index(outcome)];
}

constexpr std::string_view in_words(Outcome outcome) {
  constexpr std::array<std::string_view, kOutcomeCount> kWords = {
      "Left wins, whoever starts",  "Left wins moving first, and draws moving second",
      "the first player wins",      "Left wins moving second, and draws moving first",
      "a draw, whoever starts",     "Right wins moving first, and draws moving second",
      "the second player wins",     "Right wins moving second, and draws moving first",
      "Right wins, whoever starts", "the position breaks the rules"};
  return kWords[index(outcome)];
}

static_assert(outcome_of(Result::Win, Result::Loss) == Outcome::L);
static_assert(outcome_of(Result::Loss, Result::Draw) == Outcome::PMinus);
static_assert(mirrored(Outcome::NPlus) == Outcome::NMinus);

}  // namespace posdb
