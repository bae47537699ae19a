#pragma once

#include <cassert>
#include <cstdint>
#include <optional>

#include "generator/encoding/position.h"

namespace posdb {

class PositionSet;

/// An engine's own kind of set of positions. Games write their endings as formulas over it.
/// Equal sets have equal handles.
class SetAlgebra {
 public:
  using Handle = std::uint64_t;

  SetAlgebra() = default;
  SetAlgebra(const SetAlgebra&) = delete;
  SetAlgebra& operator=(const SetAlgebra&) = delete;
  virtual ~SetAlgebra() = default;

  PositionSet none();
  PositionSet all();
  /// The positions in which `site` is in `state`.
  PositionSet is(int site, State state);

 private:
  friend class PositionSet;

  virtual Handle constant(bool everything) = 0;
  virtual Handle literal(int site, State state) = 0;
  virtual Handle unite(Handle a, Handle b) = 0;
  virtual Handle intersect(Handle a, Handle b) = 0;
  virtual Handle complement(Handle a) = 0;
};

/// A set of positions. It lives as long as its algebra.
class PositionSet {
 public:
  PositionSet(SetAlgebra& algebra, SetAlgebra::Handle handle)
      : algebra_(&algebra), handle_(handle) {}

  SetAlgebra::Handle handle() const { return handle_; }

  PositionSet operator|(PositionSet other) const {
    assert(algebra_ == other.algebra_);
    return {*algebra_, algebra_->unite(handle_, other.handle_)};
  }
  PositionSet operator&(PositionSet other) const {
    assert(algebra_ == other.algebra_);
    return {*algebra_, algebra_->intersect(handle_, other.handle_)};
  }
  PositionSet operator~() const { return {*algebra_, algebra_->complement(handle_)}; }
  PositionSet& operator|=(PositionSet other) { return *this = *this | other; }
  PositionSet& operator&=(PositionSet other) { return *this = *this & other; }
  bool operator==(const PositionSet&) const = default;

 private:
  SetAlgebra* algebra_;
  SetAlgebra::Handle handle_;
};

inline PositionSet SetAlgebra::none() { return {*this, constant(false)}; }
inline PositionSet SetAlgebra::all() { return {*this, constant(true)}; }
inline PositionSet SetAlgebra::is(int site, State state) { return {*this, literal(site, state)}; }

/// Where a game has ended. A player who cannot move, in a position outside these sets, loses.
/// Unless `over` is given, the engine plays on past the end; so a won position must stay won, or
/// become illegal, under the other side's moves.
struct Endings {
  PositionSet illegal;
  PositionSet left_has_won;   ///< With Left to move.
  PositionSet right_has_won;  ///< With Right to move.
  PositionSet drawn;
  /// With this, play stops there whatever could follow, and a mover who has neither won nor drawn
  /// has lost. Elsewhere a mover who is stuck gets what the game says.
  std::optional<PositionSet> over;
};

}  // namespace posdb
