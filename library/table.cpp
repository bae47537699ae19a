#include "posdb/table.h"

#include <fmt/format.h>

#include "formats/notation/board_numbers.h"
#include "formats/notation/notation.h"
#include "formats/picture/figure.h"
#include "formats/report/answer.h"
#include "formats/table/coverage.h"
#include "formats/table/table_reader.h"
#include "library/table_access.h"
#include "solver/runtime/resources.h"

namespace posdb {
namespace {

TableInfo describe(const TableReader& table, const Notation& notation) {
  const Header& header = table.header();
  TableInfo info{.game = header.game.name,
                 .misere = header.game.misere,
                 .positions = header.census.legal().str(),
                 .from = notation.spell(header.root),
                 .start = header.start,
                 .depth = header.has_depth,
                 .names = header.game.names,
                 .columns = header.game.board.triangle ? 0 : header.game.board.columns,
                 .rows = header.game.board.triangle ? 0 : header.game.board.rows,
                 .engine = header.engine,
                 .digest = to_hex(table.container().digest()),
                 .format_version = static_cast<int>(table.container().version()),
                 .bytes = table.container().bytes(),
                 .searched_cells = header.searched_cells,
                 .whole = is_whole(table),
                 .pieces_move = table.game().structure().pieces_move};
  for (const Outcome outcome : kClasses) info.classes[outcome] = header.census.total(outcome).str();
  return info;
}

std::size_t count_boards(const Game& game, std::size_t cells) {
  if (cells == 0) return 0;
  if (game.sites() == 0 || cells % game.sites() != 0)
    throw InputError(fmt::format("{} numbers do not make whole boards of {}", cells, game.sites()));
  return cells / game.sites();
}

template <class Number>
std::vector<Outcome> outcomes_of(const TableReader& table, std::span<const Number> boards,
                                 int threads) {
  std::vector<Outcome> results(count_boards(table.game(), boards.size()));
  table.outcomes(states_of(table.game(), boards), results, on_threads(threads));
  return results;
}

}  // namespace

struct Table::Parts {
  explicit Parts(const std::string& path) : reader(disk(), path) {}

  TableReader reader;
  Notation notation{reader.game()};
  TableInfo info = describe(reader, notation);
};

const TableReader& TableAccess::reader(const Table& table) { return table.parts_->reader; }

const Notation& TableAccess::notation(const Table& table) { return table.parts_->notation; }

Table::Table(const std::filesystem::path& path) : parts_(std::make_shared<const Parts>(path)) {}

const TableInfo& Table::info() const { return parts_->info; }

Outcome Table::outcome(std::string_view position) const {
  return parts_->reader.outcome(parts_->notation.parse(position));
}

Turn Table::turn(std::string_view position, Side mover) const {
  const auto& [reader, notation, info] = *parts_;
  const Position from = notation.parse(position);
  const Outcome outcome = reader.outcome(from);
  if (outcome == Outcome::Illegal)
    throw InputError("the position breaks the rules, so it has no moves: " +
                     notation.why_illegal(from));
  Turn turn{result_for(outcome, mover), {}, reader.depth(from, mover)};
  for (const Move& move : best_moves(reader, from, mover))
    turn.best.push_back(notation.spell(from, move));
  return turn;
}

Side Table::side_to_move(std::string_view position) const {
  return mover(ToMove::Auto, parts_->reader.game(), parts_->notation.read(position));
}

std::string Table::spell(std::string_view position) const {
  return parts_->notation.spell(parts_->notation.parse(position));
}

std::string Table::draw(std::string_view position) const {
  return draw_in_svg(parts_->reader, parts_->notation.parse(position));
}

std::vector<Outcome> Table::outcomes(std::span<const std::int8_t> boards, int threads) const {
  return outcomes_of(parts_->reader, boards, threads);
}

std::vector<Outcome> Table::outcomes(std::span<const std::int32_t> boards, int threads) const {
  return outcomes_of(parts_->reader, boards, threads);
}

std::vector<Side> Table::sides_to_move(std::span<const std::int8_t> boards) const {
  const Game& game = parts_->reader.game();
  const std::vector<State> states = states_of(game, boards);
  std::vector<Side> sides(count_boards(game, boards.size()));
  Position position(game.sites());
  for (std::size_t i = 0; i < sides.size(); ++i) {
    std::copy_n(&states[i * position.size()], position.size(), position.begin());
    sides[i] = game.rules().side_to_move(position);
  }
  return sides;
}

std::vector<std::optional<Result>> Table::move_results(std::span<const std::int8_t> boards,
                                                       std::span<const Side> movers,
                                                       int threads) const {
  const Game& game = parts_->reader.game();
  if (numbers_are_counts(game))
    throw InputError("a move in Nim is not a cell; ask for each position's moves instead");
  if (count_boards(game, boards.size()) != movers.size())
    throw InputError("there must be one mover for each board");
  std::vector<std::optional<Result>> results(movers.size() * move_entries(game));
  constexpr std::size_t kShare = 1 << 10;
  const std::size_t cells = game.sites();
  on_threads(threads)((movers.size() + kShare - 1) / kShare, [&](std::size_t share) {
    const std::size_t first = share * kShare;
    const std::size_t count = std::min(kShare, movers.size() - first);
    const auto options = parts_->reader.options_of_each(
        states_of(game, boards.subspan(first * cells, count * cells)),
        movers.subspan(first, count));
    for (std::size_t i = 0; i < count; ++i) {
      for (const Option& option : options[i]) {
        for_each_entry(game, option.move, [&](int entry) {
          std::optional<Result>& best = results[(first + i) * move_entries(game) + entry];
          best = std::max(best, std::optional(option.result));
        });
      }
    }
  });
  return results;
}

}  // namespace posdb
