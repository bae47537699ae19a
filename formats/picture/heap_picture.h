#pragma once

#include "formats/picture/figure.h"

namespace posdb {

/// A row of stones for each heap. No heap will be larger than in `largest`.
std::unique_ptr<Figure> make_heap_figure(const Position& largest);

/// A line for each heap, with the moves on it that win.
std::vector<std::string> draw_heaps_in_text(const Notation& notation, const Position& position,
                                            const Panel& panel);

}  // namespace posdb
