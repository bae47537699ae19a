#include "tests/fuzz/targets.h"

#include "formats/io/staged_file.h"
#include "formats/notation/claim.h"
#include "formats/notation/expression.h"
#include "formats/notation/game_name.h"
#include "formats/notation/lines_file.h"
#include "formats/notation/position_list.h"
#include "formats/notation/sgf.h"
#include "formats/notation/value_text.h"
#include "formats/picture/terminal.h"
#include "formats/report/summary.h"
#include "generator/families/registry.h"
#include "generator/sampling/random.h"
#include "solver/generate.h"
#include "solver/verify.h"
#include "tests/support/faulty_file_system.h"
#include "tools/play/gtp_engine.h"
#include "tools/web/site.h"

namespace posdb::fuzz {
namespace {

using Seeds = std::vector<std::string>;

const Resources kLittle{.threads = 1, .memory = 48 << 20};

/// An input that is not worth a target's time. Malformed will not do, since none may escape.
struct Unsuitable {};

void assume(bool holds) {
  if (!holds) throw Unsuitable{};
}

void insist(bool holds) {
  if (!holds) throw std::logic_error("an accepted input broke a promise");
}

std::string as_text(ByteView bytes) { return {bytes.begin(), bytes.end()}; }
Bytes as_bytes(std::string_view text) { return {text.begin(), text.end()}; }

/// So that no input names a file.
bool is_built_in(std::string_view game) {
  return game.starts_with("nim:") || game.starts_with("hex:") || game.starts_with("mnk:") ||
         game.starts_with("col:path:") || game.starts_with("col:g6:") ||
         game.starts_with("cram:") || game.starts_with("amazons:") || game.starts_with("quixo:") ||
         game.starts_with("connect4:") || game.starts_with("morris:") ||
         game.starts_with("col:hexagon:") || game.starts_with("snort:grid:");
}

// A table's input is its version and its chunks before compression, so that every checksum can be
// made good.

Seeds table_seeds() {
  Seeds seeds;
  const auto add = [&](const char* name, JobOptions options) {
    options.resources = kLittle;
    const auto table = solve_in_memory(*parse_game(name), options);
    ByteWriter out;
    out.varint(table->container().version());
    for (std::size_t chunk = table->container().chunks() + 1; chunk-- > 0;)
      out.text(table->container().decode(chunk, as_text));
    seeds.push_back(as_text(out.bytes()));
  };
  add("hex:2", {.opening = 1, .depth = true});
  add("hex:2", {});
  add("mnk:3,2,3", {.engine = "frontier"});
  add("mnk:3,2,3", {.engine = "frontier", .searched_cells = 2});
  add("colouring:2:path:2", {});
  add("nim:2,3", {.depth = true});
  add("col:path:4", {.from = Position{kLeft, 0, 0, 0}});
  add("toads:4", {.depth = true});
  add("clobber:2x2", {});
  add("lines = [['a1', 'b1', 'c1']]\nhands = 2\ncaptures.after = 'XX'\n", {.depth = true});
  add("col:hexagon:2", {});
  return seeds;
}

void table(const std::string& input) {
  std::vector<Bytes> chunks;
  const Bytes bytes = as_bytes(input);
  std::uint32_t version = 0;
  try {
    ByteReader in(bytes);
    version = in.varint(kFormatVersion);
    while (chunks.empty() || !in.at_end()) chunks.push_back(as_bytes(in.text()));
  } catch (const Malformed&) {
    assume(!chunks.empty());
  }
  const auto files = make_memory_file_system();
  const auto file = files->claim("t");
  ContainerWriter out(*file, version);
  for (; chunks.size() > 1; chunks.pop_back()) out.append(pack(chunks.back(), 1));
  out.finish(chunks[0]);

  const TableReader forged(*files, "t");
  summary_text(forged);
  summary_json(forged);
  const Game& game = forged.game();
  if (game.encoder().max_stones() > 12 || game.sites() > 12) return;
  Random random(1);
  for (int i = 0; i < 4; ++i) {
    const Position position = random_position(game, forged.header().root, random);
    if (forged.is_book() && !forged.knows(position)) continue;
    std::array<Outcome, 1> in_a_batch{};
    forged.outcomes(position, in_a_batch);
    insist(in_a_batch[0] == forged.outcome(position));
    if (!forged.is_book()) draw_in_text(forged, position);
  }
  verify(forged, {.resources = kLittle, .deep = true});
  try {
    verify(forged, {.resources = kLittle, .sample = 30});
  } catch (const DamagedFile&) {
    insist(false);  // The proof has passed a wrong result.
  }
}

// A checkpoint's input is its content. It is put in a good envelope, beside the files of a real
// job.

struct StoppedJob {
  StoppedJob(const char* name, const char* engine, std::string_view phase)
      : game(parse_game(name)),
        options{
            .resources = kLittle, .engine = engine, .searched_cells = 2, .work = {.interval = 0}} {
    FaultyFileSystem files;
    JobControl control;
    JobOptions watched = options;
    watched.resources.control = &control;
    int checkpoints = 0;
    files.before = [&](std::string_view action, const std::string& /*path*/) {
      if (action == "rename" && control.progress().phase == phase && ++checkpoints == 3)
        left = files.after_power_cut();
    };
    generate(*game, files, "t", watched);
    options.work.interval = std::nullopt;
  }

