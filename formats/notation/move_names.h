#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "generator/game/game.h"

namespace posdb {

/// Whether the sites are named by column and row, as c3 is.
inline bool has_coordinates(const Game& game) {
  return game.spec().board != Board{} || !game.presentation().geometry.points.empty();
}

/// What a move's name says: where, and if there is a choice, with which stone.
struct NamedMove {
  CellSet sites;
  State stone = kEmpty;  ///< kEmpty unless the name gives one.

  bool matches(const Move& move) const {
    return move.sites() == sites && (stone == kEmpty || stone == move.to());
  }
  bool operator==(const NamedMove&) const = default;
};

/// The names of moves on cells or vertices: c3; a1-a2 on several; c3=B with a choice of stone.
/// Each move has a name that no other has. Where the edges from x-y to z and from x to y-z would
/// share one, they are (x-y)-(z) and (x)-(y-z).
class MoveNames {
 public:
  /// The game must outlive it.
  explicit MoveNames(const Game& game);

  std::string spell(const Move& move) const;

  /// It is printable.
  const std::string& name_of(int site) const { return names_[site]; }
  std::optional<int> site_named(std::string_view name) const;
  /// The moves that `text` may name, legal or not. There are several only if it lacks brackets.
  std::vector<NamedMove> moves_named(std::string_view text) const;
  /// Where stones fall: the column, from 0, of a number from 1 or a small letter.
  std::optional<int> column_named(std::string_view text) const;

  bool has_large_moves() const { return has_large_moves_; }
  /// Whether a site's name has a sign that moves use, so that two moves may be written alike.
  bool has_signs() const { return has_signs_; }
  std::size_t longest_name() const { return longest_name_; }

 private:
  std::string joined(const Move& move, bool in_brackets) const;
  std::optional<NamedMove> parse(std::string_view text) const;
  void list_spellings();

  const Game& game_;
  std::vector<std::string> names_;  ///< Printable.
  std::unordered_map<std::string, int> sites_;
  bool has_choice_of_stone_ = false;
  bool has_large_moves_ = false;
  bool has_signs_ = false;
  std::size_t longest_name_ = 0;
  /// Only if the sites' names have dashes or the like, so that a move's cannot be taken apart.
  std::unordered_map<std::string, std::vector<NamedMove>> spellings_;
  /// By the name that they would share, the moves that need brackets, with their own names.
  std::unordered_multimap<std::string, std::pair<NamedMove, std::string>> bracketed_;
};

}  // namespace posdb
