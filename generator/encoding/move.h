#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <compare>
#include <cstdint>
#include <optional>
#include <span>

#include "generator/encoding/cell_set.h"
#include "generator/encoding/position.h"

namespace posdb {

struct Change {
  std::uint16_t site = 0;
  State to = kEmpty;

  constexpr auto operator<=>(const Change&) const = default;
};

/// How players name a move of a piece: a1-b1, or with a second step a1-b1/c1.
struct Route {
  static constexpr std::int16_t kNone = INT16_MIN;

  constexpr Route shifted(int offset) const {
    const auto moved = [&](std::int16_t site) {
      return site == kNone ? kNone : static_cast<std::int16_t>(site + offset);
    };
    return {moved(from), moved(to), moved(then)};
  }
  constexpr auto operator<=>(const Route&) const = default;

  std::int16_t from = kNone;
  std::int16_t to = kNone;
  std::int16_t then = kNone;
};

/// A short list of sites, in rising order, each with its new state. A domino on a1 and b1 is
/// (0, X), (1, X), and taking all but two stones from the first heap is (0, 2). A push may
/// leave some of its sites as they were.
class Move {
 public:
  static constexpr std::size_t kMostSites = 12;

  constexpr Move() = default;
  constexpr Move(int site, State to) { add(site, to); }

  constexpr explicit Move(Route route) : route_(route) {}

  /// The site is higher than those that it has.
  constexpr void add(int site, State to) {
    assert(size_ < kMostSites && (size_ == 0 || site > changes_[size_ - 1].site));
    changes_[size_++] = {static_cast<std::uint16_t>(site), to};
  }

  constexpr const Change* begin() const { return changes_.data(); }
  constexpr const Change* end() const { return begin() + size_; }
  constexpr int size() const { return size_; }
  constexpr bool is_single() const { return size_ == 1; }

  /// Its first site, and the new state of that.
  constexpr int site() const { return changes_[0].site; }
  constexpr State to() const { return changes_[0].to; }

  /// A move with no route is named by all its sites.
  constexpr bool has_route() const { return route_ != Route{}; }
  constexpr Route route() const { return route_; }

  /// The side whose hand gives the stone that it puts down.
  constexpr std::optional<Side> hand() const { return hand_; }
  constexpr void take_from_hand(Side side) { hand_ = side; }

  /// The site of the stone that the player chose to take at the end, or Route::kNone.
  constexpr int captured() const { return captured_; }
  /// The same move with such a capture, on a site that it has not changed.
  constexpr Move capturing(int site) const {
    assert(size_ < kMostSites);
    Move more = *this;
    more.captured_ = static_cast<std::int16_t>(site);
    int place = more.size_++;
    for (; place > 0 && changes_[place - 1].site > site; --place)
      more.changes_[place] = changes_[place - 1];
    more.changes_[place] = {static_cast<std::uint16_t>(site), kEmpty};
    return more;
  }

  constexpr CellSet sites() const {
    CellSet all;
    for (const Change change : *this) all.insert(change.site);
    return all;
  }

  /// The same move, so many sites further on.
  constexpr Move shifted(int offset) const {
    Move moved = *this;
    for (int i = 0; i < size_; ++i) moved.changes_[i].site += offset;
    moved.route_ = route_.shifted(offset);
    return moved;
  }

  constexpr bool operator==(const Move& other) const {
    return route_ == other.route_ && std::ranges::equal(*this, other);
  }
  constexpr std::strong_ordering operator<=>(const Move& other) const {
    if (route_ != other.route_) return route_ <=> other.route_;
    return std::lexicographical_compare_three_way(begin(), end(), other.begin(), other.end());
  }

 private:
  std::array<Change, kMostSites> changes_{};
  std::uint16_t size_ = 0;
  Route route_;
  std::int16_t captured_ = Route::kNone;
  std::optional<Side> hand_;
};

inline void make_move(std::span<State> position, const Move& move) {
  for (const auto [site, to] : move) position[site] = to;
  if (const std::optional<Side> side = move.hand()) --position.last(2)[index(*side)];
}

inline Position after(Position position, const Move& move) {
  make_move(position, move);
  return position;
}

}  // namespace posdb