  static constexpr const char* kPath = "t.work/t.checkpoint";
  GamePtr game;
  JobOptions options;
  std::unique_ptr<FaultyFileSystem> left;
};

const std::array<StoppedJob, 5>& stopped_jobs() {
  static const std::array<StoppedJob, 5> kJobs = {{{"hex:3x2", "diagram", "solving"},
                                                   {"mnk:3,2,3", "frontier", "solving"},
                                                   {"hex:3x2", "diagram", "writing"},
                                                   {"hex:3x2", "diagram", "counting"},
                                                   {"toads:5", "dense", "solving"}}};
  return kJobs;
}

constexpr std::size_t kEnvelopeHead = 12;

Seeds checkpoint_seeds() {
  Seeds seeds;
  for (const StoppedJob& job : stopped_jobs()) {
    const Bytes whole = read_whole(*job.left->open(StoppedJob::kPath));
    seeds.push_back(static_cast<char>(seeds.size()) +
                    ByteReader(ByteView(whole).subspan(kEnvelopeHead)).text());
  }
  return seeds;
}

void checkpoint(const std::string& input) {
  assume(!input.empty());
  const StoppedJob& job =
      stopped_jobs()[static_cast<std::uint8_t>(input[0]) % stopped_jobs().size()];
  const auto files = job.left->after_kill();
  ByteWriter out;
  out.raw(ByteView(read_whole(*files->open(StoppedJob::kPath))).first(kEnvelopeHead));
  out.text(input.substr(1));
  out.fixed(checksum(out.bytes()), 8);
  write_file(*files, StoppedJob::kPath, out.bytes());
  generate(*job.game, *files, "t", job.options);
}

Seeds graph_seeds() {
  return {">>graph6<<Dhc\r\n",
          ":Fa@x^\n",
          "c a path\np edge 3 2\ne 1 2\ne 2 3\n",
          "source,target,weight\n\"a b\",c,1.5\nc,d,2\n",
          "(0, 0) (0, 1) {}\n(0, 1) (1, 1) {'weight': 4}\n",
          "0 1\n1 2\n3\n",
          ",u,v\n0,a,b\n1,b,c\n",
          "%%MatrixMarket matrix coordinate real symmetric\n3 3 1\n2 1 1.5\n",
          "%%MatrixMarket matrix array real skew-symmetric\n2 2\n1\n",
          "strict graph g { a -- {b \"c\"} [label=<x>]; /* d */ e }",
          R"(digraph { node [a=1.5]; a:p, "b" + "\"" -> subgraph s { c -> -2 } -> subgraph s {} })",
          ("<graphml><graph edgedefault='directed'><node id='a'/><node id='b'/><edge source='a' "
           "target='b'/></graph></graphml>"),
          "graph [ node [ id 1 label \"a\" ] node [ id 2 ] edge [ source 1 target 2 ] ]",
          "*Vertices 2\n1 \"a\"\n*Edges\n1 2\n*Matrix\n0 1\n1 0\n",
          "1 a\n2 b\n#\n1 2\n",
          "# a\nb 2\n# b\nc 1\n",
          "3 2 1\n2 5\n1 5 3 6\n2 6\n",
          "% bip unweighted\n% 1 1 2\n1 2\n",
          R"({"nodes": [{"id": 1}, {"id": "b"}], "links": [{"source": 1, "target": "b"}]})",
          "Graph[{1, 2, 3}, {1 <-> 2, UndirectedEdge[2, 3]}]",
          "{0: [1, 2], 'a': {0: {}}}",
          "[[1], [0, 2], [1]]",
          "0-1, 1-2-3\n",
          ",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n",
          "Graph 1, order 2.\n0 : 1;\n1 : 0;\n",
          "Graph 1, order 2.\n2 1\n0 1\n",
          "a 1\nb {}\nb 0\n"};
}

