#pragma once

#include <cassert>
#include <cstdint>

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

}  // namespace posdb
