#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <ostream>
#include <string>
#include <vector>

#include "formats/notation/game_name.h"
#include "formats/notation/notation.h"
#include "generator/sampling/random.h"
#include "generator/sampling/random_graphs.h"
#include "solver/generate.h"
#include "solver/solve.h"

namespace posdb {

inline std::ostream& operator<<(std::ostream& out, Outcome outcome) { return out << name(outcome); }

/// The kinds of table, whose jobs keep different files.
enum class Kind { Diagram, Frontier, Compact, Dense };

inline const auto kEveryKind =
    testing::Values(Kind::Diagram, Kind::Frontier, Kind::Compact, Kind::Dense);
std::string name_of_kind(const testing::TestParamInfo<Kind>& test);
/// `options`, for a table of that kind.
JobOptions for_kind(Kind kind, JobOptions options = {});

/// Matches a callable that throws `Exception` with `text` in its message.
template <class Exception>
auto Fails(const std::string& text) {
  return testing::ThrowsMessage<Exception>(testing::HasSubstr(text));
}

GamePtr game_on(const std::string& rules, const Graph& graph, bool misere = false);
GamePtr game_of_lines(const std::string& text, bool misere = false);

/// Lines of two to four cells, which between them mention every cell.
GamePtr random_lines(int cells, int count, bool misere, Random& random);

/// Every arrangement, legal or not, counted out without the encoder.
void for_each_arrangement(const Game& game, const std::function<void(const Position&)>& visit);

/// Whether a table from `root` holds `position`.
bool can_follow(const Game& game, const Position& root, const Position& position);

/// The graph whose edges are the set bits of `edges`.
Graph graph_from_bits(int vertices, std::uint64_t edges);
using graphs::random_graph;

Bytes read_all(FileSystem& files, const std::string& path);
void write_all(FileSystem& files, const std::string& path, ByteView bytes);
Bytes table_bytes(const Game& game, const JobOptions& options = {});
std::unique_ptr<TableReader> table_from(ByteView bytes);

/// The table again, with one chunk's content changed by `change` and every checksum made good.
Bytes forge(const TableReader& table, std::size_t chunk, const std::function<void(Bytes&)>& change);

/// Holds an engine against the plain solver on every arrangement, at 1, 2 and 8 threads.
void expect_agrees_with_plain_solver(const Game& game, JobOptions options = {});

/// As the solve command would find it.
Outcome solved_outcome(const GamePtr& game, const Position& position, Method method = Method::Auto);

/// A solved game that is asked in text.
class Solved {
 public:
  explicit Solved(const std::string& game, bool misere = false, const JobOptions& options = {})
      : table_(solve_in_memory(*parse_game(game, {.misere = misere}), options)),
        notation_(table_->game()) {}

  const TableReader& table() const { return *table_; }
  const Game& game() const { return table_->game(); }
  std::string_view operator()(std::string_view position) const {
    return name(table_->outcome(notation_.parse(position)));
  }
  std::string count(Outcome outcome) const { return table_->header().census.total(outcome).str(); }
  /// The best moves, with a space between.
  std::string best(std::string_view position, Side mover) const;

 private:
  std::unique_ptr<TableReader> table_;
  Notation notation_;
};

}  // namespace posdb