void graph(const std::string& input) {
  LineReader in = LineReader::from_text(input, "graph");
  const NamedGraph read = read_graph(in, GraphFormat::Auto, GameOptions{}.warn);
  insist(std::ssize(read.names) == read.graph.size());
  // A user may force any reader on any file.
  const auto forced =
      static_cast<GraphFormat>(input.size() % (static_cast<int>(GraphFormat::Tgf) + 1));
  LineReader again = LineReader::from_text(input, "graph");
  try {
    read_graph(again, forced, GameOptions{}.warn);
  } catch (const InputError&) {
  }
}

Seeds lines_seeds() { return {"1 2 3\n[3, 4, 5] # a line\n", "a;b\n\"c d\";a\n"}; }

void lines(const std::string& input) {
  LineReader in = LineReader::from_text(input, "lines");
  GameSpec spec{.rules = "lines"};
  read_winning_lines(in, spec, GameOptions{}.warn);
  built_in_games().make(spec);
}

// The first line of these names the game.

Seeds position_seeds() {
  return {"mnk:3,3,3\nposition\tresult\tbest\nX.O/.X./...\twin\tc3 a2\n",
          "hex:2\nb2 a1\n",
          "nim:3,4\n\"1,4\",N\n",
          "col:g6:Bg\n{\"position\":\"X..\",\"best\":[\"1\"]}\n",
          "mnk:2,2,2\nx,o,b,b,positive\n",
          "hex:3\nhttps://hexworld.org/board/#3c1,a2:sb2:p\n1. a1 2. swap b2c3\ny../.p./...\n",
          "mnk:2,2,2\n[[1, 0], [0, -1]]\n['a1', 'b2']\nX|_/_|O\n",
          "mnk:2,2,2\n\"  a b\n +-+-+\n1|X| |\n2| |O|\",\"a\nnote\"\n[[ 1. 0.] [ 0. -1.]]\n",
          "amazons:3x2\na1-b1/a1 C2C1(c2)\nAX./..O\n['a1xb1xc1']\n",
          "quixo:3\n1. a1-c1 a1-a3=O,N\n",
          "cram:2x2\n#.|#.\n# . / # .\n# a note\n",
          "amazons:3x3\nX../.A./..O\na1-a2/b1 c3-c2/c1\n",
          "morris:6\nXO./.../..../.../...:5,5,draw\na1 b2 d1 b4 g1xb2\n",
          "col:hexagon:2\nX./.../.O\na1 c3\n",
          "snort:grid:2x1x2\nX.//.O\n",
          "connect4:4x2\n1 1\n1234 -2\nabba\nx,b,o,b,b,b,b,b,win\n"};
}

GamePtr game_on_first_line(LineReader& in) {
  const std::string name(in.next().value_or(""));
  assume(is_built_in(name));
  return parse_game(name);
}

void positions(const std::string& input) {
  LineReader in = LineReader::from_text(input, "positions");
  const GamePtr game = game_on_first_line(in);
  const Notation notation(*game);
  PositionList list(notation, in);
  while (list.next()) {
    if (const auto given = list.read())
      insist(notation.parse(notation.spell(given->position)) == given->position);
  }
}

Seeds answer_seeds() {
  return {"mnk:3,3,3\nposition,to move,result,best,seconds\nX.O/.X./...,left,1,c3 a2,0.5\n",
          "nim:3,4\n1,4 left win 1,1\n", "connect4:4x4\n1234 -2\n12 win depth=3 score=7\n",
          "morris:6\nXO..............:5,5 left win g1\n",
          "col:g6:Bg\n{\"position\":\"X..\",\"class\":\"R\",\"best\":[\"2\"]}\n"};
}

void answers(const std::string& input) {
  LineReader in = LineReader::from_text(input, "answers");
  const GamePtr game = game_on_first_line(in);
  const Notation notation(*game);
  ClaimList list(notation, in,
                 input.size() % 2 == 0 ? ClaimList::Kind::Answers : ClaimList::Kind::Suite);
  while (list.next()) {
    const auto row = list.read();
    for (const std::string& move : row ? list.claim(*row).own.moves : Seeds{})
      notation.parse_move(row->position, Side::Left, move);
  }
}

Seeds expression_seeds() {
  return {"{2,{4|0}||-2|*} + ^^*3 - 1/4", "+-(1,*2) + Tiny(2) - \u2191\u2217",
          "-(0.5 + v3) + [nim:3,4 1,2]"};
}

void expression(const std::string& input) {
  for (std::size_t at = input.find('['); at != std::string::npos; at = input.find('[', at + 1))
    assume(is_built_in(std::string_view(input).substr(at + 1)));
  int polls = 0;
  Values values(32 << 20, [&] { assume(++polls < 4); });
  const ExpressionContext context{
      [](const GamePtr& /*game*/, const Position& /*position*/) { return ValueId::Zero; }};
  const ValueId value = parse_expression(input, values, context).value;
  insist(parse_expression(spell(values, value), values, context).value == value);
}

