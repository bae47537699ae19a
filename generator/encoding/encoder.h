#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "generator/encoding/position.h"

namespace posdb {

/// Says which arrangements a game's sites have, legal or not, and numbers them within each tier:
/// the arrangements with one number of stones.
class Encoder {
 public:
  using Visitor = std::function<void(const Position&)>;

  /// `states` has a number for each site. Only heaps may differ in it.
  /// If hands hold stones, they are two more sites.
  Encoder(SiteKind kind, std::vector<int> states, int hand = 0)
      : kind_(kind), states_(std::move(states)), hand_(hand) {
    if (hand > 0) states_.insert(states_.end(), 2, hand + 1);
  }

  SiteKind kind() const { return kind_; }
  int sites() const { return static_cast<int>(states_.size()); }
  /// A site's states are 0 to states(site) - 1.
  int states(int site) const { return states_[site]; }

  /// The stones of a full hand, or 0 if there are no hands.
  int hand() const { return hand_; }
  /// The sites other than the hands.
  int cells() const { return sites() - (hand_ > 0 ? 2 : 0); }

  /// These leave out the stones in hand.
  int stones(const Position& position) const;
  int max_stones() const;

  // The next two are not for a game with hands.

  /// Throws InputError if the tier has 2^64 arrangements or more.
  std::uint64_t tier_size(int stones) const;

  /// Visits arrangements `begin` to `end` - 1 of a tier. It starts anywhere at little cost, so
  /// threads may split a tier freely.
  void enumerate(int stones, std::uint64_t begin, std::uint64_t end, const Visitor& visit) const;

 private:
  std::vector<int> capacities() const;
  int colours() const;

  SiteKind kind_;
  std::vector<int> states_;
  int hand_;
};

}  // namespace posdb
