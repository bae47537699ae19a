#pragma once

#include <string_view>

#include "formats/notation/notation.h"

namespace posdb::web {

/// What a player typed into the page.
struct Entry {
  Position position;
  Side mover;
};

/// A list of moves tells who is to move; otherwise it is still `mover`. Throws InputError, which
/// for a forbidden move names the rule.
Entry read_entry(const Notation& notation, std::string_view text, Side mover);

}  // namespace posdb::web