Seeds sgf_seeds() {
  return {"(;FF[4]GM[11]SZ[4:3]AB[a1:b2]AW[c1]AE[a1]PL[W]C[\\]];W[b3](;B[resign])(;B[d3]))",
          "(;SZ[3];W[ca];B[swap];W[bb])"};
}

void sgf(const std::string& input) {
  LineReader in = LineReader::from_text(input, "sgf");
  const GameRecord record = read_sgf(in);
  insist(std::ssize(record.position) == record.board.cells());
}

Seeds gtp_seeds() {
  return {"boardsize 2 3\n7 play b a1 # x\nshowboard\ngenmove w\nundo\nposdb-move-results w\n",
          "boardsize 2\nparam_game allow_swap 1\ngenmove b\nplay w "
          "swap-pieces\ndfpn-solve-state\nfinal_score\n",
          "loadsgf (;SZ[2];B[a1];W[pass]) 1\nparam_game swap_pieces keep\nplay w pass\nundo\n"};
}

void gtp(const std::string& input) {
  // A file's name is its text, so that no input names a file.
  const auto open = [](const std::string& name) { return LineReader::from_text(name, "sgf"); };
  play::GtpEngine engine(
      {}, {.method = Method::Search, .seconds = 0.002, .resources = kLittle, .open = open});
  LineReader in = LineReader::from_text(input, "gtp");
  while (const auto line = in.next()) {
    const std::string reply = engine.respond(*line);
    insist(reply.empty() ||
           (reply.find_first_of("=?") == 0 && reply.find("\n\n") == reply.size() - 2));
  }
}

Seeds rules_seeds() {
  return {R"(about = 'Four'
gravity = true
both = 'left'
full = 'draw'
[left]
wins = { line = 'XX' }
[right]
wins = 'O/O'
)",
          R"(states = 'ABC'
places = ['A', { pair = 'BB', distance = [1, 2] }]
illegal = { all = [{ sees = 'AB' }, { not = 'C#' }] }
stuck = 'wins'
)",
          R"(left.wins = { chain = 'X', joins = ['top', ['a2', 'b2']] }
illegal = [{ surrounded = 'O' }, { holds = '*', sets = [['a1', 'b1']] }]
)",
          R"(start = 'X./.O'
moves = [{ pair = 'X. -> .X', then = { pair = 'XO -> X.' } },
  { pattern = '. -> X', if = { count = 'X', at_most = 1 } }]
)",
          R"(hands = 2
moves = ['. -> X',
  { pair = 'X. -> .X', distance = 'any', if = { count = 'X', where = 'hand', at_most = 0 } }]
captures = { after = { line = 'XX' }, spares = 'OO' }
)",
          "left.wins = { chain = 'X', joins = 'corners', at_least = 2 }\n"};
}

/// The board is ours, so that no input names a file.
void rules(const std::string& input) {
  const GamePtr game = parse_game("board = 'grid:2x2'\n" + input);
  assume(game->presentation().letters.size() < 6 && game->encoder().hand() < 6);
  const auto table = solve_in_memory(*game, {.resources = kLittle});
  insist(outcome_from_options(*table, game->start()) == table->header().start);
}

Seeds url_seeds() {
  return {"/api/query?table=t&position=a1+b%32&to_move=auto",
          "/page/moves?position=X...",
          "/page/reply?position=start",
          "/page/refusal?position=a1&sites=0,1",
          "/page/entry?position=a1+b1&to_move=left",
          "/page/tables"};
}

void url(const std::string& input) {
  static const web::Site kSite = [] {
    web::Site site;
    site.add("t", solve_in_memory(*parse_game("hex:2"), {.resources = kLittle, .depth = true}));
    return site;
  }();
  const unsigned status = kSite.get(input).status;
  insist(status < 500);
  assume(status == 200);
}

constexpr auto kTargets = std::to_array<Target>({{"table", table_seeds, table},
                                                 {"checkpoint", checkpoint_seeds, checkpoint},
                                                 {"graph", graph_seeds, graph},
                                                 {"lines", lines_seeds, lines},
                                                 {"positions", position_seeds, positions},
                                                 {"answers", answer_seeds, answers},
                                                 {"expression", expression_seeds, expression},
                                                 {"sgf", sgf_seeds, sgf},
                                                 {"gtp", gtp_seeds, gtp},
                                                 {"rules", rules_seeds, rules},
                                                 {"url", url_seeds, url}});

}  // namespace

void Target::offer(const std::string& input) const {
  try {
    run(input);
  } catch (const Error&) {
  } catch (const Unsuitable&) {
  }
}

std::span<const Target> targets() { return kTargets; }

}  // namespace posdb::fuzz
