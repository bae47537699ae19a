#pragma once

#include <string>

#include "formats/table/table_reader.h"
#include "formats/text/json.h"

namespace posdb {

/// What a table's header says, for people and for scripts.
std::string summary_text(const TableReader& table);
Json summary_json(const TableReader& table);

}  // namespace posdb
