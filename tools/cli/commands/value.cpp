#include <fmt/format.h>

#include "formats/notation/notation.h"
#include "formats/notation/value_text.h"
#include "formats/picture/thermograph_picture.h"
#include "formats/text/fields.h"
#include "formats/text/json.h"
#include "formats/text/strings.h"
#include "tools/cli/commands/calculation.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/output.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/console.h"

namespace posdb::cli::value_command {
namespace {

constexpr Parameter kExplain =
    flag("--explain", "Show the moves, and why each option that goes is dominated or reversible");
constexpr Parameter kThermograph =
    option("--thermograph", "FILE.svg", "Draw the thermograph; with --json, add its corners too");
constexpr Parameter kCorners = flag("--corners", "With --json, add the corners of the thermograph");
constexpr Parameter kLeftOnly =
    option("--left-only", "V,...", "Cells or vertices that only Left may take");
constexpr Parameter kRightOnly =
    option("--right-only", "V,...", "Cells or vertices that only Right may take");
constexpr Parameter kWithout =
    option("--without", "V,...", "Cells or vertices that neither side may take");
constexpr std::array kTints = {kLeftOnly, kRightOnly, kWithout};

value::Barred read_tints(const Arguments& arguments, const Game& game, const Position& position) {
  const Notation notation(game);
  value::Barred barred;
  CellSet named;
  for (const Parameter& tint : kTints) {
    CellSet own;
    for (const std::string& name :
         arguments
             .parsed(tint,
                     [](std::string_view list) { return split_fields(list, separator_of(list)); })
             .value_or(std::vector<std::string>{})) {
      const std::optional<int> vertex = notation.site_named(name);
      if (!vertex)
        throw InputError(
            fmt::format("{}: {} has no vertex {}", tint.key(), game.spec().name, quote(name)));
      if (named.contains(*vertex))
        throw InputError(fmt::format("{}: {} is in another list too", tint.key(), quote(name)));
      if (!game.rules().is_open(position, *vertex))
        throw InputError(fmt::format("{}: {} is taken in this position", tint.key(), quote(name)));
      own.insert(*vertex);
    }
    named |= own;
    if (tint.key() != kLeftOnly.key()) barred.sites[index(Side::Left)] |= own;
    if (tint.key() != kRightOnly.key()) barred.sites[index(Side::Right)] |= own;
  }
  return barred;
}

Json corners_of(const Thermograph& thermograph) {
  Json out;
  for (const Side side : kSides) {
    for (const auto& [temperature, value] : thermograph.walls[index(side)])
      out[to_lower(name(side))].push_back(
          {{"temperature", temperature.str()}, {"value", value.str()}});
  }
  return out;
}

/// The lines that tell what `evaluate` finds.
std::string report(const Arguments& arguments, Values& values,
                   const std::function<ValueId(const Explain&)>& evaluate) {
  std::vector<std::string> steps;
  const ValueId value =
      evaluate(arguments.has(kExplain) ? [&](const std::string& line) { steps.push_back(line); }
                                       : Explain());
  const std::string text = spell(values, value);
  if (arguments.has(kThermograph))
    Output(arguments, kThermograph)
        .finish(thermograph_in_svg(thermograph_of(values, value), heat_of(values, value), text));
  if (!arguments.has(kJson)) {
    steps.push_back(text);
    return fmt::to_string(fmt::join(steps, "\n"));
  }
  const Heat heat = heat_of(values, value);
  Json out = {{"value", text},
              {"class", name(values.outcome(value))},
              {"left_stop", values.stop(value, Side::Left).str()},
              {"right_stop", values.stop(value, Side::Right).str()},
              {"mean", heat.mean.str()},
              {"temperature", heat.temperature.str()}};
  if (arguments.has(kThermograph) || arguments.has(kCorners))
    out["thermograph"] = corners_of(thermograph_of(values, value));
  if (arguments.has(kExplain)) out["steps"] = steps;
  return on_one_line(out);
}

std::string report_expression(const Arguments& arguments, value::Calculator& calculator,
                              std::string_view text) {
  return report(arguments, calculator.values(), [&](const Explain& explain) {
    return calculator.evaluate(text, read_game_options(arguments), explain).value;
  });
}

/// Returns the exit status.
int report_each(const Arguments& arguments, value::Calculator& calculator) {
  int status = kDone;
  LineReader in = LineReader::from_standard_input();
  for (std::optional<std::string_view> line; (line = in.next()); flush()) {
    const std::string text(trim(strip_comment(plain_text(*line))));
    try {
      if (!text.empty()) print_line(report_expression(arguments, calculator, trim(text, "\"")));
    } catch (const InputError& error) {
      arguments.has(kJson)
          ? print_json({{"expression", text}, {"class", "error"}, {"error", error.what()}})
          : print_line("error");
      tell(fmt::format("{}: {}", in.where(), error.what()));
      status = kFailed;
    }
  }
  return status;
}

int run(const Arguments& arguments) {
  const GamePtr game = read_game_unless_expression(arguments);
  const bool reads_input = arguments[kGameOrExpression] == "-";
  for (const Parameter& tint : kTints) {
    if (arguments.has(tint) && !game)
      throw UsageError(fmt::format("{} is for a game, not an expression", tint.key()));
  }
  arguments.need(kCorners, kJson);
  if (arguments.has(kThermograph) &&
      (reads_input || !to_lower(arguments[kThermograph]).ends_with(".svg")))
    throw UsageError("--thermograph draws one value, in a file whose name ends in .svg");
  if (reads_input) {
    int status = kDone;
    calculate(arguments.with(kQuiet),
              [&](value::Calculator& calculator) { status = report_each(arguments, calculator); });
    return status;
  }
  std::string result;
  calculate(arguments, [&](value::Calculator& calculator) {
    if (!game) {
      result = report_expression(arguments, calculator, arguments[kGameOrExpression]);
    } else {
      const Position position = read_position(arguments, *game).value_or(game->start());
      result = report(arguments, calculator.values(), [&](const Explain& explain) {
        return calculator.explained_value(game, position, explain,
                                          read_tints(arguments, *game, position));
      });
    }
  });
  print_line(result);
  return kDone;
}

}  // namespace

Command describe() {
  return {"value",
          "Print the canonical form of a position or an expression; - reads one on each line",
          "posdb value '{0,*|*} + [snort:path:3]' --explain",
          {kGameOrExpression, kPosition, kExplain, kThermograph, kCorners, kLeftOnly, kRightOnly,
           kWithout, kMisere, kGraphFormat, kThreads, kMemory, kTimeLimit, kQuiet, kJson},
          run};
}

}  // namespace posdb::cli::value_command
