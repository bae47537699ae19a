// Positions that are pasted from other programs: a link to a board on a web site, or an array as
// JSON, Python or NumPy prints it. Each is turned into cells or a list of moves, and read as that.

#include "formats/notation/pasted.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>
#include <set>

#include "formats/notation/move_list.h"
#include "formats/notation/sgf.h"
#include "formats/text/fields.h"
#include "formats/text/json.h"
#include "formats/text/sizes.h"
#include "formats/text/strings.h"
#include "posdb/error.h"

namespace posdb {
namespace {

/// After the # come the size and how to show the board, the moves played, and those taken back:
/// `#11r9c1,a2:sb3,c4`.
std::string moves_in_hex_link(const GameSpec& spec, std::string_view link) {
  const std::size_t hash = link.find('#');
  const std::string site = to_lower(link.substr(0, hash));
  const auto is_at = [&](const char* place) { return site.find(place) != std::string::npos; };
  if (hash == std::string_view::npos ||
      !(site.empty() || is_at("hexworld.org/board") || is_at("trmph.com/hex/")))
    throw InputError(
        "only links to a board of Hex at hexworld.org or trmph.com, or of Connect Four at "
        "connect4.gamesolver.org, are read");
  std::string state(link.substr(hash + 1));
  boost::ireplace_all(state, "%2c", ",");
  boost::ireplace_all(state, "%3a", ":");
  const auto parts = split(state, ',');
  const std::string_view size = parts[0].substr(0, parts[0].find_first_not_of("0123456789x"));
  const GameRecord record{parse_board(size.empty() ? "11" : size, 99)};
  if (!record.is_of(spec))
    throw InputError(fmt::format("the link is to {}, not to {}", record.game(), spec.name));
  std::string moves(parts.size() > 1 ? parts[1] : "");
  if (moves.find("swap") != std::string::npos)
    throw InputError(
        "the link does not say which swap it means; give its moves, with swap-pieces or "
        "swap-sides");
  for (const auto& [sign, word] : {std::pair(":s", " swap-pieces "),
                                   {":S", " swap-sides "},
                                   {":p", " pass "},
                                   {":rb", " resign "},
                                   {":rw", " resign "},
                                   {":fb", " resign "},
                                   {":fw", " resign "}})
    boost::replace_all(moves, sign, word);
  return moves;
}

/// Pons's solver has the columns played in `?pos=4453`.
std::string moves_in_link(const Game& game, std::string_view link) {
  const GameSpec& spec = game.spec();
  if (link.find("connect4.gamesolver.org") == std::string_view::npos)
    return moves_in_hex_link(spec, link);
  if (!game.structure().has_gravity || spec.board != Board{7, 6})
    throw InputError(fmt::format("the link is to connect4:7x6, not to {}", spec.name));
  for (const std::string_view part : words(link, "?&#")) {
    if (part.starts_with("pos=")) return std::string(part.substr(4));
  }
  return "";
}

/// Python has single quotes and None, and NumPy has no commas and ends a number with its point.
nlohmann::json parse_array(std::string_view text) {
  auto array = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (array.is_array()) return array;
  std::string json;
  while (!(text = trim(text)).empty()) {
    if (!has(",]", text[0]) && !json.empty() && !has(",[", json.back())) json += ',';
    if (has("'\"", text[0])) {
      json += on_one_line(take_quoted(text));
      continue;
    }
    const std::string_view word =
        text.substr(0, std::max<std::size_t>(1, text.find_first_of("[], \t\r\n")));
    json.append(word == "None" ? "null" : word).append(word.ends_with('.') ? "0" : "");
    text.remove_prefix(word.size());
  }
  array = nlohmann::json::parse(json, nullptr, /*allow_exceptions=*/false);
  if (!array.is_array())
    throw InputError("this is not a whole array, as JSON, Python or NumPy prints one");
  return array;
}

/// The items of an array that has no further arrays in it. A blank is an empty cell.
std::vector<std::string> items_in(const nlohmann::json& array) {
  std::vector<std::string> items;
  for (const auto& item : array) {
    if (item.is_structured())
      throw InputError(
          "an array holds cells, rows of cells, moves or heaps; planes do not say which is Left's, "
          "so give one plane, with 1 for Left and -1 for Right");
    std::string word = item.is_string() ? item.get<std::string>()
                       : item.is_null() ? ""
                                        : item.dump();
    if (item.is_number() && word.ends_with(".0")) word.resize(word.size() - 2);
    items.push_back(trim(word).empty() ? "." : word);
  }
  return items;
}

/// Whether there is a number for each cell: 0 for empty, 1 for Left, and 2 or -1 for Right.
bool are_cell_numbers(const Notation& notation, const std::vector<std::string>& items) {
  const Game& game = notation.game();
  const auto is_cell = [](const auto& item) { return is_among(item, {"0", "1", "2", "-1"}); };
  if (!game.presentation().letters.starts_with(".X") || std::ssize(items) != game.cells() ||
      !std::ranges::all_of(items, is_cell))
    return false;
  if (std::ranges::all_of(items, [&](const auto& item) { return notation.names_move(item); }) &&
      (game.structure().has_gravity || std::set(items.begin(), items.end()).size() == items.size()))
    throw InputError("these numbers could be cells or moves; write the cells as X, O and .");
  return true;
}

ParsedPosition read_array(const Notation& notation, const nlohmann::json& array) {
  if (array.empty()) return play_moves(notation, {});
  if (std::ranges::all_of(array, &nlohmann::json::is_array)) {
    std::string rows;
    for (const auto& row : array) rows += fmt::format("{}\n", fmt::join(items_in(row), ","));
    return notation.has_letters() && !notation.game().has_hands()
               ? ParsedPosition{notation.grid().read(rows)}
               : notation.read(rows);
  }
  std::vector<std::string> items = items_in(array);
  if (notation.has_commas() && has(items[0], ',')) return play_moves(notation, items);
  if (const Game& game = notation.game(); game.has_hands() && std::ssize(items) == game.sites()) {
    const std::vector<std::string> cells(items.begin(), items.end() - 2);
    if (are_cell_numbers(notation, cells))
      return notation.read(
          fmt::format("{}:{},{}", fmt::join(cells, " "), items[cells.size()], items.back()));
  }
  const bool numbers = notation.has_letters() && are_cell_numbers(notation, items);
  for (std::string& item : items) {
    if (notation.names_move(item)) item = as_word(item);
  }
  const std::string text = fmt::to_string(fmt::join(items, " "));
  return numbers && !notation.game().has_hands() ? ParsedPosition{notation.grid().read(text)}
                                                 : notation.read(text);
}

/// What is in the square brackets of array([...], dtype=int8) or tensor([...]); or else the text.
std::string_view without_type(std::string_view text) {
  const std::size_t open = text.find('[');
  const bool has_type = is_among(text.substr(0, open), {"array(", "Array(", "tensor("});
  return has_type && has(text, ']') ? text.substr(open, text.rfind(']') + 1 - open) : text;
}

}  // namespace

bool is_board_link(const GameSpec& spec, std::string_view text) {
  return (is_hex(spec) && text.starts_with('#')) ||
         std::ranges::any_of(
             std::initializer_list<std::string_view>{"http://", "https://", "www.", "hexworld.org/",
                                                     "trmph.com/", "connect4.gamesolver.org"},
             [&](std::string_view start) { return text.starts_with(start); });
}

std::optional<ParsedPosition> read_pasted(const Notation& notation, std::string_view text) {
  const bool is_link = is_board_link(notation.game().spec(), text);
  if ((!is_link && !without_type(text).starts_with('[')) || notation.names_move(text) ||
      notation.names_move(text.substr(0, text.find_first_of(" ,"))))
    return std::nullopt;
  if (is_link)
    return play_moves(notation, split_moves(notation, moves_in_link(notation.game(), text)));
  return read_array(notation, parse_array(without_type(text)));
}

}  // namespace posdb
