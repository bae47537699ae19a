#include "generator/compiler/orbits.h"

#include "generator/compiler/symmetries.h"

namespace posdb {

Situation GameSymmetry::operator()(const Situation& situation) const {
  Situation image{swaps_sides ? opponent(situation.mover) : situation.mover, situation.position};
  if (swaps_stones)
    std::reverse(image.position.begin() + std::ssize(images), image.position.end());  // The hands.
  for (std::size_t site = 0; site < images.size(); ++site) {
    const State state = situation.position[site];
    image.position[images[site]] =
        swaps_stones && state <= kRight ? mirrored(SiteKind::Cell, state) : state;
  }
  return image;
}

std::vector<GameSymmetry> symmetries_and_mirrors(const Game& game) {
  std::vector<GameSymmetry> all;
  if (game.file() == nullptr) return all;
  for (std::vector<int>& images : compiler::symmetries_of(*game.file()))
    all.push_back({std::move(images)});
  for (compiler::Mirror& mirror : compiler::mirrors_of(*game.file()))
    all.push_back({std::move(mirror.images), true, mirror.swaps_stones});
  return all;
}

Situation least_image(const Situation& situation, std::span<const GameSymmetry> symmetries) {
  Situation least = situation;
  for (const GameSymmetry& symmetry : symmetries) {
    if (Situation image = symmetry(situation); image < least) least = std::move(image);
  }
  return least;
}

}  // namespace posdb
