#pragma once

#include "formats/notation/notation.h"
#include "formats/report/answer.h"
#include "formats/text/line_reader.h"
#include "tools/suite/grade.h"

namespace posdb::judge {

/// A position to ask about, with what is known of it.
struct Question {
  Position position;
  Side mover = Side::Left;
  std::optional<Outcome> outcome;
  std::optional<Result> result;  ///< Nothing if it is illegal.
  std::vector<Move> best;        ///< Moves that keep the result; from a table, all of them.
  std::optional<double> share_of_bad_moves;  ///< If it is from a table.
  std::optional<suite::Difficulty> difficulty;
};

Question question_from(const Oracle& table, Position position, Side mover);

/// The questions of a suite, in its order. Their answers are the table's, if there is one, and
/// otherwise the suite's own. Throws InputError, with the line.
std::vector<Question> read_suite(LineReader& in, const Notation& notation, const Oracle* table,
                                 ToMove usual);

}  // namespace posdb::judge
