#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "generator/game/game.h"

namespace posdb {

/// What follows the colon in a game's name. It is syntax, and says nothing of the rules.
enum class Argument : std::uint8_t {
  Board,
  Triangle,
  BoardAndRun,
  LinesFile,
  RunOrLinesFile,
  Graph,
  ColoursAndGraph,
  Heaps,
  RulesFile
};

/// A kind of game.
struct Family {
  std::string_view rules;
  Argument argument;

  GamePtr (*make)(const GameSpec&);
  /// Refuses mistakes in a game that a user has just described. It may be null.
  void (*check)(const GameSpec&) = nullptr;
};

/// The families that names and table files may refer to.
class Registry {
 public:
  explicit Registry(std::vector<Family> families) : families_(std::move(families)) {}

  void add(const Family& family) { families_.push_back(family); }

  std::span<const Family> families() const { return families_; }
  /// Throws InputError, listing the families, if there is none of that name.
  const Family& family(std::string_view rules) const;
  /// Throws InputError if `spec` is inconsistent, past a limit, or likely a mistake.
  GamePtr make(const GameSpec& spec) const;
  /// For the game of a table, which keeps its meaning even if that was a mistake.
  GamePtr make_stored(const GameSpec& spec) const;

 private:
  const Family& checked_family(const GameSpec& spec) const;

  std::vector<Family> families_;
};

const Registry& built_in_games();

inline constexpr int kMaxBoardSide = 19;
inline constexpr int kMaxHeap = 65'535;

}  // namespace posdb
