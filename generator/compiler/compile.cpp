#include "generator/compiler/compile.h"

#include <utility>

#include "generator/compiler/analysis.h"
#include "generator/compiler/compiled_rules.h"
#include "generator/compiler/double_endings.h"
#include "generator/compiler/rule_formulas.h"
#include "generator/rule_file/wording.h"

namespace posdb::compiler {
namespace {

using rule_file::RuleFile;

Geometry geometry_of(const RuleFile& file, const Structure& structure) {
  using enum Geometry::Shape;
  const Board board = file.lattice.board;
  if (file.lattice.hexagonal) {
    const bool left_owns_top = structure.crossing && structure.crossing->borders[0][0] ==
                                                         file.lattice.border("top")->list();
    return {Hexagons, file.graph, left_owns_top};
  }
  if (!file.points.empty()) return {Vertices, file.graph, false, file.points};
  if (file.has_gravity) return {Holes, file.graph};
  // On a board with many edges, such as a queen's moves, they would be drawn over each other.
  const bool is_crowded =
      board.layers > 1 ||
      (board != Board{} && std::cmp_greater(file.graph.edge_count(), 2 * file.graph.size()));
  return {file.is_drawn_as_graph && !is_crowded ? Vertices : Cells, file.graph};
}

/// As the literature on such games writes the stones.
std::string other_alphabet_of(const RuleFile& file, const Structure& structure) {
  if (!std::string_view(".XO").starts_with(file.letters)) return "";
  if (structure.crossing) return "BW.";
  if (structure.conflicts) return "BR.";
  return structure.winning_lines() != nullptr ? "XOB" : "";
}

std::string conflicts_in_words(Exclusion exclusion) {
  if (exclusion.owner && exclusion.opponent) return "no stone may be next to another";
  return exclusion.owner ? "no stone may be next to one of its own colour"
                         : "no stone may be next to one of the other colour";
}

Presentation presentation_of(const std::shared_ptr<const RuleFile>& file,
                             const Structure& structure, bool misere, Origin origin) {
  Presentation shown{
      .letters = file->letters,
      .other_alphabet = other_alphabet_of(*file, structure),
      .geometry = geometry_of(*file, structure),
      .legend = file->about,
      .wording = wording_of(*file),
      .why_illegal = [file](const Position& position) { return why_illegal(*file, position); },
      .why_over = [file](const Position& position) { return why_over(*file, position); }};
  if (structure.can_repeat)
    shown.wording.endings.emplace_back(
        "play that goes on for ever is a draw, so a game ends drawn when a position comes again "
        "with the same side to move");
  // A built-in game says in its `about` how the pieces move, which reads better than patterns do.
  const bool is_about_moves = origin == Origin::BuiltIn && structure.pieces_move;
  if (is_about_moves) shown.wording.moves = {};
  shown.allows_swap = shown.geometry.owned_borders;
  if (misere && !file->about.empty()) {
    shown.legend += "\nMisère play turns each win into a loss";
    if (!is_about_moves) shown.wording.about.clear();  // Its author wrote of normal play.
  }
  if (structure.conflicts && structure.conflicts->graph == file->graph &&
      !file->illegal.is_never()) {
    shown.wording.bans = {conflicts_in_words(structure.conflicts->exclusion)};
    shown.why_illegal = [file, words = shown.wording.bans[0]](const Position& position) {
      const std::optional<CellSet> sites = witnesses(file->illegal, file->graph, position);
      return sites ? Reason{words, *sites} : Reason{};
    };
  }
  return shown;
}

Game game_of(const GameSpec& spec, RuleFile written, Origin origin) {
  const auto normal = std::make_shared<const RuleFile>(std::move(written));
  const auto played =
      spec.misere ? std::make_shared<const RuleFile>(normal->turned_round()) : normal;
  const Structure structure = structure_of(normal);
  return {spec,
          compile_rules(*played, structure),
          structure.pieces_move ? Formulas{} : formulas_of(played, structure),
          structure,
          presentation_of(played, structure, spec.misere, origin),
          played};
}

}  // namespace

Game compile(const GameSpec& spec, std::string_view text, Origin origin) {
  RuleFile file = rule_file::read_rule_file(text, spec, origin);
  if (origin != Origin::User || file.both || !may_meet_two_endings(file))
    return game_of(spec, std::move(file), origin);
  Game game = game_of(spec, file, origin);
  file.both = Outcome::D;
  refuse_double_endings(game, game_of(spec, std::move(file), origin));
  return game;
}

}  // namespace posdb::compiler
