#pragma once

#include <string>

#include "generator/value/values.h"

namespace posdb {

/// A value as CGSuite prints it: 1/2, ^*, *3, +-1, Tiny(2), {3||2*|1*}. It reads back the same.
std::string spell(Values& values, ValueId value);

/// Options in braces, just as they are.
std::string spell(Values& values, const Form& form);

}  // namespace posdb
