#include "solver/graph/colouring.h"

#include <bit>

#include "generator/graph/families.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

/// The chromatic and clique numbers, by going through every set of vertices.
std::pair<int, int> brute_force(const Graph& graph) {
  const unsigned sets = 1U << graph.size();
  std::vector<int> edges_in(sets);
  std::vector<int> colours(sets, graph.size());
  colours[0] = 0;
  int clique = 0;
  for (unsigned set = 1; set < sets; ++set) {
    edges_in[set] = edges_in[set & (set - 1)];
    for (const int w : graph.neighbours(std::countr_zero(set)))
      edges_in[set] += static_cast<int>(set >> w & 1);
    const int size = std::popcount(set);
    if (edges_in[set] == size * (size - 1) / 2) clique = std::max(clique, size);
    for (unsigned part = set; part != 0; part = (part - 1) & set) {
      if (edges_in[part] == 0) colours[set] = std::min(colours[set], 1 + colours[set ^ part]);
    }
  }
  return {colours.back(), clique};
}

/// Checks the witnesses, and returns the chromatic and clique numbers.
std::pair<int, int> study(const Graph& graph) {
  JobControl control;
  const ColouringReport report = study_colourings(graph, std::nullopt, control);
  bool sound = report.least == report.most && report.clique_is_largest;
  for (int v = 0; v < graph.size(); ++v) {
    sound &= report.colouring[v] >= 0 && report.colouring[v] < report.most;
    for (const int w : graph.neighbours(v)) sound &= report.colouring[v] != report.colouring[w];
  }
  for (const int v : report.clique) {
    for (const int w : report.clique) sound &= v == w || graph.adjacent(v, w);
  }
  EXPECT_TRUE(sound);
  EXPECT_TRUE(find_colouring(graph, report.most, control));
  EXPECT_TRUE(report.most == 0 || !find_colouring(graph, report.most - 1, control));
  return {report.most, report.clique.size()};
}

Graph mycielskian(const Graph& graph) {
  const int n = graph.size();
  Graph larger(2 * n + 1);
  for (int v = 0; v < n; ++v) {
    larger.add_edge(n + v, 2 * n);
    for (const int w : graph.neighbours(v)) {
      larger.add_edge(v, w);
      larger.add_edge(n + v, w);
    }
  }
  return larger;
}

TEST(Colouring, AgreesWithBruteForceOnEveryGraphOfUpToSixVertices) {
  for (int vertices = 0; vertices <= 6; ++vertices) {
    for (std::uint64_t edges = 0; edges >> (vertices * (vertices - 1) / 2) == 0; ++edges) {
      const Graph graph = graph_from_bits(vertices, edges);
      ASSERT_EQ(study(graph), brute_force(graph));
    }
  }
}

TEST(Colouring, AgreesWithBruteForceOnRandomGraphs) {
  Random random(10);
  for (int i = 0; i < 200; ++i) {
    const Graph graph = random_graph(11, 20 + i % 60, random);
    ASSERT_EQ(study(graph), brute_force(graph));
  }
}

TEST(Colouring, KnowsTheClassicCases) {
  EXPECT_EQ(study(mycielskian(mycielskian(graphs::cycle(5)))), std::pair(5, 2));
  EXPECT_EQ(study(graphs::queens({5, 5})), std::pair(5, 5));
  EXPECT_EQ(study(graphs::queens({6, 6})), std::pair(7, 6));
}

}  // namespace
}  // namespace posdb
