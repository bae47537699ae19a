#include "formats/report/summary.h"

#include <fmt/format.h>

#include "formats/notation/game_name.h"
#include "formats/notation/notation.h"
#include "formats/table/coverage.h"
#include "formats/text/strings.h"
#include "formats/text/units.h"

namespace posdb {

std::string summary_text(const TableReader& table) {
  const Header& header = table.header();
  const Container& file = table.container();
  const std::string legal = grouped(header.census.legal().str());
  std::string text = fmt::format("game       {}\n", title(header.game));
  if (!is_whole(table))
    text += fmt::format("from       {}\n", Notation(table.game()).spell(header.root));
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
  Json classes;
  for (const Outcome outcome : kClasses)
    classes[name(outcome)] = header.census.total(outcome).str();
  return {{"game", header.game.name},
          {"misere", header.game.misere},
          {"positions", header.census.legal().str()},
          {"classes", classes},
          {"start", name(header.start)},
          {"from", Notation(table.game()).spell(header.root)},
          {"whole", is_whole(table)},
          {"depth", header.has_depth},
          {"names", header.game.names},
          {"engine", header.engine},
          {"digest", to_hex(table.container().digest())},
          {"searched_cells", header.searched_cells},
          {"opening", header.opening ? Json(*header.opening) : Json()},
          {"format_version", table.container().version()},
          {"bytes", table.container().bytes()}};
}

}  // namespace posdb
