#pragma once

#include "formats/report/answer.h"
#include "formats/text/line_reader.h"
#include "tools/judge/truth.h"

namespace posdb::judge {

struct SuiteOptions {
  ToMove usual = ToMove::Auto;
  bool weak = false;  ///< Whether a bare score counts for its sign alone.
  bool with_history = false;
};

/// The questions of a suite, in its order. What they know is stored in `truth`, or else is the
/// suite's own word, or else is searched. Throws InputError, with the line.
std::vector<Question> read_suite(LineReader& in, const Notation& notation, const Truth& truth,
                                 const SuiteOptions& options);

}  // namespace posdb::judge
