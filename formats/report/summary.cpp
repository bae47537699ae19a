#include "formats/report/summary.h"

#include <fmt/format.h>

#include "formats/notation/game_name.h"
#include "formats/notation/notation.h"
#include "formats/table/coverage.h"
#include "formats/table/longest.h"
#include "formats/text/aligned.h"
#include "formats/text/strings.h"
#include "formats/text/units.h"

namespace posdb {
namespace {

Json counts_json(const Census& census) {
  Json classes;
  for (const Outcome outcome : kClasses) classes[name(outcome)] = census.total(outcome).str();
  return classes;
}

/// What a table of a game with hands has, and lacks.
std::string coverage_text(const TableReader& table) {
  const auto* const dense = dynamic_cast<const DenseLayout*>(&table.layout());
  if (dense == nullptr || !table.game().has_hands()) return "";
  const DenseShape& shape = dense->shape();
  const int full = table.game().encoder().hand();
  std::string example;
  for (int right = 0; right <= full; ++right) {
    if (!std::ranges::binary_search(shape.hands, Hands{full, right}))
      example = fmt::format(", such as :{},{}", full, right);
  }
  return fmt::format(
      "covers     the {} of hands that alternate play reaches from there, whoever begins,\n"
      "           with up to {} on the board and in hand, in any arrangement\n"
      "outside    more stones, and other hands{}\n",
      counted(shape.hands.size(), "pair"), counted(shape.most[1], "stone"), example);
}

}  // namespace

std::string summary_text(const TableReader& table) {
  const Header& header = table.header();
  const Container& file = table.container();
  const std::string legal = grouped(header.census.legal().str());
  std::string text = fmt::format("game       {}\n", title(header.game));
  if (!is_whole(table))
    text += fmt::format("from       {}\n", Notation(table.game()).spell(header.root));
  text += coverage_text(table);
  if (header.opening)
    text += fmt::format("opening    {}; later positions are searched\n",
                        counted(*header.opening, "move"));
  text += fmt::format("start      {}: {}\npositions  {}\n", name(header.start),
                      in_words(header.start), legal);
  for (const Outcome outcome : kClasses) {
    const Count count = header.census.total(outcome);
    if (count == 0) continue;
    text += fmt::format("  {:<9}{:>{}}  {}\n", name(outcome), grouped(count.str()), legal.size(),
                        in_words(outcome));
  }
  if (const std::optional<Longest> longest = longest_of(table)) {
    const auto& [mover, position] = longest->situation;
    text +=
        fmt::format("longest    {}: {} to move {} from {}\n", counted(longest->depth, "move"),
                    name(mover), table.result(position, mover) == Result::Win ? "wins" : "loses",
                    Notation(table.game()).spell(position));
  }
  if (header.searched_cells > 0)
    text += fmt::format("searched   positions with at most {} of {} cells empty\n",
                        header.searched_cells, table.game().sites());
  return text + fmt::format("table      {}, {}, {} engine{}, format {}\ndigest     {}\n",
                            file.name(), format_bytes(file.bytes()), header.engine,
                            header.has_depth ? ", with depths" : "", file.version(),
                            to_hex(file.digest()));
}

Json summary_json(const TableReader& table) {
  const Header& header = table.header();
  Json out = {{"game", header.game.name},
              {"misere", header.game.misere},
              {"positions", header.census.legal().str()},
              {"classes", counts_json(header.census)},
              {"start", name(header.start)},
              {"from", Notation(table.game()).spell(header.root)},
              {"whole", is_whole(table)},
              {"depth", header.has_depth},
              {"names", header.game.names},
              {"hand", table.game().encoder().hand()},
              {"engine", header.engine},
              {"digest", to_hex(table.container().digest())},
              {"searched_cells", header.searched_cells},
              {"opening", header.opening ? Json(*header.opening) : Json()},
              {"format_version", table.container().version()},
              {"bytes", table.container().bytes()}};
  if (!header.has_depth) return out;
  const std::optional<Longest> longest = longest_of(table);
  out["longest"] = longest ? Json(longest->depth) : Json();
  out["longest_position"] =
      longest ? Json(Notation(table.game()).spell(longest->situation.position)) : Json();
  out["longest_to_move"] = longest ? Json(to_lower(name(longest->situation.mover))) : Json();
  return out;
}

std::string by_stones_text(const Census& census) {
  std::vector<TextRow> rows = {{"stones", "positions"}};
  for (const Outcome outcome : kClasses) {
    if (census.total(outcome) > 0) rows[0].emplace_back(name(outcome));
  }
  for (std::size_t stones = 0; stones < census.tiers.size(); ++stones) {
    const Census tier{{census.tiers[stones]}};
    if (tier.legal() == 0) continue;
    rows.push_back({std::to_string(stones), grouped(tier.legal().str())});
    for (const Outcome outcome : kClasses) {
      if (census.total(outcome) > 0) rows.back().push_back(grouped(tier.total(outcome).str()));
    }
  }
  return aligned(rows);
}

Json by_stones_json(const Census& census) {
  Json tiers = Json::array();
  for (const Census::Tier& tier : census.tiers) tiers.push_back(counts_json({{tier}}));
  return tiers;
}

}  // namespace posdb
