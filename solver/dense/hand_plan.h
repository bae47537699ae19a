#pragma once

#include <set>

#include "generator/rule_file/rule_file.h"

namespace posdb::dense {

/// The hands that a table needs, as far as the hands alone tell which moves there are. In a game
/// where each side must place while it can, play from (9, 9) covers (8, 9) but not (7, 9). Yet the
/// class of a position with (8, 9) depends on Left moving again, and so on (7, 9) with Right to
/// move.
struct HandPlan {
  /// With a mirror, a section has only Left to move, and Right reads that of the opposite hands.
  HandPlan(const rule_file::RuleFile& file, Hands root, bool has_mirror);

  std::set<Hands> covered;  ///< Those that alternate play reaches, whoever begins.
  std::set<Hands> stored;   ///< Those that have sections.
};

}  // namespace posdb::dense
