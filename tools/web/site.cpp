#include "tools/web/site.h"

#include <algorithm>
#include <charconv>

#include "formats/report/answer.h"
#include "formats/report/summary.h"
#include "formats/text/strings.h"
#include "posdb/error.h"
#include "tools/play/player.h"
#include "tools/web/assets.h"
#include "tools/web/views.h"

namespace posdb::web {
namespace {

std::string unescaped(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = text[i] == '+' ? ' ' : text[i];
    if (text[i] == '%') {
      const std::string_view digits = text.substr(i + 1, 2);
      if (std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr -
              digits.data() !=
          2)
        throw InputError("a % is not followed by two hexadecimal digits");
      i += 2;
    }
    plain += static_cast<char>(byte);
  }
  return plain;
}

/// Numbers from 0, with commas between.
std::vector<int> sites_in(std::string_view text, const Game& game) {
  std::vector<int> sites;
  for (const std::string_view word : split(text, ',')) {
    const std::optional<int> site = parse_natural(word);
    if (!site || *site >= game.sites()) throw InputError("there is no site " + quote(word));
    sites.push_back(*site);
  }
  return sites;
}

}  // namespace

Response refusal(unsigned status, std::string_view reason) {
  return {.status = status, .body = on_one_line({{"error", reason}})};
}

void Site::add(const std::string& name, std::unique_ptr<const TableReader> table) {
  if (std::ranges::count(tables_, name, &ServedTable::name) > 0)
    throw InputError("two tables are named " + quote(name) + "; rename one");
  const TableReader& added = *table;
  tables_.push_back({name, std::move(table), Notation(added.game()), outline_view(added)});
  const Bytes identity = added.identity();
  digest_ = std::to_string(
      std::hash<std::string>()(digest_ + name + std::string(identity.begin(), identity.end())));
}

std::string Site::list() const {
  Json tables = Json::array();
  for (const ServedTable& served : tables_)
    tables.emplace_back(summary_json(*served.table))["name"] = served.name;
  return on_one_line(tables);
}

std::string Site::catalogue() const {
  Json names = Json::array();
  for (const ServedTable& served : tables_) names.push_back(served.name);
  return on_one_line({{"digest", digest_}, {"tables", names}});
}

Response Site::route(std::string_view path, const Query& query) const {
  if (path == "/") return {.type = "text/html; charset=utf-8", .body = std::string(page())};
  if (path == "/api/tables") return {.body = list()};
  if (path.starts_with("/page/") && query.contains("digest") && query.at("digest") != digest_)
    return refusal(409, "the tables have changed since this page was loaded");
  if (path == "/page/tables") return {.body = catalogue()};
  if (!is_among(path, {"/api/query", "/page/outline", "/page/moves", "/page/entry", "/page/refusal",
                       "/page/reply"}))
    return refusal(404, "there is nothing at " + quote(path));

  const auto given = [&](std::string_view key) -> const std::string& {
    const auto found = query.find(key);
    if (found == query.end()) throw InputError("the parameter " + quote(key) + " is missing");
    return found->second;
  };
  const auto served = tables_.size() == 1 && !query.contains("table")
                          ? tables_.begin()
                          : std::ranges::find(tables_, given("table"), &ServedTable::name);
  if (served == tables_.end())
    return refusal(404, "no table is named " + quote(given("table")) + "; see /api/tables");
  if (path == "/page/outline") return {.body = served->outline};

  const TableReader& table = *served->table;
  const ParsedPosition asked = served->notation.read(given("position"));
  const Position& position = asked.position;
  // Pieces are set up one at a time, through positions that the table may not hold.
  if (!table.game().structure().pieces_move) table.check(position);
  const auto to_move =
      query.contains("to_move") ? std::optional(parse_to_move(given("to_move"))) : std::nullopt;
  if (path == "/api/query")
    return {.body = answer(table, served->notation, asked, table.outcome(position),
                           AnswerStyle{.json = true, .moves = true, .to_move = to_move})};
  const Side side = mover(to_move.value_or(ToMove::Auto), table.game(), asked);
  if (path == "/page/entry") return {.body = steps_view(table, served->notation, asked, side)};
  if (path == "/page/moves") return {.body = moves_view(table, served->notation, position, side)};
  if (path == "/page/refusal")
    return {.body =
                refusal_view(table.game(), position, side, sites_in(given("sites"), table.game()))};
  const auto choice = table.outcome(position) == Outcome::Illegal
                          ? std::nullopt
                          : play::choose(table, position, side);
  if (!choice) throw InputError("there is no move to make");
  return {.body = on_one_line({{"move", served->notation.spell(position, choice->move)},
                               {"states", after(position, choice->move)},
                               {"route", route_of(choice->move)},
                               {"caveat", choice->may_stall ? play::kMayStall : ""}})};
}

Response Site::get(std::string_view target) const {
  const std::size_t mark = std::min(target.find('?'), target.size());
  try {
    Query query;
    for (const std::string_view pair :
         words(target.substr(std::min(mark + 1, target.size())), "&")) {
      const std::size_t equals = std::min(pair.find('='), pair.size());
      const std::string key = unescaped(pair.substr(0, equals));
      if (!query.emplace(key, unescaped(pair.substr(std::min(equals + 1, pair.size())))).second)
        throw InputError("the parameter " + quote(key) + " is given twice");
    }
    return route(target.substr(0, mark), query);
  } catch (const InputError& error) {
    return refusal(400, error.what());
  } catch (const std::exception& error) {
    return refusal(500, error.what());
  }
}

}  // namespace posdb::web
