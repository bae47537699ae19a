#pragma once

#include <optional>
#include <span>
#include <string>

#include "formats/notation/game_name.h"
#include "formats/notation/game_range.h"
#include "solver/runtime/job_control.h"

namespace posdb::sequence {

/// Says that from the term numbered `from` on, each is the same as the one `length` later.
struct Period {
  int length;
  int from;
};

/// The period in which most of the last terms repeat. It has to show twice over, in at least three
/// repeats, and in a quarter of the terms. The last term has the number `last`.
std::optional<Period> seen_period(std::span<const std::string> terms, int last);

/// How far the nimbers of a family with one range have to keep a period for it to go on for ever,
/// by Guy and Smith's theorem. Nothing unless the family is one octal game on ever longer rows.
std::optional<int> last_term_to_prove(const Period& period, const GameRange& family,
                                      const GameOptions& options, const JobControl& control);

}  // namespace posdb::sequence
