#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "generator/game/game.h"
#include "solver/runtime/job_control.h"

// How a suite grades its positions. Both grades are the same on every machine.

namespace posdb::suite {

/// Which third has been reached of the way from the start's stone count to the last.
enum class Stage : std::uint8_t { Opening, Middle, End };
inline constexpr std::array<std::string_view, 3> kStageNames = {"opening", "middle", "end"};

/// Nothing if no move changes the number of stones.
std::optional<Stage> stage_of(const Game& game, int stones);

/// Whether it has more than 25 cells.
bool has_large_board(const Game& game);

enum class Difficulty : std::uint8_t { Easy, Medium, Hard };
inline constexpr std::array<std::string_view, 3> kDifficultyNames = {"easy", "medium", "hard"};

constexpr std::string_view name(Difficulty grade) {
  return kDifficultyNames[static_cast<int>(grade)];
}

/// That of a position for whose result a FreshSearch needed so many nodes.
Difficulty difficulty_of(const Game& game, std::uint64_t nodes);
/// By the nodes that a fresh search on one thread needs for the mover's result. The position is
/// legal. Throws InputError if the game cannot be searched.
Difficulty difficulty_of(const Game& game, const Position& position, Side mover,
                         const JobControl& control);

}  // namespace posdb::suite
