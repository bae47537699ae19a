#pragma once

#include <span>

#include "formats/text/json.h"
#include "tools/judge/scorecard.h"

namespace posdb::judge {

// The cards are of one solver or more, who were asked the same questions.

std::string report_in_text(std::span<const Scorecard> cards);
Json report_in_json(std::span<const Scorecard> cards);
/// An SVG picture of positions solved against time.
std::string report_as_plot(std::span<const Scorecard> cards, const Game& game);

/// One answer, with the same members every time.
Json row_of(const Notation& notation, std::string_view solver, const Question& question,
            const Assessment& assessment);

}  // namespace posdb::judge
