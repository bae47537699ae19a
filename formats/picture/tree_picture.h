#pragma once

#include <string>

#include "formats/picture/tree_drawing.h"

namespace posdb {

/// Whole documents. Each node has its position and its label, and winning moves are bold.
std::string tree_in_svg(const TreeDrawing& tree);
std::string tree_in_dot(const TreeDrawing& tree);

}  // namespace posdb
