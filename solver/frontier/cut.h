#pragma once

#include "solver/frontier/line_rules.h"

namespace posdb::frontier {

/// The most empty cells with which positions are better searched than stored; or 0. It counts nodes
/// on a seeded sample, so it depends on the game alone. It takes milliseconds.
int cells_to_search(const LineRules& rules);

}  // namespace posdb::frontier
