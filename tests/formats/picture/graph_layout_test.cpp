#include "formats/picture/graph_layout.h"

#include <cmath>

#include "tests/support/support.h"

namespace posdb {
namespace {

TEST(GraphLayout, DrawsAPathStraightAndInOrder) {
  for (const int size : {2, 3, 7, 12, 13, 30, 100}) {
    const Graph path =
        parse_game("col:path:" + std::to_string(size), {})->presentation().geometry.links;
    const std::vector<Point> places = lay_out(path);
    for (int v = 0; v < size; ++v) {
      EXPECT_NEAR(places[v].x, v, 0.05) << size;
      EXPECT_NEAR(places[v].y, 0, 0.05) << size;
    }
    for (const Point way : label_directions(path, places)) EXPECT_EQ(way.y, -1);
  }
}

TEST(GraphLayout, KeepsLabelsOffTheEdges) {
  for (const std::string name : {"cycle:5", "wheel:4", "star:6", "petersen", "complete:5"}) {
    const Graph graph = parse_game("col:" + name, {})->presentation().geometry.links;
    const std::vector<Point> places = lay_out(graph);
    const std::vector<Point> ways = label_directions(graph, places);
    for (int v = 0; v < graph.size(); ++v) {
      for (const auto& edge : graph.edges()) {
        for (int step = 0; step <= 50; ++step) {
          const Point on_edge = places[edge[0]] + step / 50.0 * (places[edge[1]] - places[edge[0]]);
          const Point gap = places[v] + 0.45 * ways[v] - on_edge;
          ASSERT_GT(std::hypot(gap.x, gap.y), 0.15) << name << " " << v;
        }
      }
    }
  }
}

}  // namespace
}  // namespace posdb
