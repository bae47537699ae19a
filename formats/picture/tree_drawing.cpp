#include "formats/picture/tree_drawing.h"

#include <fmt/format.h>

#include "formats/notation/game_name.h"
#include "formats/notation/notation.h"
#include "formats/picture/figure.h"
#include "formats/text/strings.h"
#include "posdb/error.h"

namespace posdb {

TreeLabel parse_tree_label(std::string_view text) {
  if (text == "class") return TreeLabel::Class;
  if (text == "value") return TreeLabel::Value;
  if (text == "score") return TreeLabel::Score;
  throw InputError(quote(text) + " is not class, value or score");
}

TreeDrawing drawing_of(const Oracle& oracle, const GameTree& tree) {
  const Game& game = oracle.game();
  const Notation notation(game);
  const Position& root = tree.nodes[0].position;
  const std::unique_ptr<Figure> figure = make_figure(game, root);
  TreeDrawing drawing{
      .subject = title(game.spec()) + (root == game.start() ? "" : " at " + notation.spell(root)),
      .first = tree.options.first,
      .players = {player_name(game, Side::Left), player_name(game, Side::Right)},
      .picture_size = figure->bare_size()};
  std::vector<Route> routes(tree.nodes.size());
  std::vector<Side> movers(tree.nodes.size());
  for (const auto& [position, level, cut_short, repeats, branches] : tree.nodes) {
    const bool has_class = level == 0 || !game.has_hands() || oracle.knows(position);
    const auto half = [&] {
      const Result own = oracle.result(position, movers[drawing.nodes.size()]);
      return outcome_of(own, own);
    };
    TreeDrawing::Node node{.picture = figure->draw_bare(position, routes[drawing.nodes.size()]),
                           .outcome = has_class ? oracle.outcome(position) : half(),
                           .has_class = has_class,
                           .level = level,
                           .cut_short = cut_short,
                           .repeats = repeats};
    const std::string spelled = notation.spell(position);
    for (const std::string_view row : split(spelled, '/')) node.text.emplace_back(row);
    for (const auto& [mover, move, copies, child] : branches) {
      routes[child] = move.route();
      movers[child] = opponent(mover);
      node.branches.push_back({mover, figure->label(notation, position, move), copies, child});
    }
    drawing.nodes.push_back(std::move(node));
  }
  return drawing;
}

}  // namespace posdb
