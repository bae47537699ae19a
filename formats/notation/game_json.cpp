#include "formats/notation/game_json.h"

#include <fmt/format.h>

#include "formats/text/json.h"
#include "posdb/error.h"

namespace posdb {
namespace {

/// Calls `visit(key, member)` for each member.
template <class Spec, class Visit>
void for_each_member(Spec& spec, const Visit& visit) {
  visit("name", spec.name);
  visit("family", spec.rules);
  visit("columns", spec.board.columns);
  visit("rows", spec.board.rows);
  visit("shape", spec.board.shape);
  visit("layers", spec.board.layers);
  visit("names", spec.names);
  visit("groups", spec.groups);
  visit("heaps", spec.heaps);
  visit("colours", spec.colours);
  visit("rule_file", spec.definition);
  visit("board_family", spec.board_family);
}

}  // namespace

std::string game_in_json(const GameSpec& spec) {
  Json object;
  for_each_member(spec, [&](const char* key, const auto& member) { object[key] = member; });
  return on_one_line(object);
}

GameSpec read_game_json(LineReader& in) {
  std::string text;
  while (const auto line = in.next()) {
    text.append(*line) += '\n';
    if (text.size() > LineReader::kMaxLineBytes)
      throw InputError(fmt::format("{}: is longer than the limit of {} MiB", in.name(),
                                   LineReader::kMaxLineBytes >> 20));
  }
  GameSpec spec;
  try {
    const Json object = Json::parse(text);
    for_each_member(spec, [&](const char* key, auto& member) {
      object.at(key).get_to(member);
      // The library would round a fraction, and wrap a number that is too large.
      if (Json(member) != object.at(key))
        throw InputError(fmt::format("{}: \"{}\" has a number out of range", in.name(), key));
    });
  } catch (const Json::exception& error) {
    throw InputError(
        fmt::format("{}: is no game as judge writes one: {}", in.name(), error.what()));
  }
  return spec;
}

}  // namespace posdb
