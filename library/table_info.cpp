#include "formats/notation/board_numbers.h"
#include "library/table_parts.h"

namespace posdb {

TableInfo describe_table(const TableReader* table, const Notation& notation) {
  const Game& game = notation.game();
  const GameSpec& spec = game.spec();
  const bool has_rows = board_shape(game).size() == 2;
  TableInfo info{.game = spec.name,
                 .misere = spec.misere,
                 .positions = "0",
                 .from = notation.spell(table == nullptr ? game.start() : table->header().root),
                 .names = spec.names,
                 .columns = has_rows ? spec.board.columns : 0,
                 .rows = has_rows ? spec.board.rows : 0,
                 .engine = "search",
                 .pieces_move = game.structure().pieces_move,
                 .searches = table == nullptr || table->is_book(),
                 .hand = game.encoder().hand()};
  for (const Outcome outcome : kClasses)
    info.classes[outcome] = table == nullptr ? "0" : table->header().census.total(outcome).str();
  if (table == nullptr) return info;
  const Header& header = table->header();
  info.positions = header.census.legal().str();
  info.start = header.start;
  info.depth = header.has_depth;
  info.engine = header.engine;
  info.digest = to_hex(table->container().digest());
  info.format_version = static_cast<int>(table->container().version());
  info.bytes = table->container().bytes();
  info.searched_cells = header.searched_cells;
  info.whole = is_whole(*table);
  info.opening = header.opening;
  for (const Census::Tier& tier : header.census.tiers) {
    std::map<Outcome, std::string>& counts = info.by_stones.emplace_back();
    for (const Outcome outcome : kClasses) counts[outcome] = tier[index(outcome)].str();
  }
  return info;
}

}  // namespace posdb
