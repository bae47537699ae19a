// Formats that are known by their first lines, only to be refused by name.

#include <fmt/format.h>

#include <array>

#include "formats/graph/readers.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

struct ForeignFormat {
  std::string_view start;  ///< In lower case, and with no spaces.
  std::string_view name;
  std::string_view remedy;
};

constexpr std::string_view kByGephi = "open it in Gephi, and export GraphML";
constexpr std::string_view kByHand = "keep only its edges, as two names on each line";

constexpr auto kForeignFormats = std::to_array<ForeignFormat>({
    {"leda.graph", "LEDA", "convert it with NetworkX's read_leda and write_graphml"},
    {"dln=", "UCINET DL", kByGephi},
    {"dlnr=", "UCINET DL", kByGephi},
    {"nodedef>", "GDF", kByGephi},
    {"*nodedata", "Netdraw VNA", kByGephi},
    {"*tiedata", "Netdraw VNA", kByGephi},
    {"(tlp", "Tulip", kByGephi},
    {"33d32945", "SteinLib STP", kByHand},
    {"sectiongraph", "SteinLib STP", kByHand},
    {"name:", "TSPLIB", kByHand},
    {">>planar_code", "plantri's planar code", "run plantri with -g, for graph6"},
    {"igraph", "igraph's summary", "save the graph with write_graph, as GraphML"},
    {"graphtd", "Mermaid", kByHand},
    {"graphlr", "Mermaid", kByHand},
    {"flowchart", "Mermaid", kByHand},
});

/// Words such as these may also be names of vertices, so a second sign is needed.
bool is_confirmed(const ForeignFormat& format, const GraphText& text) {
  const auto has = [&](std::string_view sign) {
    return text.start().find(sign) != std::string_view::npos;
  };
  if (format.start == "name:") return has("DIMENSION");
  if (format.start == "igraph") return has("IGRAPH ");
  return format.name != "Mermaid" || (has("--") && !looks_like_dot(text));
}

/// The third line of such a file starts with the matrix's type, such as RSA.
bool is_harwell_boeing(const GraphText& text) {
  if (text.lines().size() < 4 || !text.lines()[3].text.starts_with('(')) return false;
  const std::string type = to_lower(words(text.lines()[2].text)[0]);
  return type.size() == 3 && type.find_first_of("rcpi") == 0 && type[2] == 'a';
}

}  // namespace

void refuse_foreign_format(const GraphText& text) {
  const auto refuse = [&](std::string_view name, std::string_view remedy) {
    text.fail(fmt::format("this is {}, which is not read; {}", name, remedy));
  };
  std::string start = to_lower(text.lines()[0].text);
  if (start == "dl" && text.lines().size() > 1) start += to_lower(text.lines()[1].text);
  std::erase_if(start, [](char c) { return c == ' ' || c == '\t' || c == ','; });
  for (const ForeignFormat& format : kForeignFormats) {
    if (start.starts_with(format.start) && is_confirmed(format, text))
      refuse(format.name, format.remedy);
  }
  if (start.starts_with('<') && !looks_like_graphml(text)) {
    if (text.start().find("<gexf") != std::string_view::npos)
      refuse("GEXF", "convert it with NetworkX's read_gexf and write_graphml");
    if (start.starts_with("<?xml") || start.starts_with("<!") || start.starts_with("<html") ||
        start.starts_with("<graph") || start.starts_with("<gxl") || start.starts_with("<svg"))
      refuse("XML or HTML other than GraphML", "export the graph as GraphML");
  }
  if (is_harwell_boeing(text))
    refuse("Harwell-Boeing or Rutherford-Boeing", "take the Matrix Market file of the same matrix");
  if (text.has_extension(".sif")) refuse("Cytoscape's SIF", "export the network as GraphML");
}

}  // namespace posdb
