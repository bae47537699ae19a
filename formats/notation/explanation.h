#pragma once

#include <map>
#include <string>

#include "generator/value/values.h"

namespace posdb {

/// Hears how a value is found, a line at a time. It may be empty.
using Explain = std::function<void(const std::string&)>;

/// For Left and for Right, the moves that lead to each option.
using MovesBehind = std::array<std::map<ValueId, std::vector<std::string>>, 2>;

/// `Values::make`, telling of the form and of each step, if there is any.
ValueId make_explained(Values& values, const Form& form, const Explain& explain,
                       const MovesBehind& moves = {});

/// Adds heaps in binary, without carrying.
void explain_nim_sum(const std::vector<int>& heaps, const Explain& explain);

}  // namespace posdb
