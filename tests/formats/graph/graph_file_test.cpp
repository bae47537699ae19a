#include "formats/graph/graph_file.h"

#include "formats/graph/graph6.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

/// "names | edges | warnings". In `text`, a newline may be written as `$`.
std::string read(std::string text, GraphFormat format = GraphFormat::Auto,
                 const std::string& file = "g") {
  std::ranges::replace(text, '$', '\n');
  LineReader in = LineReader::from_text(text, file);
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
             {"graph [ node [ id 1 label \"Zo&#235; &amp; <&#x41;> & b\" ] ]",
              "Zo\u00eb & <A> & b |"},
             {"*Vertices 1$1 \"Zo&#235;\"", "Zo\u00eb |"},
             {"# GMT Mon$# $0 0$1 0", "0 1 |"},
             {"# GMT Mon$# g$Al Roe 0$Bo 0", "Al Roe Bo |"},
             {"# GMT Mon$1 2$2$3", "1 2 3 | 1-2"},
             {"0 1$1 {}$1 1$0 {}", "0 1 | 0-1"},
             {"u v$0 1", "0 1 | 0-1"},
             {"u v w$0 1 7$1 2 8", "0 1 2 | 0-1 1-2"},
             {"who,whom,years$x,y,3", "x y | x-y"},
             {"0 1 2.5$1 2 3", "0 1 2 | 0-1 1-2"},
             {"0 1 2.0$1 2 3.0", "0 1 2 | 0-1 1-2"},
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

TEST(GraphFile, ReadsAPathAndALoneVertexFromEveryProgram) {
  for (
      const auto& [expected, texts] : std::vector<std::pair<std::string, std::vector<std::string>>>{
          {"0 1 2 3 | 0-1 1-2",
           {"'Cg'", "b'Cg\\n'", "0 1 0 0$1 0 1 0$0 1 0 0$0 0 0 0", "4$0100$0010$0000$0000",
            "0,1,2,3$0.0,1.0,0.0,0.0$1.0,0.0,1.0,0.0$0.0,1.0,0.0,0.0$0.0,0.0,0.0,0.0",
            "[[0. 1. 0. 0.]$ [1. 0. 1. 0.]$ [0. 1. 0. 0.]$ [0. 0. 0. 0.]]",
            "[0 1 0 0]$[1 0 1 0]$[0 1 0 0]$[0 0 0 0]",
            "  [,1] [,2] [,3] [,4]$[1,] 0 1 0 0$[2,] 1 0 1 0$[3,] 0 1 0 0$[4,] 0 0 0 0",
            "Graph 1, order 4.$ 0 : 1;$ 1 : 0$ 2;$ 2 : 1;$ 3 : ;", "Graph 1, order 4.$4 2$0 1  1 2",
            "1 0 2$0$2$3", "0 1$1 {}$1 1$2 {'w': 3}$2 0$3 0", "{0: [1], 1: [2], 3: []}",
            "[[1], [0, 2], [1], []]", "0-1-2$3", "0:1$1:0 2$2:1$3:", "# 1$0$2$# 3",
            "# 0$1 0.5$# 1$2 4$# 3",
            R"({"nodes": [{"id": 0}, {"id": 1}, {"id": 2}, {"id": 3}],$"edges": [{"source": 0, "target": 1}, {"source": 1, "target": 2}]})"}},
          {"1 2 3 4 | 1-2 2-3",
           {"p ds 4 2$1 2$3 2", "p sp 4 4$a 1 2 5$a 2 1 5$a 3 2 1$a 2 3 1", "p ocr 1 3 2$1 2$2 3",
            "%%MatrixMarket matrix coordinate integer symmetric$%$4 4 2$2 1 9$3 2 -4",
            "%%MatrixMarket matrix array real symmetric$4 4$0$1$0$0$0$1$0$0$0$0",
            "4 2$2$% note$1 3$2", "4 2 011$7 2 5$7 1 5 3 6$7 2 6$7", "*vertices 4$*edgeslist$2 1 3",
            "% sym positive$% 2 4 4$1 2 1 1200$2 3 5 1300", "1$2$3$4$#$1 2$2 3",
            "Graph[{1, 2, 3, 4}, {UndirectedEdge[1, 2], 2 \\[UndirectedEdge] 3}]"}},
          {"a b c d | a-b b-c",
           {"/* x */ strict graph \"\" {$node [color=\"#fff\"]; b -- {a c} [label=<<b>x</b>>]$d }",
            "digraph { a -> b -> a; subgraph s { b -> c -> b } d }",
            ("<?xml version='1.0'?>$<graphml><graph edgedefault='undirected'><node id='a'/><node "
             "id='b'/><node id='c'/><node id='d'/><edge source='a' target='b'/><edge source='c' "
             "target='b'/></graph></graphml>"),
            ("<graphml><key id='g' for='graph' attr.name='name'/><key id='k' for='node' "
             "attr.name='name'/><graph edgedefault='directed'><edge source='0' target='1' "
             "directed='false'/><edge source='1' target='2'/><edge source='2' target='1'/><node "
             "id='0'><data key='k'>&#97;</data></node><node id='1'><data "
             "key='k'><![CDATA[b]]></data></node><node id='2'><data key='k'>c</data></node><node "
             "id='3'><data key='k'>d</data></node></graph></graphml>"),
            ("Creator \"x y\"$graph$[ node [ id 7 name \"a\" ] node [ id 1 name \"b\" graphics [ x "
             "1 ] ] node [ id 2 name \"c\" ] node [ id 3 name \"d\" ] edge [ source 7 target 1 ] "
             "edge [ source 2 target 1 ] ]"),
            "*Vertices 4$1 \"a\" 0.1 0.2$2 b$3 c$4 d$*Arcs$*Edges$1 2 1.0$2 3 1.0",
            "1 a$2 b$3 c$4 d$#$1 2 likes$3 2", ",a,b,c,d$a,0,1,0,0$b,1,0,1,0$c,0,1,0,0$d,0,0,0,0",
            "a: b$b: a, c$c: b$d:", "a -- b;$b -- c$d"}}}) {
    for (const std::string& text : texts) EXPECT_EQ(read(text), expected) << text;
  }
}

TEST(GraphFile, TellsHeadersAndRowNumbersFromEdges) {
  for (const auto& [text, expected] :
       Cases{{",p,q$0,5,6$1,6,7", "5 6 7 | 5-6 6-7"},
             {",0,1$0,0,1$1,1,2", "0 1 2 | 0-1 1-2"},
             {"\tp\tq$0\t5\t6$1\t6\t7", "5 6 7 | 5-6 6-7"},
             {"index,p,q$1,5,6$2,6,7", "5 6 7 | 5-6 6-7"},
             {"\"from\" \"to\"$\"1\" 5 6$\"2\" 6 7", "5 6 7 | 5-6 6-7"},
             {"from to$5 6 1$6 7 2", "5 6 7 | 5-6 6-7"},
             {"# who,whom$x,y", "x y | x-y"},
             {"a$a,0", "a 0 | a-0"},
             {"(0, 0) (0, 1)$(0, 1)", "(0, 0) (0, 1) | (0, 0)-(0, 1)"},
             {"v0 w0$v1 w1", "v0 w0 v1 w1 | v0-w0 v1-w1"},
             {"x-y,z$x,y-z", "x-y z x y-z | x-y-z x-y-z"},
             {"v1 v2$v2 v3", "v1 v2 v3 | v1-v2 v2-v3"},
             {"Al Roe: Bo Poe$Bo Poe: Al Roe", "Al Roe Bo Poe | Al Roe-Bo Poe"},
             {"0-1 1-2$1-2 2-3", "0-1 1-2 2-3 | 0-1-1-2 1-2-2-3"},
             {"# edges$0 1$1 2", "0 1 2 | 0-1 1-2"},
             {"graph theory {}$graph paper {}", "graph theory paper | graph-theory graph-paper"},
             {"[(0, 1, None), (1, 2, None)]", "0 1 2 | 0-1 1-2"},
             {"(0,1),(1,2)", "0 1 2 | 0-1 1-2"},
             {"((0, 1), 2) ((0, 1), 3) {}", "((0, 1), 2) ((0, 1), 3) | ((0, 1), 2)-((0, 1), 3)"},
             {"% bip unweighted$1 1$2 1", "L1 R1 L2 | L1-R1 R1-L2"},
             {"graph { \u00e9 -- z }", "z \u00e9 | z-\u00e9"}}) {
    EXPECT_EQ(read(text), expected) << text;
  }
}

TEST(GraphFile, WarnsOfWhatItLeavesOut) {
  for (const auto& [text, expected] :
       Cases{{"10 20$20 30", "10 20 30 | 10-20 20-30 | g: the numbers have a gap"},
             {"ann bo$Ann bo", "ann bo Ann | ann-bo bo-Ann | g: 'ann' and 'Ann'"},
             {"\u00e9 b$e\u0301 b", "\u00e9 b e\u0301 | \u00e9-b b-e\u0301 | g: '\u00e9' and"},
             {"a a$a b", "a b | a-b | g: loops"},
             {"a -> b", "a b | a-b | g: the graph is directed"}}) {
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
             {"1 1 0$0 1 1$1 0 1", "incidence"},
             {"0-1 2-3$1-2 3-0", "two edges or two names"},
             {"Al Roe P1 {}$Jo Poe P1 {}", "quote any name"},
             {"Al Roe 1 {}$Jo Poe 1 {}", "quote any name"},
             {"3$2$0 1$1 2", "start with counts"},
             {"3 3 2$2 1 0.5$3 2 7", "start with counts"},
             {"4 4$2 4$1 3$2 4$1 3", "METIS"},
             {"0 1$1 2$#$0 1", "TGF"},
             {"# hub$ann$bob", "LGL"},
             {"from to$1 2 7$2 3 4", "one name too few"},
             {"source target$New York Boston", "line 2: this has more fields than the header"},
             {"source target$Oslo Bergen$Oslo Route 66", "line 3: this has more fields"},
             {"from,to,km$Roe, Al,bo,3", "line 2: this has more fields"},
             {"Al Roe: Bo Poe$Cy: Al Roe", "line 1: 'Bo Poe' may be one name or several"},
             {"id,p,q$1,5,6$2,6,7", "row numbers or vertices"},
             {"% sym dynamic$1 2 1 5$1 2 -1 6", "add and remove"},
             {"# New York$Oslo$# Oslo$San Jose", "line 4: 'San Jose' has a space"},
             {"# New York$Oslo 2$# Oslo$Lima 3", "line 1: 'New York' has a space"},
             {"# New York$K2$# La Paz$K2", "may name a vertex of LGL"},
             {"# a$b$# b$Route 66", "line 4: only some lines end in a number"},
             {"Al Roe 0", "count of neighbours"},
             {"Id,Label$0,ann$1,bo", "table of nodes"},
             {",p,q$ann,1,0$bo,1,1$cy,0,1", "labels on two sides"},
             {"from,to,km$a,b,3$Total,,3", "totals"},
             {"edge(1,2).$edge(2,3).", "does not look like one vertex"},
             {"p cnf 2 1$1 -2 0", "holds no graph"},
             {"%%MatrixMarket matrix coordinate pattern general$2 3 1$1 3", "not square"},
             {"%%MatrixMarket matrix coordinate pattern general$3 3 2$1 3", "promises 2"},
             {"graph {$a -- }$", "line 2: as DOT: expected a name or a subgraph, but found '}'"},
             {"graph { a -> b }", "expected '--' in a graph"},
             {"graph { 2a -- b }", "'2a' may be one name or two"},
             {"<graphml>$<graph>$</graphml>", "line 3: as GraphML: the XML is broken"},
             {"<graphml><graph><hyperedge/></graph></graphml>", "hyperedge"},
             {"graph { a } graph { b }", "as DOT"},
             {"graph " + std::string(100'000, '{'), "limit of 64"},
             {std::string(100'000, '[') + "0", "limit of 64"},
             {"<graphml><graph><node id='a'><graph/></node></graph></graphml>", "groups"},
             {"<graphml><graph edgedefault='undirected'><edge source='a' "
              "target='b'/></graph></graphml>",
              "'a' is not among"},
             {"graph [ node [ id 1 ] edge [ source 1 target 2 ] ]", "'2' is not among"},
             {"[[1, 3], [0, 2], [1, 3], [0, 2]]", "each vertex's neighbours"},
             {"{1, 2} {3, 4}", "comma is missing"},
             {"[(0, 1), ..., (8, 9)]", "in full"},
             {"<?xml version='1.0'?>$<gexf></gexf>", "GEXF"},
             {"LEDA.GRAPH$string$int", "LEDA"},
             {"DL N=2$0 1$1 0", "UCINET"},
             {"nodedef>name VARCHAR$a", "GDF"},
             {"a,b$b c", "line 2"},
             {"0 1$1 2$2 x$2 3", "line 3"},
             {"# nothing", "holds no graph"}}) {
    EXPECT_THAT([given = text] { read(given); }, Fails<InputError>(reason)) << text;
  }
}

TEST(GraphFile, ARefusalNamesTheFormatThatSettlesIt) {
  for (const auto& [text, format, expected] : std::vector<std::array<std::string, 3>>{
           {"person,friend$x,y$y,z", "edges", "person friend x y z | person-friend x-y y-z"},
           {"gene1,gene2$x,y$gene1,gene2", "edges", "gene1 gene2 x y | gene1-gene2 x-y"},
           {"0,1$x,y", "edges", "0 1 x y | 0-1 x-y"},
           {"who,whom", "edges", "who whom | who-whom"},
           {"Friends$x y", "edges", "Friends x y | x-y"},
           {"0 1 7$1 2 8", "edges", "0 1 2 | 0-1 1-2"},
           {"0 1$1 3", "edges", "0 1 3 | 0-1 1-3"},
           {"[(0, 1), (1, 3)]", "literal", "0 1 3 | 0-1 1-3"},
           {"# Nodes: 3 Edges: 1$0\t1", "edges", "0 1 | 0-1"},
           {"3 1$0 1$1 0", "counted", "0 1 2 | 0-1"},
           {"a 0$b 0$c 0", "adjlist", "a b c |"},
           {"a 0$b 0$c 0", "edges", "a 0 b c | a-0 0-b 0-c"},
           {"0 0$1 0", "adjlist", "0 1 |"},
           {"a 2$b$c", "adjlist", "a b c | a-b a-c"},
           {"a--b$b-c", "links", "a b b-c | a-b"},
           {"0-1, 2-3", "links", "0 1 2 3 | 0-1 2-3"},
           {"a-b b-c", "edges", "a-b b-c | a-b-b-c"},
           {"p edge 2 7$e 1 2", "dimacs", "1 2 | 1-2"},
           {"0 1 2$1 0 1$2 1 0", "matrix", "0 1 2 | 0-1 0-2 1-2"},
           {"# 0$1 5$# 1$2 7", "lgl", "0 1 2 | 0-1 1-2"},
           {"# hub$ann 2$bo 3", "lgl", "hub ann bo | hub-ann hub-bo"},
           {"1 5$2 6$#", "tgf", "5 6 |"}}) {
    EXPECT_THAT([given = text] { read(given); }, Fails<InputError>("`graph_format` " + format))
        << text;
    const std::string found = read(text, parse_graph_format(format));
    EXPECT_EQ(found.substr(0, found.find(" | g: the numbers have a gap")), expected) << text;
  }
}

TEST(GraphFile, TakesEveryHashLineOfAnLglFileForAVertex) {
  EXPECT_EQ(read("#hub$Bg", GraphFormat::Auto, "g.lgl"), "hub Bg | hub-Bg");
  for (const char* text : {"# New York$San Jose", "# a$b$# New York$c", "# a$b c$b d"})
    EXPECT_THAT([&] { read(text, GraphFormat::Auto, "g.lgl"); }, Fails<InputError>("has a space"));
}

TEST(GraphFile, TheFormatSettlesAFirstLineThatReadsTwoWays) {
  EXPECT_EQ(read("4 3$0 1$1 2$2 3", GraphFormat::Edges), "0 1 2 3 4 | 0-1 1-2 2-3 3-4");
  EXPECT_EQ(read("5 3$0 1$1 2$2 3", GraphFormat::CountedEdges), "0 1 2 3 4 | 0-1 1-2 2-3");
  EXPECT_EQ(read("4$2$0 1$1 2", GraphFormat::CountedEdges), "0 1 2 3 | 0-1 1-2");
  EXPECT_EQ(read("4 4$2 4$1 3$2 4$1 3", GraphFormat::Metis), "1 2 3 4 | 1-2 1-4 2-3 3-4");
  EXPECT_EQ(read("# hub$ann$bob", GraphFormat::Lgl), "hub ann bob | hub-ann hub-bob");
  EXPECT_THAT([] { read("2 1$1 3", GraphFormat::CountedEdges); }, Fails<InputError>("line 2"));
  for (const char* text : {"3 3$0 1$1 2", "3 1$a b"})
    EXPECT_THAT([&] { read(text, GraphFormat::CountedEdges); }, Fails<InputError>("promises"));
}

TEST(GraphFile, HoldsDotAndGraphMlToTheirLimits) {
  std::string group = "{";
  for (int v = 0; v < 1100; ++v) group += " " + std::to_string(v);
  group += "}";
  EXPECT_THAT([&] { read("graph {" + group + " -- " + group + "}"); },
              Fails<InputError>("limit of 1000000 edges"));
  std::string opening;
  std::string closing;
  for (int depth = 0; depth < 100'000; ++depth) {
    opening += "<a>";
    closing += "</a>";
  }
  EXPECT_THAT([&] { read("<graphml>" + opening + closing + "</graphml>"); },
              Fails<InputError>("limit of 64"));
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
