#pragma once

#include <string>
#include <string_view>

namespace posdb {

/// Decodes references such as `&#235;` and `&amp;`, which GML and Pajek borrow from XML. Any other
/// `&` stays as it is.
std::string decode_references(std::string_view text);

}  // namespace posdb
