#pragma once

#include <string>

#include "formats/table/table_reader.h"
#include "formats/text/json.h"

namespace posdb {

/// What a table holds, for people and for scripts.
std::string summary_text(const TableReader& table);
Json summary_json(const TableReader& table);

/// The classes of each stone count. The text leaves out the counts that no position has.
std::string by_stones_text(const Census& census);
Json by_stones_json(const Census& census);

}  // namespace posdb
