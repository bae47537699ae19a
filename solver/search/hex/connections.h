#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "solver/search/hex/side_view.h"

namespace posdb::search {

/// One side's virtual connections, by Anshelevich's H-search. Two points are *fully* connected if
/// the side can join them moving second, and *semi*-connected if it can moving first. The *carrier*
/// is the empty cells that this takes.
///
///     AND   Two full connections that meet at a chain, with carriers apart, make a full one.
///           If they meet at an empty cell, they make a semi-connection that starts there.
///     OR    Semi-connections whose carriers have no cell in common make a full one.
///
/// One end is always a chain. Between two empty cells it knows only neighbours and bridges, which
/// loses little and takes a fraction of the time.
template <std::size_t Words>
class Connections {
 public:
  using Set = Cells<Words>;

  /// It stops at the first full connection between the borders, or if `semi_will_do`, the first
  /// semi.
  void search(const HexBoard<Words>& board, const SideView<Words>& view, bool semi_will_do) {
    begin(board, view);
    const auto is_done = [&] {
      return !full_across().empty() || (semi_will_do && !semi_across().empty());
    };
    for (std::size_t next_full = 0, next_semi = 0, next_pair = 0; !is_done();) {
      if (next_full < new_full_.size()) {
        extend_full(new_full_[next_full++]);
      } else if (next_semi < new_semi_.size()) {
        extend_semi(new_semi_[next_semi++]);
      } else if (next_pair < changed_.size()) {
        unite(changed_[next_pair++]);
      } else {
        break;
      }
    }
  }

  /// Points are the cells, and after them the chains.
  int point_of(int chain) const { return cells_ + chain; }
  const std::vector<Set>& full(int chain, int point) const {
    return pairs_[place({chain, point})].full;
  }
  const std::vector<Set>& semi(int chain, int point) const {
    return pairs_[place({chain, point})].semi;
  }

  /// Between the borders.
  const std::vector<Set>& full_across() const { return full(0, point_of(1)); }
  const std::vector<Set>& semi_across() const { return semi(0, point_of(1)); }

 private:
  // For each pair of points. They bound a position's cost, and were tuned on 7x7 and 8x8.
  static constexpr std::size_t kMostFull = 16;
  static constexpr std::size_t kMostSemi = 32;
  static constexpr int kMostUnions = 60;

  struct Ends {
    int chain;
    int point;
  };
  struct Connection {
    Ends ends;
    Set carrier;
  };
  /// No carrier includes another.
  struct Pair {
    std::vector<Set> full;
    std::vector<Set> semi;
    bool has_changed = false;
  };
  struct Link {
    int to;
    Set carrier;
  };

  std::size_t place(Ends ends) const {
    if (ends.point >= cells_ && ends.point - cells_ < ends.chain)
      ends = {ends.point - cells_, point_of(ends.chain)};
    return ends.chain * (cells_ + chains_) + ends.point;
  }

  void begin(const HexBoard<Words>& board, const SideView<Words>& view) {
    cells_ = static_cast<int>(board.touching.size());
    chains_ = static_cast<int>(view.liberties.size());
    pairs_.resize(std::max<std::size_t>(pairs_.size(), chains_ * (cells_ + chains_)));
    for (Pair& pair : std::span(pairs_).first(chains_ * (cells_ + chains_))) {
      pair.full.clear();
      pair.semi.clear();
      pair.has_changed = false;
    }
    new_full_.clear();
    new_semi_.clear();
    changed_.clear();
    reached_.assign(chains_, {});
    links_.resize(cells_);
    for (const int cell : view.empty) {
      links_[cell].clear();
      const Set beside = board.touching[cell] & view.empty;
      Set once;
      Set twice;
      for (const int other : beside) {
        links_[cell].push_back({other, {}});
        twice |= once & board.touching[other];
        once |= board.touching[other];
      }
      for (const int other : (twice & view.empty) - view.next[cell] - Set::only(cell))
        links_[cell].push_back({other, beside & board.touching[other]});
    }
    for (int chain = 0; chain < chains_; ++chain) {
      for (const int cell : view.liberties[chain]) add_full({chain, cell}, {});
    }
  }

  static bool has_subset(const std::vector<Set>& carriers, const Set& carrier) {
    return std::ranges::any_of(carriers, [&](const Set& other) { return carrier.includes(other); });
  }
  static void drop_supersets(std::vector<Set>& carriers, const Set& carrier) {
    std::erase_if(carriers, [&](const Set& other) { return other.includes(carrier); });
  }

  void add_full(Ends ends, const Set& carrier) {
    Pair& pair = pairs_[place(ends)];
    if (has_subset(pair.full, carrier)) return;
    drop_supersets(pair.full, carrier);
    if (pair.full.size() >= kMostFull) return;
    drop_supersets(pair.semi, carrier);
    pair.full.push_back(carrier);
    if (ends.point < cells_) reached_[ends.chain].insert(ends.point);
    new_full_.push_back({ends, carrier});
  }

  void add_semi(Ends ends, const Set& carrier) {
    Pair& pair = pairs_[place(ends)];
    if (has_subset(pair.full, carrier) || has_subset(pair.semi, carrier)) return;
    drop_supersets(pair.semi, carrier);
    if (pair.semi.size() >= kMostSemi && carrier.includes(common(pair.semi, {}))) return;
    pair.semi.push_back(carrier);
    if (!std::exchange(pair.has_changed, true)) changed_.push_back(ends);
    if (ends.point >= cells_) new_semi_.push_back({ends, carrier});
  }

