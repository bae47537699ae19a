#include "tools/web/views.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/notation/game_name.h"
#include "formats/picture/graph_layout.h"
#include "formats/picture/panel.h"
#include "formats/text/json.h"
#include "formats/text/strings.h"

namespace posdb::web {
namespace {

template <class Numbers>
std::string numbers(const Numbers& list) {
  return fmt::format("[{}]", fmt::join(list, ","));
}

std::string_view shape_of(const Game& game) {
  const GameSpec& spec = game.spec();
  if (game.kind() == SiteKind::Heap) return "heaps";
  if (spec.board == Board{}) return "graph";
  return game.geometry().shape == Geometry::Shape::Hexagons ? "hexagons" : "grid";
}

}  // namespace

std::string outline_view(const TableReader& table) {
  const Game& game = table.game();
  const GameSpec& spec = game.spec();
  std::vector<std::string> places;
  std::vector<std::string> edges;
  if (shape_of(game) == "graph") {
    const Graph graph = game.geometry().links;
    for (const Point place : lay_out(graph))
      places.push_back(numbers(std::array{place.x, place.y}));
    for (const auto& edge : graph.edges()) edges.push_back(numbers(edge));
  }
  std::vector<std::string> classes;
  for (const Outcome outcome : kClasses) {
    if (table.header().census.total(outcome) == 0) continue;
    std::vector<std::string> counts;
    for (const Census::Tier& tier : table.header().census.tiers)
      counts.push_back(tier[index(outcome)].str());
    classes.push_back(JsonObject()
                          .text("name", name(outcome))
                          .text("words", in_words(outcome))
                          .texts("counts", counts)
                          .str());
  }
  JsonObject out;
  out.text("title", title(spec))
      .text("shape", shape_of(game))
      .text("legend", game.legend())
      .boolean("owned_borders", game.geometry().owned_borders)
      .boolean("impartial", game.impartial())
      .texts("names", spec.names);
  out.integer("columns", spec.board.columns)
      .integer("rows", spec.board.rows)
      .json("root", numbers(table.header().root));
  return out.json("places", json_array(places))
      .json("edges", json_array(edges))
      .json("classes", json_array(classes))
      .str();
}

std::string moves_view(const TableReader& table, const Notation& notation, const Position& position,
                       Side mover) {
  const Game& game = table.game();
  const Outcome outcome = table.outcome(position);
  JsonObject out;
  out.text("position", notation.spell(position))
      .json("states", numbers(position))
      .text("side", to_lower(name(mover)))
      .text("verdict", verdict(outcome));
  std::vector<std::string> moves;
  if (outcome != Outcome::Illegal) {
    const Panel panel = panel_for(table, position, mover);
    out.text("forecast", panel.caption);
    if (const auto over = game.final_result(game.encoder().encode(position), mover))
      out.text("final", name(*over));
    for (const auto& [move, result] : panel.options)
      moves.push_back(JsonObject()
                          .integer("site", move.site)
                          .integer("to", move.to)
                          .text("result", name(result))
                          .str());
  }
  return out.json("moves", json_array(moves)).str();
}

}  // namespace posdb::web
