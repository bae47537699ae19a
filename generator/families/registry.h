#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "generator/game/game.h"
#include "generator/rule_file/origin.h"

namespace posdb {

/// What follows the colon in a game's name. It is syntax, and says nothing of the rules.
enum class Argument : std::uint8_t {
  Board,
  Row,
  Triangle,
  BoardAndRun,
  LinesFile,
  RunOrLinesFile,
  Graph,
  ColoursAndGraph,
  Heaps,
  RulesFile,
  Variant  ///< It chooses one of the family's rule files.
};

/// A kind of game.
struct Family {
  std::string_view rules;
  Argument argument;

  std::function<Game(const GameSpec&, Origin)> make;
  /// For Argument::Variant: the text of the file. Throws InputError.
  std::function<std::string(std::string_view)> definition{};
};

/// The family that a rule file describes. The texts must outlive it.
Family family_of_rules(std::string_view name, Argument argument, std::string_view rules);

/// The families that names and table files may refer to.
class Registry {
 public:
  explicit Registry(std::vector<Family> families) : families_(std::move(families)) {}

  void add(const Family& family) { families_.push_back(family); }

  std::span<const Family> families() const { return families_; }
  /// Throws InputError, listing the families, if there is none of that name.
  const Family& family(std::string_view rules) const;
  /// Throws InputError if `spec` is inconsistent or past a limit, or if its rules are refused.
  GamePtr make(const GameSpec& spec, Origin origin = Origin::User) const;

 private:
  std::vector<Family> families_;
};

const Registry& built_in_games();

inline constexpr int kMaxBoardSide = 19;
inline constexpr int kMaxHeap = 65'535;

}  // namespace posdb