  /// Calls `found(point, carrier)` for each full connection of `chain` that keeps clear of `taken`.
  template <class Found>
  void each_beyond(int chain, int origin, const Set& taken, Found found) {
    if (chain < 2) return;  // Who has reached a border has no need to leave it.
    const auto try_point = [&](int point) {
      for (const Set& carrier : full(chain, point)) {
        if (!carrier.intersects(taken)) found(Ends{origin, point}, carrier | taken);
      }
    };
    for (const int cell : reached_[chain] - taken) try_point(cell);
    for (int other = 0; other < chains_; ++other) {
      if (other != chain && other != origin) try_point(point_of(other));
    }
  }

  void extend_full(Connection connection) {
    const auto [chain, point] = connection.ends;
    const Set& carrier = connection.carrier;
    if (std::ranges::count(full(chain, point), carrier) == 0) return;  // A smaller one has come.
    const auto as_full = [&](Ends ends, const Set& both) { add_full(ends, both); };
    if (point >= cells_) {
      each_beyond(point - cells_, chain, carrier, as_full);
      each_beyond(chain, point - cells_, carrier, as_full);
      extend_back(point - cells_, point_of(chain), carrier);
      extend_back(chain, point, carrier);
      return;
    }
    const Set with_key = carrier | Set::only(point);
    for (const auto& [to, between] : links_[point]) {
      if (!carrier.contains(to) && !carrier.intersects(between))
        add_semi({chain, to}, with_key | between);
    }
    for (int other = 0; other < chains_; ++other) {
      if (other == chain) continue;
      for (const Set& second : full(other, point)) {
        if (!carrier.intersects(second)) add_semi({chain, point_of(other)}, with_key | second);
      }
    }
    extend_back(chain, point, carrier);
  }

  /// Carries a full connection from `chain` back to the chains that are connected to that one.
  void extend_back(int chain, int point, const Set& carrier) {
    if (chain < 2) return;
    const Set taken = point < cells_ ? carrier | Set::only(point) : carrier;
    for (int other = 0; other < chains_; ++other) {
      if (other == chain || point_of(other) == point) continue;

      for (const Set& first : full(other, point_of(chain))) {
        if (!first.intersects(taken)) add_full({other, point}, first | carrier);
      }
      for (const Set& first : semi(other, point_of(chain))) {
        if (!first.intersects(taken)) add_semi({other, point}, first | carrier);
      }
    }
  }

  void extend_semi(Connection connection) {
    const auto [chain, point] = connection.ends;
    if (std::ranges::count(semi(chain, point), connection.carrier) == 0) return;
    const auto as_semi = [&](Ends ends, const Set& both) { add_semi(ends, both); };
    each_beyond(point - cells_, chain, connection.carrier, as_semi);
    each_beyond(chain, point - cells_, connection.carrier, as_semi);
  }

  /// The cells that all carriers have, of those that keep clear of `avoided`.
  static Set common(const std::vector<Set>& carriers, const Set& avoided) {
    Set cells = Set::first(Set::kCapacity);
    for (const Set& carrier : carriers) {
      if (!carrier.intersects(avoided)) cells &= carrier;
    }
    return cells;
  }

  void unite(Ends ends) {
    Pair& pair = pairs_[place(ends)];
    pair.has_changed = false;
    if (!common(pair.semi, {}).empty()) return;
    semis_ = pair.semi;
    std::ranges::stable_sort(semis_, {}, &Set::size);
    int tries = kMostUnions;
    unite_avoiding(ends, {}, {}, tries);
  }

  /// Finds a full connection that keeps clear of `avoided`, and then for each of its cells one that
  /// does without that too (after Pawlewicz). Others have tried without the cells of `spared`.
  void unite_avoiding(Ends ends, const Set& avoided, Set spared, int& tries) {
    if (!common(semis_, avoided).empty() || --tries < 0) return;
    const std::vector<Set>& known = full(ends.chain, ends.point);
    const auto found =
        std::ranges::find_if(known, [&](const Set& other) { return !other.intersects(avoided); });
    const Set carrier = found != known.end() ? *found : small_union(avoided);
    if (found == known.end()) add_full(ends, carrier);
    for (const int cell : carrier - spared) {
      unite_avoiding(ends, avoided | Set::only(cell), spared, tries);
      spared.insert(cell);
    }
  }

  Set small_union(const Set& avoided) const {
    Set united;
    Set shared = Set::first(Set::kCapacity);
    for (const Set& carrier : semis_) {
      if (carrier.intersects(avoided) || carrier.includes(shared)) continue;
      united |= carrier;
      shared &= carrier;
    }
    return united;
  }

  int cells_ = 0;
  int chains_ = 0;
  std::vector<Pair> pairs_;
  std::vector<Set> reached_;  ///< For each chain, the cells that it is fully connected to.
  std::vector<std::vector<Link>> links_;
  // What the rules have yet to be tried on.
  std::vector<Connection> new_full_;
  std::vector<Connection> new_semi_;
  std::vector<Ends> changed_;
  std::vector<Set> semis_;
};

}  // namespace posdb::search
