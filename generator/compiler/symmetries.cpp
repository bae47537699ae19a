#include "generator/compiler/symmetries.h"

#include <numeric>

#include "generator/symmetry/canonical.h"

namespace posdb::compiler {
namespace {

using rule_file::Condition;
using rule_file::RuleFile;

/// Rules in a form that is equal only for the same game.
struct NormalForm {
  NormalForm(const RuleFile& file, const std::vector<int>& images, bool swaps_sides)
      : illegal(moved(file.illegal, images, swaps_sides)) {
    const auto seen = [&](Outcome outcome) { return swaps_sides ? mirrored(outcome) : outcome; };
    for (const RuleFile::Ending& ending : file.endings)
      endings.emplace_back(seen(ending.outcome), moved(ending.condition, images, swaps_sides));
    std::ranges::sort(endings);
    other_endings = {seen(file.both.value_or(Outcome::Illegal)),
                     seen(file.full.value_or(Outcome::Illegal))};
    for (const Side side : kSides) {
      Condition stones;
      for (const Move& move : file.placements[index(side)]) {
        rule_file::Term& term = stones.terms.emplace_back();
        for (const auto [site, to] : move) term.push_back({site, just(to)});
      }
      moves[index(swaps_sides ? opponent(side) : side)] =
          moved(std::move(stones), images, swaps_sides);
    }
    for (int cell = 0; file.has_gravity && cell < file.graph.size(); ++cell)
      rows.push_back(file.lattice.board.y(images[cell]));
  }

  bool operator==(const NormalForm&) const = default;

  Condition illegal;
  std::vector<std::pair<Outcome, Condition>> endings;
  std::array<Outcome, 2> other_endings{};
  std::array<Condition, 2> moves;
  std::vector<int> rows;
};

}  // namespace

std::vector<int> identity(int sites) {
  std::vector<int> images(sites);
  std::iota(images.begin(), images.end(), 0);
  return images;
}

std::vector<std::vector<int>> symmetries_of(const RuleFile& file) {
  constexpr std::size_t kMost = 200;
  const NormalForm rules(file, identity(file.graph.size()), /*swaps_sides=*/false);
  std::vector<std::vector<int>> found = automorphisms(file.graph, kMost);
  std::erase_if(found, [&](const std::vector<int>& images) {
    return NormalForm(file, images, /*swaps_sides=*/false) != rules;
  });
  return found;
}

bool is_mirror(const RuleFile& file, const std::vector<int>& images) {
  return NormalForm(file, images, /*swaps_sides=*/true) ==
         NormalForm(file, identity(file.graph.size()), /*swaps_sides=*/false);
}

}  // namespace posdb::compiler
