#include "tools/web/site.h"

#include <algorithm>
#include <charconv>

#include "formats/report/answer.h"
#include "formats/report/summary.h"
#include "formats/table/coverage.h"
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
    if (!site || *site >= game.cells()) throw InputError("there is no site " + quote(word));
    sites.push_back(*site);
  }
  return sites;
}

/// A question about one position.
struct Request {
  std::string_view path;
  ParsedPosition asked;
  std::optional<ToMove> to_move;
  std::string visitor;  ///< A page's name for itself.
};

Side mover_in(const Request& request, const Game& game) {
  return mover(request.to_move.value_or(ToMove::Auto), game, request.asked);
}

Response reply_with(const Notation& notation, const Position& position,
                    const std::optional<play::Choice>& choice) {
  if (!choice) throw InputError("there is no move to make");
  const std::string_view caveat = choice->is_guess    ? play::kGuess
                                  : choice->may_stall ? play::kMayStall
                                                      : "";
  return {.body = on_one_line({{"move", notation.spell(position, choice->move)},
                               {"states", after(position, choice->move)},
                               {"route", route_of(choice->move)},
                               {"is_guess", choice->is_guess},
                               {"caveat", caveat}})};
}

Response ask_table(const TableReader& table, const Notation& notation, const Request& request) {
  const Position& position = request.asked.position;
  if (request.path == "/api/query")
    return {.body = answer(table, notation, request.asked, table.outcome(position),
                           AnswerStyle{.json = true, .moves = true, .to_move = request.to_move})};
  const Side side = mover_in(request, table.game());
  if (request.path == "/page/moves") return {.body = moves_view(table, notation, position, side)};
  if (!has_result(table, position, side)) table.check(position);
  const bool is_legal = table.game().rules().legal(position);
  return reply_with(notation, position,
                    is_legal ? play::choose(table, position, side) : std::nullopt);
}

/// The status of an answer that is not whole yet. To ask again keeps the search going.
constexpr unsigned kAccepted = 202;

Response query_search(SearchQueue& search, const Notation& notation, const Request& request) {
  const Game& game = notation.game();
  const Position& position = request.asked.position;
  const Side side = request.to_move ? mover_in(request, game) : game.rules().likely_turn(position);
  const std::string spelled = notation.spell(position);
  if (!game.rules().legal(position)) {
    const Answer illegal{
        .position = spelled, .mover = side, .reason = notation.why_illegal(position)};
    return {.body = spell(illegal, {.json = true, .to_move = request.to_move})};
  }
  // Programs do not name themselves, so those that ask the same count as one.
  const play::Analysis analysis = search.analyse(spelled + " " + std::string(name(side)), position,
                                                 side, play::Analysis::Moves::OfBothSides);
  return {.status = analysis.is_over() ? 200 : kAccepted,
          .body = query_view(analysis, notation, request.to_move.has_value())};
}

Response ask_search(SearchQueue& search, const Notation& notation, const Request& request) {
  if (request.path == "/api/query") return query_search(search, notation, request);
  const Rules& rules = notation.game().rules();
  const Position& position = request.asked.position;
  const Side side = mover_in(request, notation.game());
  if (request.path == "/page/moves") {
    if (!rules.legal(position)) return {.body = illegal_view(notation, position, side)};
    return {.body = moves_view(
                search.analyse(request.visitor, position, side, play::Analysis::Moves::OfMover),
                notation)};
  }
  if (!rules.legal(position) || rules.final_result(position, side))
    return reply_with(notation, position, std::nullopt);
  const std::optional<play::Choice> choice = search.choose(request.visitor, position, side);
  if (!choice) return {.status = kAccepted, .body = on_one_line({{"thinking", true}})};
  return reply_with(notation, position, choice);
}

}  // namespace

Response refusal(unsigned status, std::string_view reason) {
  return {.status = status, .body = on_one_line({{"error", reason}})};
}

void Site::insert(Served served, const std::string& identity) {
  if (std::ranges::count(tables_, served.name, &Served::name) > 0)
    throw InputError("two tables are named " + quote(served.name) + "; rename one");
  digest_ = std::to_string(std::hash<std::string>()(digest_ + served.name + identity));
  tables_.push_back(std::move(served));
}

void Site::add(const std::string& name, std::unique_ptr<const TableReader> table) {
  const TableReader& added = *table;
  const Bytes identity = added.identity();
  insert({name, std::move(table), nullptr, Notation(added.game()),
          outline_view(added.game(), added.header().root, &added)},
         std::string(identity.begin(), identity.end()));
}

void Site::add_searched(const std::string& name, const GamePtr& game,
                        std::unique_ptr<const TableReader> book, double seconds,
                        std::size_t memory) {
  const std::string outline =
      outline_view(*game, book ? book->header().root : game->start(), nullptr);
  auto search = std::make_unique<SearchQueue>(game, book.get(), seconds, memory);
  insert({name, std::move(book), std::move(search), Notation(*game), outline}, outline);
}

std::string Site::list() const {
  Json tables = Json::array();
  for (const Served& served : tables_) {
    const GameSpec& spec = served.notation.game().spec();
    Json& entry = tables.emplace_back(
        served.table ? summary_json(*served.table)
                     : Json{{"game", spec.name}, {"misere", spec.misere}, {"names", spec.names}});
    entry["name"] = served.name;
    if (served.search) entry["searched"] = true;
  }
  return on_one_line(tables);
}

std::string Site::catalogue() const {
  Json names = Json::array();
  for (const Served& served : tables_) names.push_back(served.name);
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
                          : std::ranges::find(tables_, given("table"), &Served::name);
  if (served == tables_.end())
    return refusal(404, "no table is named " + quote(given("table")) + "; see /api/tables");
  if (path == "/page/outline") return {.body = served->outline};

  const Notation& notation = served->notation;
  const Game& game = notation.game();
  const TableReader* const table = served->search ? nullptr : served->table.get();
  Request request{path, notation.read(given("position"))};
  const Position& position = request.asked.position;
  // Pieces are set up one at a time, through positions that the table may not hold.
  if (table != nullptr && !game.structure().pieces_move) table->check(position);
  if (query.contains("to_move")) request.to_move = parse_to_move(given("to_move"));
  if (query.contains("visitor")) request.visitor = given("visitor");
  if (path == "/page/entry")
    return {.body = steps_view(table, notation, request.asked, mover_in(request, game))};
  if (path == "/page/refusal")
    return {.body = refusal_view(game, position, mover_in(request, game),
                                 sites_in(given("sites"), game))};
  if (table != nullptr) return ask_table(*table, notation, request);
  game.check(position);
  return ask_search(*served->search, notation, request);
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
