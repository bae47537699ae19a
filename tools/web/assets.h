#pragma once

#include <string_view>

namespace posdb::web {

/// The files of tools/web/page as one document. The build makes its definition.
std::string_view page();

}  // namespace posdb::web
