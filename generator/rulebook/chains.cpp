#include "generator/rulebook/chains.h"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

namespace posdb::rulebook {
namespace {

class OnGraph : public Condition {
 protected:
  OnGraph(Graph graph, States states) : graph_(std::move(graph)), states_(states) {
    for (int site = 0; site < graph_.size(); ++site)
      beside_.push_back(CellSet::of(graph_.neighbours(site)));
  }

  static CellSet sites_in(const Position& position, States states) {
    CellSet sites;
    for (int site = 0; site < std::ssize(position); ++site) {
      if ((states & just(position[site])) != 0) sites.insert(site);
    }
    return sites;
  }

  /// A whole chain of which `test(chain, all that it touches)` is true, or no sites.
  template <class Test>
  CellSet some_chain(const Position& position, Test test) const {
    for (CellSet loose = sites_in(position, states_); !loose.empty();) {
      CellSet chain;
      CellSet touched;
      for (CellSet fresh = CellSet::only(*loose.begin()); !fresh.empty(); fresh = touched & loose) {
        chain |= fresh;
        loose = loose - fresh;
        for (const int site : fresh) touched |= beside_[site];
      }
      if (test(chain, touched)) return chain;
    }
    return {};
  }

  /// For each site, the positions in which its chain has a site s of which `seeds[s]` is true.
  std::vector<PositionSet> spread(SetAlgebra& sets, std::vector<PositionSet> seeds) const {
    std::vector<PositionSet> own;
    for (int site = 0; site < graph_.size(); ++site)
      seeds[site] &= own.emplace_back(rulebook::where(sets, {site, states_}));
    for (bool grew = true; std::exchange(grew, false);) {
      for (int site = 0; site < graph_.size(); ++site) {
        PositionSet reached = seeds[site];
        for (const int other : graph_.neighbours(site)) reached |= seeds[other];
        reached &= own[site];
        grew |= std::exchange(seeds[site], reached) != reached;
      }
    }
    return seeds;
  }

  PositionSet beside(SetAlgebra& sets, int site, State state) const {
    PositionSet found = sets.none();
    for (const int other : graph_.neighbours(site)) found |= sets.is(other, state);
    return found;
  }

  Graph graph_;
  States states_;
  std::vector<CellSet> beside_;
};

class Joining final : public OnGraph {
 public:
  Joining(const Graph& graph, States states, std::vector<CellSet> regions)
      : OnGraph(graph, states), regions_(std::move(regions)) {}

  bool holds(const Position& position) const override { return !witnesses(position).empty(); }

  CellSet witnesses(const Position& position) const override {
    return some_chain(position, [&](const CellSet& chain, const CellSet& /*touched*/) {
      return std::ranges::all_of(regions_,
                                 [&](const CellSet& region) { return chain.intersects(region); });
    });
  }

  /// Some site of the last region is joined to each of the others.
  PositionSet where(SetAlgebra& sets) const override {
    std::vector<PositionSet> joined(graph_.size(), sets.all());
    for (const CellSet& region :
         std::span(regions_).first(std::max<std::size_t>(1, regions_.size() - 1))) {
      std::vector<PositionSet> seeds(graph_.size(), sets.none());
      for (const int site : region) seeds[site] = sets.all();
      seeds = spread(sets, std::move(seeds));
      for (const int site : regions_.back()) joined[site] &= seeds[site];
    }
    PositionSet found = sets.none();
    for (const int site : regions_.back()) found |= joined[site];
    return found;
  }

  bool survives(const std::vector<int>& images) const override {
    std::vector<CellSet> moved;
    for (const CellSet& region : regions_) {
      moved.emplace_back();
      for (const int site : region) moved.back().insert(images[site]);
    }
    return std::ranges::is_permutation(moved, regions_);
  }

 private:
  std::vector<CellSet> regions_;
};

class Surrounded final : public OnGraph {
 public:
  Surrounded(const Graph& graph, States states) : OnGraph(graph, states) {}

  bool holds(const Position& position) const override { return !witnesses(position).empty(); }

  CellSet witnesses(const Position& position) const override {
    const CellSet empty = sites_in(position, just(kEmpty));
    return some_chain(position, [&](const CellSet& /*chain*/, const CellSet& touched) {
      return !touched.intersects(empty);
    });
  }

  PositionSet where(SetAlgebra& sets) const override {
    std::vector<PositionSet> breathes(graph_.size(), sets.none());
    for (int site = 0; site < graph_.size(); ++site) breathes[site] = beside(sets, site, kEmpty);
    breathes = spread(sets, std::move(breathes));
    PositionSet all_breathe = sets.all();
    for (int site = 0; site < graph_.size(); ++site)
      all_breathe &= breathes[site] | ~rulebook::where(sets, {site, states_});
    return ~all_breathe;
  }

  bool survives(const std::vector<int>& /*images*/) const override { return true; }

  /// An empty site with its empty neighbours, and a chain with its own.
  void add_scopes(const Position& position, std::vector<CellSet>& scopes) const override {
    const CellSet empty = sites_in(position, just(kEmpty));
    for (const int site : empty) scopes.push_back((beside_[site] & empty) | CellSet::only(site));
    some_chain(position, [&](const CellSet& chain, const CellSet& touched) {
      scopes.push_back(chain | (touched & empty));
      return false;
    });
  }
};

class Seeing final : public OnGraph {
 public:
  Seeing(const Graph& graph, States states) : OnGraph(graph, states) {}

  bool holds(const Position& position) const override { return !witnesses(position).empty(); }

  CellSet witnesses(const Position& position) const override {
    for (int site = 0; site < graph_.size(); ++site) {
      States unseen = states_;
      for (const int other : graph_.neighbours(site)) unseen &= ~just(position[other]);
      if (unseen == 0) return CellSet::only(site);
    }
    return {};
  }

  PositionSet where(SetAlgebra& sets) const override {
    PositionSet found = sets.none();
    for (int site = 0; site < graph_.size(); ++site) {
      PositionSet sees_all = sets.all();
      for (States rest = states_; rest != 0; rest &= rest - 1)
        sees_all &= beside(sets, site, static_cast<State>(std::countr_zero(rest)));
      found |= sees_all;
    }
    return found;
  }

  bool survives(const std::vector<int>& /*images*/) const override { return true; }
};

}  // namespace

ConditionPtr chain_joining(const Graph& graph, States states, std::vector<CellSet> regions) {
  return std::make_shared<Joining>(graph, states, std::move(regions));
}

ConditionPtr surrounded_chain(const Graph& graph, States states) {
  return std::make_shared<Surrounded>(graph, states);
}

ConditionPtr site_seeing(const Graph& graph, States states) {
  return std::make_shared<Seeing>(graph, states);
}

}  // namespace posdb::rulebook
