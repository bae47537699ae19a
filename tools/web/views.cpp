#include "tools/web/views.h"

#include "formats/notation/game_name.h"
#include "formats/picture/graph_layout.h"
#include "formats/picture/panel.h"
#include "formats/text/json.h"
#include "formats/text/strings.h"

namespace posdb::web {
namespace {

std::string_view shape_of(const Game& game) {
  const GameSpec& spec = game.spec();
  if (game.kind() == SiteKind::Heap) return "heaps";
  if (spec.board == Board{}) return "graph";
  if (game.geometry().shape == Geometry::Shape::Vertices) return "points";
  if (game.geometry().shape == Geometry::Shape::Holes) return "holes";
  return game.geometry().shape == Geometry::Shape::Hexagons ? "hexagons" : "grid";
}

}  // namespace

std::string outline_view(const TableReader& table) {
  const Game& game = table.game();
  const GameSpec& spec = game.spec();
  const Geometry geometry = game.geometry();
  Json out = {{"title", title(spec)},      {"shape", shape_of(game)},
              {"legend", game.legend()},   {"owned_borders", geometry.owned_borders},
              {"letters", game.letters()}, {"sided", game.kind() == SiteKind::Cell},
              {"names", spec.names},       {"columns", spec.board.columns},
              {"rows", spec.board.rows},   {"root", table.header().root},
              {"places", Json::array()},   {"edges", Json::array()},
              {"classes", Json::array()}};
  for (int cell = 0; cell < spec.board.cells(); ++cell)
    out["places"].push_back({spec.board.x(cell), spec.board.y(cell)});
  if (geometry.shape == Geometry::Shape::Vertices) out["edges"] = geometry.links.edges();
  if (shape_of(game) == "graph") {
    for (const Point place : lay_out(geometry.links)) out["places"].push_back({place.x, place.y});
    out["edges"] = geometry.links.edges();
  }
  for (const Outcome outcome : kClasses) {
    if (table.header().census.total(outcome) == 0) continue;
    Json counts;
    for (const Census::Tier& tier : table.header().census.tiers)
      counts.push_back(tier[index(outcome)].str());
    out["classes"].push_back(
        {{"name", name(outcome)}, {"words", in_words(outcome)}, {"counts", counts}});
  }
  return on_one_line(out);
}

std::string moves_view(const TableReader& table, const Notation& notation, const Position& position,
                       Side mover) {
  const Game& game = table.game();
  const Outcome outcome = table.outcome(position);
  Json out = {{"position", notation.spell(position)},
              {"states", position},
              {"side", to_lower(name(mover))},
              {"verdict", verdict(outcome)},
              {"moves", Json::array()}};
  if (outcome != Outcome::Illegal) {
    const Panel panel = panel_for(table, position, mover);
    out["forecast"] = panel.caption;
    if (const auto over = game.final_result(game.encoder().encode(position), mover))
      out["final"] = name(*over);
    for (const auto& [move, result] : panel.options) {
      Json sites;
      move.for_each_site([&](int site) { sites.push_back(site); });
      out["moves"].push_back({{"sites", sites},
                              {"to", move.to},
                              {"name", notation.spell(position, move)},
                              {"result", name(result)}});
    }
  }
  return on_one_line(out);
}

}  // namespace posdb::web
