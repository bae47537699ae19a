#include "solver/plan.h"

#include <algorithm>

#include "formats/table/frontier_layout.h"

namespace posdb {

Count arrangements(const Game& game) {
  Count count = 1;
  for (int site = 0; site < game.sites(); ++site) count *= game.encoder().states(site);
  return count;
}

Engine better_engine(const Game& game) {
  if (!FrontierLayout::suits(game)) return Engine::Diagram;
  return Engine::Frontier;
}

}  // namespace posdb
