#include "solver/graph/colouring.h"

#include <algorithm>
#include <span>

#include "solver/graph/clique.h"

namespace posdb {
namespace {

constexpr int kUncoloured = -1;

/// Brélaz's DSATUR: backtracking, always on the vertex that has the fewest colours left.
class ColouringSearch {
 public:
  ColouringSearch(const Graph& graph, int colours, const JobControl& control)
      : graph_(graph),
        colours_(colours),
        control_(control),
        colouring_(graph.size(), kUncoloured),
        beside_(graph.size()),
        saturation_(graph.size()),
        open_degree_(graph.size()) {
    for (int v = 0; v < graph.size(); ++v) open_degree_[v] = graph.degree(v);
  }

  std::optional<Colouring> run() {
    // A vertex with fewer neighbours than there are colours can always be coloured last.
    std::vector<int> degree = open_degree_;
    std::vector<int> easy;
    std::vector<bool> taken(graph_.size());
    const auto take_if = [&](bool wanted, int v, std::vector<int>& list) {
      if (wanted && !taken[v]) taken[list.emplace_back(v)] = true;
    };
    for (int v = 0; v < graph_.size(); ++v) take_if(degree[v] < colours_, v, easy);
    for (std::size_t i = 0; i < easy.size(); ++i) {
      for (const int w : graph_.neighbours(easy[i])) take_if(--degree[w] < colours_, w, easy);
    }
    // One component at a time, so that failing in one never retries another.
    for (int v = 0; v < graph_.size(); ++v) {
      std::vector<int> component;
      take_if(true, v, component);
      for (std::size_t i = 0; i < component.size(); ++i) {
        for (const int w : graph_.neighbours(component[i])) take_if(true, w, component);
      }
      if (!extend(component, 0)) return std::nullopt;
    }
    for (; !easy.empty(); easy.pop_back()) paint(easy.back(), first_free(easy.back()), 1);
    return colouring_;
  }

  /// One pass with no backtracking, in as many colours as it takes.
  Colouring greedy() {
    std::vector<int> open(graph_.size());
    for (int v = 0; v < graph_.size(); ++v) open[v] = v;
    for (std::span<int> rest = open; !rest.empty(); rest = rest.subspan(1)) {
      const int v = bring_hardest_first(rest);
      paint(v, first_free(v), 1);
    }
    return colouring_;
  }

 private:
  bool is_free(int v, int colour) const {
    return colour >= std::ssize(beside_[v]) || beside_[v][colour] == 0;
  }
  int first_free(int v) const {
    return static_cast<int>(std::ranges::find(beside_[v], 0) - beside_[v].begin());
  }

  /// `step` is 1 to colour a vertex, and -1 to take that back.
  void paint(int v, int colour, int step) {
    colouring_[v] = step > 0 ? colour : kUncoloured;
    for (const int w : graph_.neighbours(v)) {
      if (colour >= std::ssize(beside_[w])) beside_[w].resize(colour + 1);
      saturation_[w] -= static_cast<int>(beside_[w][colour] > 0);
      beside_[w][colour] += step;
      saturation_[w] += static_cast<int>(beside_[w][colour] > 0);
      open_degree_[w] -= step;
    }
  }

  int bring_hardest_first(std::span<int> open) const {
    std::swap(open[0], *std::ranges::max_element(open, {}, [&](int v) {
                return std::pair(saturation_[v], open_degree_[v]);
              }));
    return open[0];
  }

  bool extend(std::span<int> open, int used) {
    if (open.empty()) return true;
    control_.check();
    const int v = bring_hardest_first(open);
    for (int colour = 0; colour < std::min(colours_, used + 1);
         ++colour) {  // Unused colours are alike.
      if (!is_free(v, colour)) continue;
      paint(v, colour, 1);
      if (extend(open.subspan(1), std::max(used, colour + 1))) return true;
      paint(v, colour, -1);
    }
    return false;
  }

  const Graph& graph_;
  int colours_;
  const JobControl& control_;
  Colouring colouring_;
  std::vector<std::vector<int>> beside_;  ///< How many neighbours have each colour.
  std::vector<int> saturation_;
  std::vector<int> open_degree_;
};

}  // namespace

std::optional<Colouring> find_colouring(const Graph& graph, int colours,
                                        const JobControl& control) {
  return ColouringSearch(graph, colours, control).run();
}

ColouringReport study_colourings(const Graph& graph, std::optional<int> question,
                                 JobControl& control) {
  ColouringReport report;
  const auto accept = [&](Colouring colouring) {
    report.most = colouring.empty() ? 0 : std::ranges::max(colouring) + 1;
    report.colouring = std::move(colouring);
  };
  const auto is_open = [&] {
    return question ? report.least <= *question && *question < report.most
                    : report.least < report.most;
  };
  accept(ColouringSearch(graph, graph.size(), control).greedy());
  try {
    control.begin("finding a clique");
    if (!question || *question < report.most) {
      find_largest_clique(graph, control, report.clique);
      report.clique_is_largest = true;
    }
    report.least = static_cast<int>(report.clique.size());
    control.begin("colouring");
    while (is_open()) {
      const int colours = question.value_or(report.most - 1);
      if (auto colouring = find_colouring(graph, colours, control)) {
        accept(std::move(*colouring));
      } else {
        report.least = colours + 1;
      }
    }
  } catch (const Stopped&) {
    report.least = std::max(report.least, static_cast<int>(report.clique.size()));
  }
  std::ranges::sort(report.clique);
  return report;
}

}  // namespace posdb
