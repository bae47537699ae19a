#pragma once

#include <string>

#include "formats/picture/panel.h"

namespace posdb {

/// Draws a position once for each panel.
std::string draw_in_text(const Game& game, const Position& position,
                         const std::vector<Panel>& panels);

/// The same, under a heading with its class, if that is known.
std::string draw_in_text(const Game& game, const Position& position, std::optional<Outcome> outcome,
                         const std::vector<Panel>& panels);

/// Draws a position as text: its class, and for each side what every move would give.
std::string draw_in_text(const Oracle& oracle, const Position& position);

}  // namespace posdb
