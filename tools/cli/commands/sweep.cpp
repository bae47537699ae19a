#include <fmt/format.h>

#include "formats/text/fields.h"
#include "formats/text/json.h"
#include "formats/text/line_reader.h"
#include "formats/text/strings.h"
#include "solver/value/graph_sweep.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/console.h"
#include "tools/cli/console/supervisor.h"

namespace posdb::cli::sweep_command {
namespace {

using value::SweptGraph;

constexpr Parameter kRules =
    operand("RULES", "col, snort, nodekayles, nogo, arckayles, colouring:K or game-chromatic");
constexpr Parameter kFile =
    operand("FILE", "graph6 or sparse6, a graph on each line; by default, standard input",
            Parameter::Kind::Optional);
constexpr Parameter kValue =
    flag("--value", "Add the canonical form; with --json, the mean and the temperature too");

struct Batch {
  std::vector<SweptGraph> graphs;
  std::vector<std::size_t> line_numbers;
};

/// The graphs that are at hand, or else the next one.
Batch read_batch(LineReader& in) {
  constexpr std::size_t kMostGraphs = 1 << 13;
  Batch batch;
  while (batch.graphs.empty() || (batch.graphs.size() < kMostGraphs && in.ready())) {
    const auto line = in.next();
    if (!line) break;
    const std::string text = plain_text(*line);
    std::string_view graph = trim(strip_comment(text));
    graph = trim(graph.substr(0, graph.find('\t')), "\" ");  // So our own output reads back.
    for (const std::string_view header : {">>graph6<<", ">>sparse6<<"})
      graph.remove_prefix(graph.starts_with(header) ? header.size() : 0);
    if (graph.empty()) continue;
    batch.graphs.push_back({.text = std::string(graph)});
    batch.line_numbers.push_back(in.line_number());
  }
  return batch;
}

std::string line_for(const SweptGraph& swept, bool as_json) {
  if (const auto colours = swept.game_chromatic_number)
    return as_json ? on_one_line({{"graph", swept.text}, {"game_chromatic_number", *colours}})
                   : fmt::format("{}\t{}", swept.text, *colours);
  const bool failed = !swept.error.empty();
  const std::string_view outcome = failed ? "error" : name(swept.outcome);
  if (!as_json)
    return fmt::format("{}\t{}{}{}", failed ? echoed(swept.text) : swept.text, outcome,
                       swept.value.empty() ? "" : "\t", swept.value);
  Json out;
  out["graph"] = swept.text;
  out["class"] = outcome;
  if (!swept.value.empty())
    out.update({{"value", swept.value},
                {"mean", swept.heat.mean.str()},
                {"temperature", swept.heat.temperature.str()}});
  if (failed) out["error"] = swept.error;
  return on_one_line(out);
}

int run(const Arguments& arguments) {
  arguments.exclude(kValue, kMisere);
  const value::SweepOptions options{arguments[kRules], arguments.has(kMisere),
                                    arguments.has(kValue), &arguments.registry()};
  check(options);
  LineReader in = open_lines(arguments, arguments.has(kFile) ? arguments[kFile] : "-");
  int status = kDone;
  Batch batch;
  // Returns the line of the first graph that is not done, or 0.
  const auto print_batch = [&]() -> std::size_t {
    for (std::size_t i = 0; i < batch.graphs.size(); ++i) {
      const SweptGraph& swept = batch.graphs[i];
      if (!swept.is_done) return batch.line_numbers[i];
      print_line(line_for(swept, arguments.has(kJson)));
      if (!swept.warning.empty())
        tell(fmt::format("warning: {}: {}", in.where(batch.line_numbers[i]), swept.warning));
      if (swept.error.empty()) continue;
      tell(fmt::format("{}: {}", in.where(batch.line_numbers[i]), swept.error));
      status = kFailed;
    }
    return 0;
  };
  try {
    supervise_job(arguments, [&](MemoryBudget& budget, JobControl& control) {
      for (; !(batch = read_batch(in)).graphs.empty(); flush()) {
        control.check();
        value::sweep(batch.graphs, options, budget, control);
        print_batch();
      }
    });
  } catch (const Stopped& stop) {
    throw Stopped(fmt::format("{}, at {}", stop.what(), in.where(print_batch())));
  }
  return status;
}

}  // namespace

Command describe() {
  return {"sweep",
          "Solve a game on each graph of a stream",
          "nauty-geng -c 7 | posdb sweep 'snort' --value",
          {kRules, kFile, kValue, kMisere, kThreads, kMemory, kTimeLimit, kQuiet, kJson},
          run};
}

}  // namespace posdb::cli::sweep_command
