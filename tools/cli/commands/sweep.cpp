#include <fmt/format.h>

#include "formats/text/fields.h"
#include "formats/text/json.h"
#include "formats/text/line_reader.h"
#include "formats/text/sizes.h"
#include "formats/text/strings.h"
#include "solver/sequence/range_sweep.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/console.h"
#include "tools/cli/console/supervisor.h"

namespace posdb::cli::sweep_command {
namespace {

using value::Swept;

constexpr Parameter kRules =
    operand("RULES",
            "For a stream: col, snort, nodekayles, nogo, arckayles, colouring:K, rules:FILE or "
            "game-chromatic. Or a game with ranges, such as domineering:2..5x2..5");
constexpr Parameter kFile =
    operand("FILE", "graph6 or sparse6, a graph on each line; by default, standard input",
            Parameter::Kind::Optional);
constexpr Parameter kValue =
    flag("--value", "Add the canonical form; with --json, the mean and the temperature too");
constexpr Parameter kPeriod =
    flag("--period", "End a range with its period, and whether that is proved or only seen");

struct Batch {
  std::vector<Swept> graphs;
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

/// `key` is what JSON calls the graph or the game.
std::string line_for(const Swept& swept, const char* key, bool as_json) {
  if (const auto colours = swept.game_chromatic_number)
    return as_json ? on_one_line({{key, swept.text}, {"game_chromatic_number", *colours}})
                   : fmt::format("{}\t{}", swept.text, *colours);
  const bool failed = !swept.error.empty();
  const std::string_view outcome = failed ? "error" : name(swept.outcome);
  if (!as_json)
    return fmt::format("{}\t{}{}{}", failed ? echoed(swept.text) : swept.text, outcome,
                       swept.value.empty() ? "" : "\t", swept.value);
  Json out;
  out[key] = swept.text;
  out["class"] = outcome;
  if (!swept.value.empty())
    out.update({{"value", swept.value},
                {"mean", swept.heat.mean.str()},
                {"temperature", swept.heat.temperature.str()}});
  if (failed) out["error"] = swept.error;
  return on_one_line(out);
}

std::string line_for(const sequence::Periodicity& found, bool as_json) {
  if (!found.period) return as_json ? on_one_line({{"period", nullptr}}) : "no period is seen";
  const auto [length, from] = *found.period;
  return as_json ? on_one_line({{"period", length}, {"from", from}, {"proved", found.is_proved}})
                 : fmt::format("period {} from {}, {}", length, from,
                               found.is_proved ? "proved" : "seen");
}

int sweep_range(const Arguments& arguments, const GameRange& family) {
  if (arguments.has(kFile)) throw UsageError("a game with a range takes no stream of graphs");
  const sequence::RangeOptions options{read_game_options(arguments), arguments.has(kValue),
                                       arguments.has(kPeriod)};
  int status = kDone;
  const auto print_game = [&](const Swept& swept) {
    print_line(line_for(swept, "game", arguments.has(kJson)));
    flush();
    if (swept.error.empty()) return;
    tell(swept.error);
    status = kFailed;
  };
  sequence::Periodicity found;
  // The lines are the progress, and a bar would come between them.
  supervise(arguments.with(kQuiet), [&](const Resources& resources) {
    found = sequence::sweep(family, options, resources, print_game);
  });
  if (!options.with_period) return status;
  if (found.proved_by && !found.is_proved && !arguments.has(kQuiet))
    tell(fmt::format("the period is proved if it holds as far as {}", *found.proved_by));
  print_line(line_for(found, arguments.has(kJson)));
  return status;
}

value::SweepOptions read_stream_options(const Arguments& arguments) {
  value::SweepOptions options{arguments[kRules], arguments.has(kMisere), arguments.has(kValue),
                              &arguments.registry()};
  if (const auto [family, path] = split_name(arguments[kRules]); family == "rules")
    options.rule_file = rule_file_on_any_board(path, read_game_options(arguments));
  check(options);
  return options;
}

int sweep_stream(const Arguments& arguments) {
  const value::SweepOptions options = read_stream_options(arguments);
  LineReader in = open_lines(arguments, arguments.has(kFile) ? arguments[kFile] : "-");
  int status = kDone;
  Batch batch;
  // Returns the line of the first graph that is not done, or 0.
  const auto print_batch = [&]() -> std::size_t {
    for (std::size_t i = 0; i < batch.graphs.size(); ++i) {
      const Swept& swept = batch.graphs[i];
      if (!swept.is_done) return batch.line_numbers[i];
      print_line(line_for(swept, "graph", arguments.has(kJson)));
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

int run(const Arguments& arguments) {
  arguments.exclude(kValue, kMisere);
  const GameRange family(arguments[kRules]);
  if (arguments.has(kPeriod) && family.ranges().size() != 1)
    throw UsageError("--period needs a game with just one range, such as nodekayles:path:1..200");
  return family.ranges().empty() ? sweep_stream(arguments) : sweep_range(arguments, family);
}

}  // namespace

Command describe() {
  return {"sweep",
          "Solve a game on each graph of a stream, or on each board of a range",
          "nauty-geng -c 7 | posdb sweep 'snort' --value",
          {kRules, kFile, kValue, kPeriod, kMisere, kThreads, kMemory, kTimeLimit, kQuiet, kJson},
          run};
}

}  // namespace posdb::cli::sweep_command
