#include "tests/support/support.h"

#include <utility>

#include "formats/graph/graph6.h"
#include "formats/notation/lines_file.h"
#include "generator/families/registry.h"
#include "solver/plain/plain_solver.h"
#include "solver/verify.h"

namespace posdb {

std::string name_of_kind(const testing::TestParamInfo<Kind>& test) {
  return std::array{"diagram", "frontier", "compact", "dense"}[static_cast<int>(test.param)];
}

JobOptions for_kind(Kind kind, JobOptions options) {
  options.engine = kind == Kind::Diagram ? "diagram" : kind == Kind::Dense ? "dense" : "frontier";
  options.searched_cells = kind == Kind::Compact ? 4 : 0;
  return options;
}

GamePtr game_on(const std::string& rules, const Graph& graph, bool misere) {
  return parse_game(rules + ":g6:" + to_graph6(graph), {.misere = misere});
}

GamePtr game_of_lines(const std::string& text, bool misere) {
  GameSpec spec{.name = "lines:" + text, .rules = "lines", .misere = misere};
  LineReader in = LineReader::from_text(text, "lines");
  read_winning_lines(in, spec, GameOptions{}.warn);
  return built_in_games().make(spec);
}

GamePtr random_lines(int cells, int count, bool misere, Random& random) {
  std::string text;
  for (int line = 0; line < std::max(count, cells); ++line) {
    CellSet members = CellSet::of(std::vector{line % cells});
    for (const auto size = 2 + random() % 3; std::cmp_less(members.size(), size);)
      members.insert(static_cast<int>(random() % cells));
    for (const int cell : members) text += std::to_string(cell) + " ";
    text += "\n";
  }
  return game_of_lines(text, misere);
}

void for_each_arrangement(const Game& game, const std::function<void(const Position&)>& visit) {
  Position position(game.sites());
  for (int site = 0; site >= 0;) {
    visit(position);
    for (site = game.sites() - 1; site >= 0 && ++position[site] == game.encoder().states(site);
         --site)
      position[site] = 0;
  }
}

bool can_follow(const Game& game, const Position& root, const Position& position) {
  return std::ranges::equal(root, position, [&](State before, State now) {
    return game.kind() == SiteKind::Heap ? now <= before : before == kEmpty || now == before;
  });
}

Graph graph_from_bits(int vertices, std::uint64_t edges) {
  Graph graph(vertices);
  for (int v = 0; v < vertices; ++v) {
    for (int w = 0; w < v; ++w, edges /= 2) {
      if (edges % 2 != 0) graph.add_edge(v, w);
    }
  }
  return graph;
}

Bytes read_all(FileSystem& files, const std::string& path) { return read_whole(*files.open(path)); }

void write_all(FileSystem& files, const std::string& path, ByteView bytes) {
  const auto file = files.claim(path);
  file->truncate(0);
  file->write(0, bytes);
}

Bytes table_bytes(const Game& game, const JobOptions& options) {
  const auto files = make_memory_file_system();
  generate(game, *files, "t.posdb", options);
  return read_all(*files, "t.posdb");
}

std::unique_ptr<TableReader> table_from(ByteView bytes) {
  const auto files = make_memory_file_system();
  write_all(*files, "t.posdb", bytes);
  return std::make_unique<TableReader>(*files, "t.posdb");
}

Bytes forge(const TableReader& table, std::size_t chunk,
            const std::function<void(Bytes&)>& change) {
  const auto files = make_memory_file_system();
  const auto file = files->claim("t.posdb");
  ContainerWriter out(*file, table.container().version());
  const std::size_t header = table.container().chunks();
  for (std::size_t i = 0; i <= header; ++i) {
    Bytes content = table.container().decode(i, [](Bytes bytes) { return bytes; });
    if (i == chunk) change(content);
    i == header ? out.finish(content) : out.append(pack(content, 1));
  }
  return read_all(*files, "t.posdb");
}

void expect_agrees_with_plain_solver(const Game& game, JobOptions options) {
  SCOPED_TRACE(title(game.spec()));
  options.resources.threads = 1;
  const Bytes bytes = table_bytes(game, options);
  for (const int threads : {2, 8}) {
    options.resources.threads = threads;
    ASSERT_TRUE(table_bytes(game, options) == bytes)
        << "the file differs at " << threads << " threads";
  }
  const PlainSolver plain(game, options.depth);
  const auto table = table_from(bytes);
  const Position root = options.from.value_or(game.start());
  Census census{std::vector<Census::Tier>(game.encoder().max_stones() + 1)};
  std::vector<State> batch;
  std::vector<Outcome> expected;
  int wrong = 0;
  for_each_arrangement(game, [&](const Position& position) {
    if (!can_follow(game, root, position)) return;
    expected.push_back(plain.outcome(position));
    batch.insert(batch.end(), position.begin(), position.end());
    if (options.from) census.tiers[game.encoder().stones(position)][index(expected.back())] += 1;
    const auto same_depth = [&](Side side) {
      return table->depth(position, side) == plain.depth(position, side);
    };
    const bool same =
        table->outcome(position) == expected.back() && std::ranges::all_of(kSides, same_depth);
    if (!same && ++wrong == 1)
      ADD_FAILURE() << "wrong about " << Notation(game).spell(position) << ", which is "
                    << expected.back();
  });
  std::vector<Outcome> together(expected.size());
  table->outcomes(batch, together, on_threads(2));
  EXPECT_TRUE(together == expected);
  EXPECT_EQ(table->header().start, plain.outcome(root));
  EXPECT_TRUE(table->header().census == (options.from ? census : plain.census()));
  EXPECT_NO_THROW(verify(*table, {.resources = {.threads = 1}, .deep = true, .sample = 10}));
}

Outcome solved_outcome(const GamePtr& game, const Position& position, Method method) {
  Solver solver(game, {.method = method, .resources = {.threads = 2}});
  solver.prepare(position);
  return solver.outcome(position);
}

std::string Solved::best(std::string_view position, Side mover) const {
  const Position from = notation_.parse(position);
  std::string names;
  for (const Move& move : best_moves(*table_, from, mover))
    names += (names.empty() ? "" : " ") + notation_.spell(from, move);
  return names;
}

}  // namespace posdb
