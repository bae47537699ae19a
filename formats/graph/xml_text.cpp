#include "formats/graph/xml_text.h"

#include <pugixml.hpp>

namespace posdb {

std::string decode_references(std::string_view text) {
  if (text.find('&') == std::string_view::npos) return std::string(text);
  std::string element = "<a>";
  for (const char c : text) element += c == '<' ? "&lt;" : std::string(1, c);
  pugi::xml_document xml;
  xml.load_string((element + "</a>").c_str());
  return xml.child_value("a");
}

}  // namespace posdb
