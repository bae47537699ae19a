#include "generator/symmetry/vertex_order.h"

#include "generator/graph/families.h"
#include "generator/sampling/random_graphs.h"
#include "generator/symmetry/canonical.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

TEST(VertexOrder, DoesNotDependOnHowTheVerticesAreNumbered) {
  Random random(8);
  for (const Graph& graph :
       {graphs::grid({5, 6}), graphs::generalised_petersen(12, 2), graphs::random_tree(40, random),
        graphs::random_cubic(26, random), random_graph(20, 10, random)}) {
    const Graph expected = renumbered(graph, narrow_order(graph));
    for (int i = 0; i < 5; ++i) {
      const Graph shuffled = renumbered(graph, random_order(graph.size(), random));
      EXPECT_TRUE(renumbered(shuffled, narrow_order(shuffled)) == expected);
    }
  }
}

TEST(VertexOrder, ShufflingChangesNoResult) {
  Random random(9);
  const Graph graph = graphs::random_cubic(10, random);
  const std::vector<int> order = random_order(graph.size(), random);
  const auto table = solve_in_memory(*game_on("snort", graph));
  const auto shuffled = solve_in_memory(*game_on("snort", renumbered(graph, order)));
  for_each_arrangement(table->game(), [&](const Position& position) {
    Position moved;
    for (const int v : order) moved.push_back(position[v]);
    ASSERT_EQ(shuffled->outcome(moved), table->outcome(position));
  });
}

TEST(VertexOrder, ThinAndDenseGraphsGoPastSixtyFourVertices) {
  EXPECT_EQ(Solved("col:complete:100").table().header().census.legal().str(), "10101");
  // Dawson's chess, OEIS A002187: a path of 72 has the value 0, and one of 68 has *8.
  EXPECT_EQ(Solved("nodekayles:path:72")("start"), "P");
  EXPECT_EQ(Solved("nodekayles:path:68")("start"), "N");
}

}  // namespace
}  // namespace posdb
