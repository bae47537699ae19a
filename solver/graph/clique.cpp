#include "solver/graph/clique.h"

#include <algorithm>
#include <boost/dynamic_bitset.hpp>
#include <numeric>

namespace posdb {
namespace {

using Vertices = boost::dynamic_bitset<>;

class CliqueSearch {
 public:
  CliqueSearch(const Graph& graph, const JobControl& control, std::vector<int>& best)
      : control_(control),
        best_(best),
        names_(graph.size()),
        neighbours_(graph.size(), Vertices(graph.size())) {
    std::iota(names_.begin(), names_.end(), 0);
    std::ranges::stable_sort(names_, std::greater{}, [&](int v) { return graph.degree(v); });
    std::vector<int> place(graph.size());
    for (int i = 0; i < graph.size(); ++i) place[names_[i]] = i;
    for (int v = 0; v < graph.size(); ++v) {
      for (const int w : graph.neighbours(v)) neighbours_[place[v]].set(place[w]);
    }
  }

  void extend(Vertices candidates) {
    if (clique_.size() > best_.size()) best_ = clique_;
    control_.check();
    // A clique takes at most one vertex of each colour, so a greedy colouring bounds it.
    std::vector<std::pair<int, int>> coloured;
    Vertices uncoloured = candidates;
    for (int colour = 1; uncoloured.any(); ++colour) {
      Vertices open = uncoloured;
      for (auto v = open.find_first(); v != Vertices::npos; v = open.find_next(v)) {
        open -= neighbours_[v];
        uncoloured.reset(v);
        coloured.emplace_back(v, colour);
      }
    }
    for (; !coloured.empty() && clique_.size() + coloured.back().second > best_.size();
         coloured.pop_back()) {
      const int v = coloured.back().first;
      clique_.push_back(names_[v]);
      extend(candidates & neighbours_[v]);
      clique_.pop_back();
      candidates.reset(v);
    }
  }

 private:
  const JobControl& control_;
  std::vector<int>& best_;
  std::vector<int> names_;  ///< The search numbers vertices by falling degree.
  std::vector<Vertices> neighbours_;
  std::vector<int> clique_;
};

}  // namespace

void find_largest_clique(const Graph& graph, const JobControl& control, std::vector<int>& best) {
  CliqueSearch(graph, control, best).extend(Vertices(graph.size()).set());
}

}  // namespace posdb
