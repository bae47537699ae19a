#pragma once

#include <vector>

#include "formats/text/line_reader.h"

namespace posdb {

/// One value of one property, such as B[c3].
struct SgfProperty {
  std::string name;
  std::string value;
  std::size_t line = 0;
};

/// The properties along the first variation of a file's one game, in order, but for those that
/// `wanted` refuses. Throws InputError with the line.
std::vector<SgfProperty> read_main_line(LineReader& in, bool (*wanted)(std::string_view name));

}  // namespace posdb
