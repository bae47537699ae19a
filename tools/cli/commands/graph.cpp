#include <fmt/format.h>

#include "formats/text/fields.h"
#include "formats/text/json.h"
#include "solver/graph/colouring.h"
#include "solver/graph/game_chromatic.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/console.h"
#include "tools/cli/console/supervisor.h"

namespace posdb::cli::graph_command {
namespace {

constexpr Parameter kGraph = operand(
    "GRAPH",
    "Such as petersen or queens:5, or a file: graph6, DIMACS, DOT, GraphML, edges and more");
constexpr Parameter kColours =
    option("--colors,--colours", "K", "Only decide whether K colours are enough");

constexpr Parameter kGameChromatic = flag(
    "--game-chromatic", "Also find the fewest colours with which Left wins the colouring game");

std::optional<bool> enough(const ColouringReport& report, int colours) {
  if (colours >= report.least && colours < report.most) return std::nullopt;
  return colours >= report.most;
}

Json as_json(const NamedGraph& named, const ColouringReport& report, std::optional<int> colours) {
  Json out = {{"vertices", named.graph.size()},
              {"edges", named.graph.edge_count()},
              {"names", named.names},
              {"edge_list", named.graph.edges()},
              {"chromatic_number", report.least == report.most ? Json(report.most) : Json()},
              {"chromatic_bounds", {report.least, report.most}},
              {"colouring", report.colouring},
              {"clique_number", report.clique_is_largest ? Json(report.clique.size()) : Json()},
              {"clique", report.clique}};
  if (colours) {
    const std::optional<bool> answer = enough(report, *colours);
    out["colourable"] = answer ? Json(*answer) : Json();
  }
  return out;
}

std::string as_text(const NamedGraph& named, const ColouringReport& report,
                    std::optional<int> colours) {
  std::string classes;
  for (int colour = 0; colour < report.most; ++colour) {
    classes += fmt::format("  colour {}:", colour + 1);
    for (int v = 0; v < named.graph.size(); ++v) {
      if (report.colouring[v] == colour) classes += " " + as_word(named.names[v]);
    }
    classes += "\n";
  }
  std::string text = fmt::format("vertices          {}\nedges             {}\n", named.graph.size(),
                                 named.graph.edge_count());
  if (colours) {
    const std::optional<bool> answer = enough(report, *colours);
    if (!answer)
      return text + fmt::format("{}-colourable: unknown; the chromatic number is from {} to {}\n",
                                *colours, report.least, report.most);
    return text + fmt::format("{}-colourable: {}\n", *colours, *answer ? "yes" : "no") +
           (*answer ? classes : "");
  }
  const std::string range =
      report.least == report.most ? "" : fmt::format("from {} to ", report.least);
  text +=
      fmt::format("chromatic number  {}{}\n{}clique number     {}{}\n  clique:", range, report.most,
                  classes, report.clique_is_largest ? "" : "at least ", report.clique.size());
  for (const int v : report.clique) text += " " + as_word(named.names[v]);
  return text + "\n";
}

int run(const Arguments& arguments) {
  const std::optional<int> colours = arguments.number(kColours, 0, kMaxVertices);
  const NamedGraph named = parse_graph(arguments[kGraph], read_game_options(arguments));
  ColouringReport report;
  std::optional<int> game_colours;
  supervise_job(arguments, [&](MemoryBudget& budget, JobControl& control) {
    try {
      if (arguments.has(kGameChromatic))
        game_colours = game_chromatic_number(named.graph, budget.room(), control);
    } catch (const Stopped&) {
      tell("stopped before the game chromatic number was found");
    }
    report = study_colourings(named.graph, colours, control);
  });
  Json json = as_json(named, report, colours);
  std::string text = as_text(named, report, colours);
  if (arguments.has(kGameChromatic)) {
    json["game_chromatic_number"] = game_colours ? Json(*game_colours) : Json();
    text += fmt::format("game chromatic number  {}\n",
                        game_colours ? std::to_string(*game_colours) : "unknown");
  }
  arguments.has(kJson) ? print_json(json) : print(text);
  if (colours ? !enough(report, *colours) : report.least < report.most)
    tell("stopped early; these are the bounds reached");
  return arguments.has(kGameChromatic) && !game_colours ? kFailed : kDone;
}

}  // namespace

Command describe() {
  return {"graph",
          "Find a graph's chromatic number and clique number",
          "posdb graph 'queens:5' --colours 4",
          {kGraph, kColours, kGameChromatic, kGraphFormat, kMemory, kTimeLimit, kQuiet, kJson},
          run};
}

}  // namespace posdb::cli::graph_command
