#include "solver/value/expression_tree.h"

#include <fmt/format.h>

#include "formats/notation/notation.h"
#include "formats/notation/value_text.h"

namespace posdb::value {
namespace {

class WrittenPlay {
 public:
  struct Play {
    std::string name;  ///< Of a move in a game.
    Term next;
  };

  explicit WrittenPlay(Calculator& calculator)
      : calculator_(calculator), values_(calculator.values()) {}

  std::vector<Play> moves(const Term& term, Side mover) {
    if (!term.game && !term.options && term.parts.empty()) {
      std::vector<Play> found;
      for (const ValueId option : values_.options(term.value)[mover])
        found.push_back({"", {option}});
      return found;
    }
    std::vector<Play> found = moves_before_sign(term, term.negated ? opponent(mover) : mover);
    for (Play& play : found) {
      if (term.negated) play.next.value = values_.negative(play.next.value);
      play.next.negated ^= term.negated;
    }
    return found;
  }

  /// A line for each summand.
  std::vector<std::string> lines(const Term& term) {
    if (term.parts.empty() || term.negated) return {text(term)};
    std::vector<std::string> found;
    found.reserve(term.parts.size());
    for (const Term& part : term.parts) found.push_back((found.empty() ? "" : "+ ") + text(part));
    return found;
  }

 private:
  std::vector<Play> moves_before_sign(const Term& term, Side mover) {
    std::vector<Play> found;
    if (term.options) {
      for (const Term& option : (*term.options)[index(mover)]) found.push_back({"", option});
    }
    if (term.game) {
      const Notation notation(*term.game);
      for (const Move& move : term.game->rules().moves(term.position, mover)) {
        const Position next = after(term.position, move);
        found.push_back({notation.spell(term.position, move),
                         {calculator_.value(term.game, next), term.game, next}});
      }
    }
    for (std::size_t i = 0; i < term.parts.size(); ++i) {
      for (const Play& play : moves(term.parts[i], mover)) {
        Term sum{.parts = term.parts};
        sum.parts[i] = play.next;
        for (const Term& part : sum.parts) sum.value = values_.sum(sum.value, part.value);
        found.push_back({play.name, std::move(sum)});
      }
    }
    return found;
  }

  std::string joined(const std::vector<Term>& terms, std::string_view gap) {
    std::string all;
    for (const Term& term : terms) all.append(all.empty() ? "" : gap).append(text(term));
    // Options are shared, so a text can be exponentially longer than its expression.
    if (all.size() > kLongest)
      throw InputError(fmt::format("a node of the tree would have over {} characters", kLongest));
    return all;
  }

  std::string text(const Term& term) {
    const std::string sign = term.negated ? "-" : "";
    if (term.game) return fmt::format("{}[{}]", sign, Notation(*term.game).spell(term.position));
    if (term.options)
      return fmt::format("{}{{{}|{}}}", sign, joined((*term.options)[0], ","),
                         joined((*term.options)[1], ","));
    return term.parts.empty() ? spell(values_, term.value)
                              : fmt::format("{}({})", sign, joined(term.parts, " + "));
  }

  static constexpr std::size_t kLongest = 2000;

  Calculator& calculator_;
  Values& values_;
};

}  // namespace

TreeDrawing expression_tree(Calculator& calculator, const Expression& expression,
                            const TreeOptions& options) {
  WrittenPlay play(calculator);
  Values& values = calculator.values();
  TreeDrawing tree{.first = options.first};
  std::vector<Term> terms;
  const auto add = [&](const Term& term, int level) {
    if (tree.nodes.size() == kMaxTreeNodes)
      throw InputError(fmt::format(
          "the tree has over {} nodes, the most that can be drawn; try `levels` or `merge`",
          kMaxTreeNodes));
    terms.push_back(term);
    tree.nodes.push_back({.text = play.lines(term),
                          .outcome = values.outcome(term.value),
                          .value = spell(values, term.value),
                          .level = level});
  };
  add(expression.terms.size() == 1 ? expression.terms[0]
                                   : Term{.value = expression.value, .parts = expression.terms},
      0);
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const int level = tree.nodes[i].level;
    for (const Side mover : kSides) {
      if (!options.has_turn(mover, level)) continue;
      std::map<ValueId, std::size_t> alike;
      for (const auto& [name, next] : play.moves(terms[i], mover)) {
        if (level == options.levels) {
          tree.nodes[i].cut_short = true;
        } else if (options.merge && alike.contains(next.value)) {
          ++tree.nodes[i].branches[alike[next.value]].copies;
        } else {
          alike[next.value] = tree.nodes[i].branches.size();
          tree.nodes[i].branches.push_back({mover, name, 1, terms.size()});
          add(next, level + 1);
        }
      }
    }
  }
  return tree;
}

}  // namespace posdb::value
