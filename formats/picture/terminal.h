#pragma once

#include <string>

#include "generator/oracle.h"

namespace posdb {

/// Draws a position as text: its class, and for each side what every move would give.
std::string draw_in_text(const Oracle& oracle, const Position& position);

}  // namespace posdb
