#pragma once

#include <string>

#include "formats/table/table.h"
#include "formats/text/json.h"

namespace posdb {

/// What a table's header says, for people and for scripts.
std::string summary_text(const Table& table);
JsonObject summary_json(const Table& table);

}  // namespace posdb
