#include "formats/notation/pasted.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>
#include <set>

#include "formats/notation/sgf.h"
#include "formats/text/fields.h"
#include "formats/text/sizes.h"
#include "formats/text/strings.h"
#include "posdb/error.h"

namespace posdb {
namespace {

/// After the # come the size and how to show the board, the moves played, and those taken back:
/// `#11r9c1,a2:sb3,c4`.
std::string moves_in_link(const GameSpec& spec, std::string_view link) {
  const std::size_t hash = link.find('#');
  const std::string site = to_lower(link.substr(0, hash));
  const auto is_at = [&](const char* place) { return site.find(place) != std::string::npos; };
  if (hash == std::string_view::npos ||
      !(site.empty() || is_at("hexworld.org/board") || is_at("trmph.com/hex/")))
    throw InputError("only links to a board of Hex at hexworld.org or trmph.com are read");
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
  return moves.empty() ? "start" : moves;
}

/// OpenSpiel marks a stone that is joined to an edge: y and z are x's, and p and q are o's.
std::string without_edge_marks(std::string_view text) {
  std::string cells(text);
  for (char& c : cells) c = c == 'y' || c == 'z' ? 'x' : c == 'p' || c == 'q' ? 'o' : c;
  return cells;
}

std::string without_bars(Board board, std::string_view text) {
  const auto lines = words(text, "/\r\n");
  std::vector<std::string> rows;
  for (const std::string_view line : lines) {
    const bool is_rule =
        line.find_first_not_of("-+=|: \t") == std::string_view::npos &&
        (line.find_first_of("+=") != std::string_view::npos ||
         line.find("--") != std::string_view::npos || line.find('|') == std::string_view::npos);
    if (is_rule && std::ssize(lines) > board.rows) continue;
    std::vector<std::string_view> cells = split(line, '|');
    // Bars around a row are a frame, unless the row is short without the blanks beyond them.
    const int length = board.row_length(std::min(static_cast<int>(rows.size()), board.rows - 1));
    if (cells.size() > 2 && std::ssize(cells) != length && trim(cells.front()).empty() &&
        trim(cells.back()).empty())
      cells = std::vector(cells.begin() + 1, cells.end() - 1);
    std::string& row = rows.emplace_back();
    for (const std::string_view cell : cells)
      row.append(trim(cell).empty() ? "." : trim(cell)).append(" ");
  }
  return fmt::format("{}", fmt::join(rows, "/"));
}

/// Numbers stand for cells as 0 for empty, 1 for Left, and 2 or -1 for Right.
bool are_cell_numbers(const Notation& notation, const std::vector<std::string>& items,
                      bool in_rows) {
  const Game& game = notation.game();
  const auto all_among = [&](std::string_view right) {
    return std::ranges::all_of(items, [&](const auto& item) {
      return is_among(item, {"0", "1", right});
    });
  };
  if (game.kind() == SiteKind::Heap || !game.letters().starts_with(".X") ||
      (!in_rows && std::ssize(items) != game.sites()) || !(all_among("2") || all_among("-1")))
    return false;
  const bool may_be_moves =
      std::ranges::all_of(items, [&](const auto& item) { return notation.names_move(item); }) &&
      (game.has_gravity() || std::set(items.begin(), items.end()).size() == items.size());
  if (may_be_moves && !in_rows)
    throw InputError("these numbers could be cells or moves; write the cells as X, O and .");
  return true;
}

std::string from_array(const Notation& notation, std::string text) {
  if (text.find('"') == std::string::npos) {  // As Python prints a list.
    std::ranges::replace(text, '\'', '"');
    boost::replace_all(text, "None", "null");
  }
  const auto array = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!array.is_array()) throw InputError("this is not a whole JSON array");
  if (array.empty()) return "start";
  const bool in_rows = array[0].is_array();
  std::vector<std::string> items;
  std::set<std::size_t> row_ends;
  const auto add = [&](const nlohmann::json& item) {
    if (item.is_structured())
      throw InputError("an array holds cells, rows of cells, moves or heaps");
    std::string word = item.is_string() ? item.get<std::string>()
                       : item.is_null() ? ""
                                        : item.dump();
    if (item.is_number() && word.ends_with(".0")) word.resize(word.size() - 2);
    items.push_back(trim(word).empty() ? "." : word);
  };
  for (const auto& item : array) {
    if (in_rows && item.is_array()) {
      std::for_each(item.begin(), item.end(), add);
      row_ends.insert(items.size());
    } else {
      add(item);
    }
  }
  const bool numbers = are_cell_numbers(notation, items, in_rows);
  std::string plain;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) plain += row_ends.contains(i) ? '/' : ' ';
    if (numbers) items[i] = items[i] == "0" ? "." : items[i] == "1" ? "X" : "O";
    plain += notation.names_move(items[i]) ? as_word(items[i]) : items[i];
  }
  return plain;
}

}  // namespace

bool is_board_link(std::string_view text) {
  return std::ranges::any_of(std::initializer_list<std::string_view>{"http://", "https://", "www.",
                                                                     "hexworld.org/", "trmph.com/"},
                             [&](std::string_view start) { return text.starts_with(start); });
}

std::string from_pasted(const Notation& notation, std::string_view text) {
  const GameSpec& spec = notation.game().spec();
  const std::string_view bare = trim(text);
  const auto starts_with_move = [&] {
    return notation.names_move(bare.substr(0, bare.find_first_of(" ,"))) ||
           notation.names_move(bare);
  };
  if ((is_board_link(bare) || (is_hex(spec) && bare.starts_with('#'))) && !starts_with_move())
    return moves_in_link(spec, bare);
  if (bare.starts_with('[') && !starts_with_move()) return from_array(notation, std::string(bare));
  if (spec.board != Board{} && bare.find('|') != std::string_view::npos)
    return without_bars(spec.board, text);
  if (is_hex(spec) && bare.find_first_not_of(".xoXOyzpq/ \t\r\n") == std::string_view::npos)
    return without_edge_marks(bare);
  return std::string(bare);
}

}  // namespace posdb
