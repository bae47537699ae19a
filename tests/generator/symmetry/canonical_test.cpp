#include "generator/symmetry/canonical.h"

#include <algorithm>
#include <numeric>

#include "generator/graph/families.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

TEST(Automorphisms, AreThePermutationsThatKeepTheEdges) {
  Random random(21);
  for (int i = 0; i < 40; ++i) {
    const Graph graph = random_graph(1 + i % 6, 2 * i, random);
    std::vector<int> images(graph.size());
    std::iota(images.begin(), images.end(), 0);
    std::vector<std::vector<int>> expected;
    while (std::ranges::next_permutation(images).found) {
      if (renumbered(graph, images) == graph) expected.push_back(images);
    }
    std::vector<std::vector<int>> found = automorphisms(graph, 1000);
    std::ranges::sort(found);
    EXPECT_EQ(found, expected);
  }
}

TEST(Automorphisms, OfKnownGraphs) {
  EXPECT_EQ(automorphisms(graphs::generalised_petersen(5, 2), 1000).size(), 119);
  EXPECT_EQ(automorphisms(graphs::queens({10, 10}), 1000).size(), 7);
  EXPECT_EQ(automorphisms(graphs::complete(30), 48).size(), 48);
}

}  // namespace
}  // namespace posdb
