#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/notation/notation.h"
#include "formats/notation/position_list.h"
#include "formats/notation/value_text.h"
#include "formats/picture/thermograph_picture.h"
#include "formats/text/fields.h"
#include "formats/text/json.h"
#include "formats/text/strings.h"
#include "generator/value/atomic_weight.h"
#include "tools/cli/commands/calculation.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/output.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/console.h"

namespace posdb::cli::value_command {
namespace {

constexpr Parameter kExplain =
    flag("--explain", "Show the regions, the moves, and which options are dominated or reversible");
constexpr Parameter kAtomicWeight =
    flag("--atomic-weight", "Add the atomic weight, or none if the value is not all-small");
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

/// The lines that tell what `evaluate` finds. JSON starts with what `out` has.
std::string report(const Arguments& arguments, Values& values,
                   const std::function<ValueId(const Explain&)>& evaluate,
                   Json out = Json::object()) {
  std::vector<std::string> steps;
  const ValueId value =
      evaluate(arguments.has(kExplain) ? [&](const std::string& line) { steps.push_back(line); }
                                       : Explain());
  const std::string text = spell(values, value);
  if (arguments.has(kThermograph))
    Output(arguments, kThermograph)
        .finish(thermograph_in_svg(thermograph_of(values, value), heat_of(values, value), text));
  const std::optional<ValueId> weight =
      arguments.has(kJson) || arguments.has(kExplain) || arguments.has(kAtomicWeight)
          ? atomic_weight_of(values, value)
          : std::nullopt;
  const std::string weight_text = weight ? spell(values, *weight) : "none";
  if (!arguments.has(kJson)) {
    if (weight && arguments.has(kExplain) && !values.simple(value))
      steps.push_back("it is all-small, and its atomic weight is " + weight_text);
    steps.push_back(arguments.has(kAtomicWeight) ? text + "\t" + weight_text : text);
    return fmt::to_string(fmt::join(steps, "\n"));
  }
  const Heat heat = heat_of(values, value);
  out.update({{"value", text},
              {"class", name(values.outcome(value))},
              {"left_stop", values.stop(value, Side::Left).str()},
              {"right_stop", values.stop(value, Side::Right).str()},
              {"mean", heat.mean.str()},
              {"temperature", heat.temperature.str()}});
  if (weight) out["atomic_weight"] = weight_text;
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

std::string report_position(const Arguments& arguments, value::Calculator& calculator,
                            const GamePtr& game, const Position& position,
                            Json out = Json::object()) {
  const auto evaluate = [&](const Explain& explain) {
    return calculator.explained_value(game, position, explain,
                                      read_tints(arguments, *game, position));
  };
  return report(arguments, calculator.values(), evaluate, std::move(out));
}

/// Answers a bad line, which JSON calls `key`. Returns the exit status.
int refuse(const Arguments& arguments, const char* key, std::string_view text,
           const std::string& where, const InputError& error) {
  arguments.has(kJson) ? print_json({{key, text}, {"class", "error"}, {"error", error.what()}})
                       : print_line("error");
  tell(fmt::format("{}: {}", where, error.what()));
  return kFailed;
}

/// These two answer each line of standard input, and return the exit status.
int report_expressions(const Arguments& arguments, value::Calculator& calculator) {
  int status = kDone;
  LineReader in = LineReader::from_standard_input();
  for (std::optional<std::string_view> line; (line = in.next()); flush()) {
    const std::string text(trim(strip_comment(plain_text(*line))));
    try {
      if (!text.empty()) print_line(report_expression(arguments, calculator, trim(text, "\"")));
    } catch (const InputError& error) {
      status = refuse(arguments, "expression", text, in.where(), error);
    }
  }
  return status;
}

int report_positions(const Arguments& arguments, value::Calculator& calculator,
                     const GamePtr& game) {
  value::check_has_values(*game);
  int status = kDone;
  LineReader in = LineReader::from_standard_input();
  const Notation notation(*game);
  PositionList list(notation, in);
  while (const auto line = list.next()) {
    try {
      if (const std::optional<ParsedPosition> given = list.read())
        print_line(report_position(arguments, calculator, game, given->position,
                                   {{"position", notation.spell(given->position)}}));
    } catch (const InputError& error) {
      status = refuse(arguments, "position", *line, list.where(), error);
    }
    flush();
  }
  return status;
}

int run(const Arguments& arguments) {
  const GamePtr game = read_game_unless_expression(arguments);
  const bool reads_input =
      arguments[arguments.has(kPosition) ? kPosition : kGameOrExpression] == "-";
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
    calculate(arguments.with(kQuiet), [&](value::Calculator& calculator) {
      status = game ? report_positions(arguments, calculator, game)
                    : report_expressions(arguments, calculator);
    });
    return status;
  }
  std::string result;
  calculate(arguments, [&](value::Calculator& calculator) {
    result = game ? report_position(arguments, calculator, game,
                                    read_position(arguments, *game).value_or(game->start()))
                  : report_expression(arguments, calculator, arguments[kGameOrExpression]);
  });
  print_line(result);
  return kDone;
}

}  // namespace

Command describe() {
  return {
      "value",
      "Print the canonical form of a position or an expression; - reads one on each line",
      "posdb value '{0,*|*} + [snort:path:3]' --explain",
      {kGameOrExpression, kPosition, kExplain, kAtomicWeight, kThermograph, kCorners, kLeftOnly,
       kRightOnly, kWithout, kMisere, kGraphFormat, kThreads, kMemory, kTimeLimit, kQuiet, kJson},
      run};
}

}  // namespace posdb::cli::value_command
