#include "formats/graph/graph_file.h"

#include "formats/graph/graph6.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

/// "names | edges | warnings". In `text`, a newline may be written as `$`.
std::string read(std::string text, GraphFormat format = GraphFormat::Auto) {
  std::ranges::replace(text, '$', '\n');
  LineReader in = LineReader::from_text(text, "g");
  std::string warnings;
  const NamedGraph named =
      read_graph(in, format, [&](const std::string& what) { warnings += " | " + what; });
  std::string out;
  for (const std::string& name : named.names) out += name + " ";
  out += "|";
  for (const auto& edge : named.graph.edges())
    out += " " + named.names[edge[0]] + "-" + named.names[edge[1]];
  return out + warnings;
}

using Cases = std::vector<std::pair<std::string, std::string>>;

TEST(GraphFile, ReadsFilesAsTheyAreFound) {
  for (const auto& [text, expected] :
       Cases{{"@", "0 |"},
             {"?", "|"},
             {">>graph6<<Bg\r$", "0 1 2 | 0-1 1-2"},
             {":CcJ", "0 1 2 3 | 0-1 0-2 1-2"},
             {"c x$p edge 3 1$e 1 2", "1 2 3 | 1-2"},
             {"p edges 2 2$$n 1 5$e 1 2$e 2 1", "1 2 | 1-2"},
             {"p col 2 2$e 1 2", "1 2 | 1-2"},
             {"a b$b c$c d$d a", "a b c d | a-b a-d b-c c-d"},
             {"source,target$a,b", "a b | a-b"},
             {"from to$a b", "a b | a-b"},
             {"\xEF\xBB\xBFId;Target;Source\r$7;\"New York\";Oslo\r$;;",
              "Oslo New York | Oslo-New York"},
             {"0 1 {}$1 2 {'weight': 4}", "0 1 2 | 0-1 1-2"},
             {"(0, 0) (0, 1) {}", "(0, 0) (0, 1) | (0, 0)-(0, 1)"},
             {"a#1 b # note", "a#1 b | a#1-b"},
             {"10\t9$9 8.0$11", "8 9 10 11 | 8-9 9-10"},
             {"p q$c p", "p q c | p-q p-c"}}) {
    EXPECT_EQ(read(text), expected) << text;
  }
}

TEST(GraphFile, WarnsOfWhatItLeavesOut) {
  for (const auto& [text, expected] :
       Cases{{"0 1$1 3", "0 1 3 | 0-1 1-3 | g: the numbers have a gap"},
             {"ann bo$Ann cy", "ann bo Ann cy | ann-bo Ann-cy | g: 'ann' and 'Ann'"},
             {"\u00e9 b$e\u0301 c", "\u00e9 b e\u0301 c | \u00e9-b e\u0301-c | g: '\u00e9' and"},
             {"a a$a b", "a b | a-b | g, line 1: a loop"},
             {"p edge 2 7$e 1 2", "1 2 | 1-2 | g: the p line promises 7"},
             {"u v$0 1", "0 1 | 0-1 | g, line 1: taken for a header"},
             {"0 1 2.5$1 2 3", "0 1 2 | 0-1 1-2 | g: the third column"}}) {
    EXPECT_THAT(read(text), testing::StartsWith(expected));
  }
}

TEST(GraphFile, RefusesRatherThanGuess) {
  for (const auto& [text, reason] :
       Cases{{"D?", "wrong length"},
             {"D?_?", "wrong length"},
             {">>graph6<<Bg\r$>>graph6<<Bw\r$", "posdb sweep"},
             {"4 3$0 1$1 2$2 3", "line 1: the first line may be counts or an edge"},
             {"p edge 3 1$$e 1 4", "line 3: a vertex must be a whole number from 1 to 3"},
             {"p edge 3 1$e 0 1", "line 2"},
             {"e 1 2$e 2 3", "needs a line such as"},
             {"p edge 99999999999 1", "to 10000"},
             {"0 1 2 3$1 2", "adjacency list"},
             {"0 1 1$1 0 1$1 1 0", "matrix"},
             {"0-1$1-2", "line 1"},
             {"a -> b", "line 1"},
             {"a,b$b c", "line 2"},
             {"0 1$1 2$2 x$2 3", "line 3"},
             {"# nothing", "holds no graph"}}) {
    EXPECT_THAT([given = text] { read(given); }, Fails<InputError>(reason)) << text;
  }
}

TEST(GraphFile, TheFormatSettlesAFirstLineThatReadsTwoWays) {
  EXPECT_EQ(read("4 3$0 1$1 2$2 3", GraphFormat::Edges), "0 1 2 3 4 | 0-1 1-2 2-3 3-4");
  EXPECT_EQ(read("5 3$0 1$1 2$2 3", GraphFormat::CountedEdges), "0 1 2 3 4 | 0-1 1-2 2-3");
  EXPECT_THAT([] { read("2 1$1 3", GraphFormat::CountedEdges); }, Fails<InputError>("line 2"));
}

TEST(GraphFile, KnowsGraph6WhateverItStartsWith) {
  Random random(7);
  for (const int vertices : {2, 36, 38, 49, 62, 63, 200}) {
    const Graph graph = random_graph(vertices, 30, random);
    LineReader in = LineReader::from_text(to_graph6(graph) + "\n", "g");
    EXPECT_TRUE(read_graph(in, GraphFormat::Auto, GameOptions{}.warn).graph == graph) << vertices;
  }
}

}  // namespace
}  // namespace posdb
