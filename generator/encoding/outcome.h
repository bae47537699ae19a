#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "posdb/outcome.h"

namespace posdb {

inline constexpr std::array kSides = {Side::Left, Side::Right};

constexpr std::size_t index(Side side) { return static_cast<std::size_t>(side); }
constexpr Side opponent(Side side) { return side == Side::Left ? Side::Right : Side::Left; }

/// The same result, as the other player sees it.
constexpr Result operator-(Result result) { return static_cast<Result>(-static_cast<int>(result)); }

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

/// The class in which `side` wins, whoever starts.
constexpr Outcome won_by(Side side) { return side == Side::Left ? Outcome::L : Outcome::R; }

/// The class after the players change places.
constexpr Outcome mirrored(Outcome outcome) {
  if (outcome == Outcome::Illegal) return outcome;
  return outcome_of(result_for(outcome, Side::Right), result_for(outcome, Side::Left));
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
