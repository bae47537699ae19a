#include "generator/compiler/symmetries.h"

#include <numeric>

#include "generator/symmetry/canonical.h"

namespace posdb::compiler {
namespace {

using rule_file::Condition;
using rule_file::RuleFile;

/// Rules in a form that is equal only for the same game.
struct NormalForm {
  NormalForm(const RuleFile& file, const std::vector<int>& images, bool swaps_sides = false,
             bool swaps_stones = false)
      : illegal(moved(file.illegal, images, swaps_stones)) {
    const auto seen = [&](Outcome outcome) { return swaps_sides ? mirrored(outcome) : outcome; };
    for (const RuleFile::Ending& ending : file.endings)
      endings.emplace_back(seen(ending.outcome), moved(ending.condition, images, swaps_stones));
    std::ranges::sort(endings);
    other_endings = {seen(file.both.value_or(Outcome::Illegal)),
                     seen(file.full.value_or(Outcome::Illegal))};
    for (const Condition& guard : file.guards) guards.push_back(moved(guard, images, swaps_stones));
    const std::vector<Condition> as_numbered = guards;
    std::ranges::sort(guards);
    for (const Side side : kSides) {
      std::vector<rule_file::Rewrite>& own = moves[index(swaps_sides ? opponent(side) : side)];
      for (const rule_file::Rewrite& rewrite : file.rewrites[index(side)]) {
        rule_file::Rewrite& image = own.emplace_back(moved(rewrite, images, swaps_stones));
        image.route = {};
        if (image.guard != rule_file::Rewrite::kAlways)
          image.guard = static_cast<int>(std::ranges::find(guards, as_numbered[image.guard]) -
                                         guards.begin());
      }
      if (!file.captures.empty()) {
        const auto& [after, spares] = file.captures[index(side)];
        captures[index(swaps_sides ? opponent(side) : side)] = {
            moved(after, images, swaps_stones), moved(spares, images, swaps_stones)};
      }
      std::ranges::sort(own);
      own.erase(std::unique(own.begin(), own.end()), own.end());
    }
    for (int cell = 0; file.has_gravity && cell < file.graph.size(); ++cell)
      rows.push_back(file.lattice.board.y(images[cell]));
  }

  bool operator==(const NormalForm&) const = default;

  Condition illegal;
  std::vector<std::pair<Outcome, Condition>> endings;
  std::array<Outcome, 2> other_endings{};
  std::vector<Condition> guards;
  std::array<std::vector<rule_file::Rewrite>, 2> moves;
  std::array<std::array<Condition, 2>, 2> captures;
  std::vector<int> rows;
};

constexpr std::size_t kMostAutomorphisms = 200;

}  // namespace

std::vector<int> identity(int sites) {
  std::vector<int> images(sites);
  std::iota(images.begin(), images.end(), 0);
  return images;
}

std::vector<std::vector<int>> symmetries_of(const RuleFile& file) {
  const NormalForm rules(file, identity(file.graph.size()));
  std::vector<std::vector<int>> found = automorphisms(file.graph, kMostAutomorphisms);
  std::erase_if(found,
                [&](const std::vector<int>& images) { return NormalForm(file, images) != rules; });
  return found;
}

bool is_mirror(const RuleFile& file, const Mirror& mirror) {
  return NormalForm(file, mirror.images, /*swaps_sides=*/true, mirror.swaps_stones) ==
         NormalForm(file, identity(file.graph.size()));
}

std::vector<Mirror> mirrors_of(const RuleFile& file) {
  std::vector<std::vector<int>> candidates = automorphisms(file.graph, kMostAutomorphisms);
  candidates.insert(candidates.begin(), identity(file.graph.size()));
  const NormalForm rules(file, candidates[0]);
  std::vector<Mirror> found;
  for (const std::vector<int>& images : candidates) {
    for (const bool swaps_stones : {false, true}) {
      // Hands and captures go by whose stones are whose.
      if ((swaps_stones ? file.letters.size() > 2 : file.hand == 0 && file.captures.empty()) &&
          NormalForm(file, images, /*swaps_sides=*/true, swaps_stones) == rules)
        found.push_back({images, swaps_stones});
    }
  }
  return found;
}

}  // namespace posdb::compiler
