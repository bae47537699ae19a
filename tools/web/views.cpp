#include "tools/web/views.h"

#include <algorithm>

#include "formats/notation/game_name.h"
#include "formats/notation/move_list.h"
#include "formats/picture/board_layout.h"
#include "formats/picture/cell_figure.h"
#include "formats/picture/graph_layout.h"
#include "formats/picture/panel.h"
#include "formats/picture/picture_kind.h"
#include "formats/report/answer.h"
#include "formats/table/coverage.h"
#include "formats/table/longest.h"
#include "formats/text/json.h"
#include "formats/text/strings.h"
#include "generator/game/explanation.h"
#include "generator/game/measures.h"
#include "posdb/error.h"

namespace posdb::web {
namespace {

std::string_view shape_of(const Game& game) {
  if (picture_kind(game) == PictureKind::Heaps) return "heaps";
  if (picture_kind(game) == PictureKind::Graph) return "graph";
  if (game.presentation().geometry.shape == Geometry::Shape::Vertices) return "points";
  if (game.presentation().geometry.shape == Geometry::Shape::Holes) return "holes";
  return game.presentation().geometry.shape == Geometry::Shape::Hexagons ? "hexagons" : "grid";
}

Json side_json(Side side) { return to_lower(name(side)); }

Json sites_json(const CellSet& sites) {
  Json list = Json::array();
  for (const int site : sites) list.push_back(site);
  return list;
}

Json reason_json(const Reason& reason) {
  return {{"words", reason.words}, {"sites", sites_json(reason.sites)}};
}

/// Pairs of a site and its new state.
Json changes_json(const Game& game, const Position& position, const Move& move) {
  Json list = Json::array();
  for (const auto [site, to] : move) list.push_back(Json::array({site, to}));
  if (const std::optional<Side> side = move.hand()) {
    const int site = game.cells() + static_cast<int>(index(*side));
    list.push_back(Json::array({site, position[site] - 1}));
  }
  return list;
}

/// A table must open on some side, even if the stones of its root do not tell which.
Side first_mover(const Game& game, const Position& root) {
  try {
    return mover(ToMove::Auto, game, root);
  } catch (const InputError&) {
    return Side::Left;
  }
}

/// What follows "win in 5".
std::string unit_of_depth(std::optional<int> depth) {
  if (!depth) return "";
  return depth == 1 ? " move" : " moves, counting both sides";
}

Json classes_json(const Census& census) {
  Json classes = Json::array();
  for (const Outcome outcome : kClasses) {
    if (census.total(outcome) == 0) continue;
    Json counts;
    for (const Census::Tier& tier : census.tiers) counts.push_back(tier[index(outcome)].str());
    classes.push_back({{"name", name(outcome)}, {"words", in_words(outcome)}, {"counts", counts}});
  }
  return classes;
}

Json position_json(const Notation& notation, const Position& position, Side mover,
                   std::optional<Outcome> outcome) {
  return {{"position", notation.spell(position)},
          {"states", position},
          {"side", side_json(mover)},
          {"verdict", outcome ? Json(verdict(outcome)) : Json()},
          {"moves", Json::array()}};
}

/// The panel's moves, or why there are none.
void add_moves(Json& out, const Notation& notation, const Position& position, Side mover,
               const Panel& panel) {
  const Game& game = notation.game();
  if (game.rules().final_result(position, mover))
    out["over"] = reason_json(game.presentation().why_over(position));
  for (const auto& [move, result, depth] : panel.options) {
    out["moves"].push_back({{"sites", path_of(move)},
                            {"route", route_of(move)},
                            {"to", move.to()},
                            {"changes", changes_json(game, position, move)},
                            {"captures", move.captured() != Route::kNone},
                            {"name", notation.spell(position, move)},
                            {"result", name_if_known(result)}});
  }
}

std::string why_missing(const TableReader& table, const Notation& notation,
                        const Position& position) {
  const std::string root = notation.spell(table.header().root);
  const auto* const dense = dynamic_cast<const DenseLayout*>(&table.layout());
  if (dense != nullptr && table.game().has_hands() &&
      !std::ranges::binary_search(dense->shape().hands, hands_of(position)))
    return "alternate play does not reach these hands from " + root;
  return "it holds only what can follow " + root;
}

}  // namespace

std::vector<int> route_of(const Move& move) {
  if (!move.has_route()) return {};
  std::vector<int> route = path_of(move);
  std::erase(route, move.captured());
  return route;
}

std::string outline_view(const Game& game, const Position& root, const TableReader* table) {
  const GameSpec& spec = game.spec();
  const Geometry geometry = game.presentation().geometry;
  Json out = {{"title", title(spec)},
              {"shape", shape_of(game)},
              {"rules", rules_in_words(game)},
              {"owned_borders", geometry.owned_borders},
              {"letters", game.presentation().letters},
              {"sided", has_own_stones(game)},
              {"obstacles", obstacles_of(game)},
              {"pieces_move", game.structure().pieces_move},
              {"can_repeat", game.structure().can_repeat},
              {"names", spec.names},
              {"hand", game.encoder().hand()},
              {"columns", spec.board.columns},
              {"rows", spec.board.rows},
              {"root", root},
              {"places", Json::array()},
              {"edges", Json::array()},
              {"classes", Json::array()}};
  out["first"] = side_json(first_mover(game, root));
  if (table != nullptr) {
    out["positions"] = table->header().census.legal().str();
    out["classes"] = classes_json(table->header().census);
    if (const std::optional<Longest> longest = longest_of(*table))
      out["longest"] = {{"depth", longest->depth},
                        {"states", longest->situation.position},
                        {"side", side_json(longest->situation.mover)}};
  }
  for (int cell = 0; const Point place : places_of_cells(game)) {
    const auto [column, row] = geometry.points.empty()
                                   ? std::pair(spec.board.x(cell), spec.board.y(cell))
                                   : geometry.points[cell];
    out["places"].push_back({place.x, place.y, column, row});
    ++cell;
  }
  for (const auto& [cell, direction, text, offset] : coordinate_labels(game))
    out["coordinates"].push_back({cell, direction.x, direction.y, text, offset.x, offset.y});
  if (geometry.shape == Geometry::Shape::Vertices) out["edges"] = geometry.links.edges();
  if (shape_of(game) == "graph") {
    const std::vector<Point> places = lay_out(geometry.links);
    for (const Point place : places) out["places"].push_back({place.x, place.y});
    for (const Point way : label_directions(geometry.links, places))
      out["labels"].push_back({way.x, way.y});
    out["edges"] = geometry.links.edges();
  }
  return on_one_line(out);
}

std::string moves_view(const TableReader& table, const Notation& notation, const Position& position,
                       Side mover) {
  if (!table.game().rules().legal(position)) return illegal_view(notation, position, mover);
  if (!has_result(table, position, mover)) {
    Json out = position_json(notation, position, mover, Outcome::Illegal);
    out["missing"] = why_missing(table, notation, position);
    return on_one_line(out);
  }
  const bool has_class = table.knows(position);
  Json out = position_json(notation, position, mover,
                           has_class ? std::optional(table.outcome(position)) : std::nullopt);
  if (!has_class) out["verdict"] = "A side has moved out of turn, so the table has no class";
  const Panel panel = panel_for(table, position, mover);
  out["forecast"] = panel.caption + unit_of_depth(table.depth(position, mover));
  out["result"] = name(table.result(position, mover));
  add_moves(out, notation, position, mover, panel);
  return on_one_line(out);
}

std::string moves_view(const play::Analysis& analysis, const Notation& notation) {
  const Side mover = analysis.mover();
  Json out = position_json(notation, analysis.position(), mover, analysis.outcome());
  const Panel panel = analysis.panel(mover);
  out["forecast"] = panel.caption;
  out["result"] = name_if_known(analysis.result(mover));
  out["searching"] = !analysis.is_over();
  add_moves(out, notation, analysis.position(), mover, panel);
  return on_one_line(out);
}

std::string illegal_view(const Notation& notation, const Position& position, Side mover) {
  Json out = position_json(notation, position, mover, Outcome::Illegal);
  out["illegal"] = reason_json(broken_rule(notation.game(), position));
  return on_one_line(out);
}

std::string query_view(const play::Analysis& analysis, const Notation& notation, bool names_mover) {
  const auto name_or_null = [](const auto& known) { return known ? Json(name(*known)) : Json(); };
  const Position& position = analysis.position();
  Json out = {{"position", notation.spell(position)}, {"class", name_or_null(analysis.outcome())}};
  if (names_mover) {
    out["to_move"] = side_json(analysis.mover());
    out["result"] = name_or_null(analysis.result(analysis.mover()));
  }
  for (const Side side : kSides) {
    const std::optional<Result> own = analysis.result(side);
    Json turn = {{"result", name_or_null(own)}, {"best", Json::array()}};
    for (const MarkedMove& option : analysis.panel(side).options) {
      if (!option.result || option.result == own)
        turn[option.result ? "best" : "unknown"].push_back(notation.spell(position, option.move));
    }
    out[to_lower(name(side))] = turn;
  }
  return on_one_line(out);
}

std::string steps_view(const TableReader* table, const Notation& notation,
                       const ParsedPosition& given, Side usual) {
  Json steps = Json::array();
  std::optional<Position> before;
  auto turn = given.turns.begin();
  const auto add = [&](const Position& position, Side mover) {
    Json step = {{"states", position}, {"side", side_json(mover)}};
    if (before && notation.game().structure().pieces_move && notation.names_move(*turn))
      step["route"] = route_of(notation.parse_move(*before, opponent(mover), *turn));
    if (before) ++turn;
    before = position;
    if (table == nullptr || table->knows(position) || position == given.position)
      steps.push_back(std::move(step));
  };
  if (given.turns.empty()) {
    add(given.position, given.mover.value_or(usual));
  } else {
    add(notation.game().start(), Side::Left);
    play_moves(notation, given.turns, add);
  }
  return on_one_line(steps);
}

std::string refusal_view(const Game& game, const Position& position, Side mover,
                         const std::vector<int>& clicked) {
  if (game.structure().pieces_move)
    return on_one_line(reason_json(why_no_path(game, position, mover, clicked)));
  const CellSet sites = CellSet::of(clicked);
  // Where a site can change in many ways, a click is for one, and the other moves say nothing.
  if (only_places(game.rules()) && game.rules().legal(position) &&
      std::ranges::any_of(game.rules().moves(position, mover),
                          [&](const Move& move) { return move.sites().includes(sites); }))
    throw InputError("there is a move there");
  return on_one_line(reason_json(why_no_move(game, position, mover, sites)));
}

}  // namespace posdb::web
