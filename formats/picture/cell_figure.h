#pragma once

#include "formats/picture/figure.h"

namespace posdb {

/// Cells or vertices, with a stone on each that is filled. The game must outlive it.
std::unique_ptr<Figure> make_cell_figure(const Game& game);

/// For each state, whether it is nobody's stone and blocks its cell for good, as an arrow does in
/// Amazons.
std::vector<bool> obstacles_of(const Game& game);

}  // namespace posdb
