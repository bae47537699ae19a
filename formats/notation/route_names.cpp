#include "formats/notation/route_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/text/strings.h"
#include "generator/game/explanation.h"
#include "generator/rule_file/rule_file.h"
#include "posdb/error.h"

namespace posdb {
namespace {

std::optional<State> written_on(const Move& move, int site) {
  const Change* const change = std::ranges::find(move, site, &Change::site);
  return change == move.end() ? std::nullopt : std::optional(change->to);
}

}  // namespace

std::array<std::string, 5> RouteNames::names_of(const Move& move) const {
  const std::string& letters = game_.presentation().letters;
  const std::vector<int> path = path_of(move);
  const std::size_t steps = path.size() - (move.captured() == Route::kNone ? 0 : 1);
  const bool has_second_step = move.route().then != Route::kNone;
  std::string plain;
  std::string bracketed;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const char* const gap = i == 0                              ? ""
                            : i == steps                        ? "x"
                            : has_second_step && i + 1 == steps ? "/"
                                                                : "-";
    plain.append(gap).append(sites_.name_of(path[i]));
    bracketed += fmt::format("{}({})", gap, sites_.name_of(path[i]));
  }
  const std::optional<State> last = written_on(move, path.back());
  std::string changes;
  for (const auto [site, to] : move)
    changes += fmt::format(":{}={}", sites_.name_of(site), letters[to]);
  return {plain, bracketed, last ? plain + '=' + letters[*last] : plain, plain + changes,
          bracketed + changes};
}

std::string RouteNames::spell(const Position& position, const Move& move) const {
  const auto ends = [](const Move& one) {
    return one.has_route() ? std::minmax({one.route().from, one.route().to})
                           : std::pair<std::int16_t, std::int16_t>(one.site(), one.end()[-1].site);
  };
  const auto may_clash = [&](const Move& other) {
    if (sites_.has_signs()) return true;
    if (move.has_route() && other.has_route()) return move.route() == other.route();
    return ends(move) == ends(other);
  };
  std::set<std::string> taken;
  for (const Side side : kSides) {
    const std::vector<Move> moves = game_.rules().moves(position, side);
    if (std::ranges::find(moves, move) == moves.end()) continue;
    for (const Move& other : moves) {
      if (other == move || !may_clash(other)) continue;
      for (std::string& name : names_of(other)) taken.insert(std::move(name));
    }
  }
  const auto names = names_of(move);
  return *std::find_if(names.begin(), names.end() - 1,
                       [&](const std::string& name) { return !taken.contains(name); });
}

std::vector<RouteNames::Reading> RouteNames::readings(std::string_view text) const {
  // Names such as a and a-a give a long text very many readings.
  constexpr int kMostTries = 4096;
  constexpr std::size_t kMostStops = 2 * Move::kMostSites;
  const bool may_run_together = has_coordinates(game_);
  std::vector<Reading> found;
  std::vector<std::pair<Reading, std::string_view>> open = {{{}, text}};
  const auto go_on = [&](Reading reading, std::string_view rest) {
    if (rest.empty()) return found.push_back(std::move(reading));
    if (reading.size() == kMostStops) return;
    if (may_run_together || rest[0] == '(') open.emplace_back(reading, rest);
    if (has("-/:xX", rest[0])) open.emplace_back(std::move(reading), rest.substr(1));
  };
  for (int tries = 0; tries < kMostTries && !open.empty(); ++tries) {
    const auto [before, rest] = std::move(open.back());
    open.pop_back();
    for (std::size_t end = 1; end <= std::min(rest.size(), sites_.longest_name() + 2); ++end) {
      std::optional<int> site = sites_.site_named(rest.substr(0, end));
      if (!site && rest[0] == '(' && rest[end - 1] == ')')
        site = sites_.site_named(rest.substr(1, end - 2));
      if (!site) continue;
      Reading reading = before;
      reading.push_back(
          {*site, std::nullopt, !before.empty() && has("xX", text[text.size() - rest.size() - 1])});
      go_on(reading, rest.substr(end));
      if (end + 2 > rest.size() || rest[end] != '=') continue;
      const std::size_t state = game_.presentation().letters.find(to_upper(rest[end + 1]));
      if (state == std::string::npos) continue;
      reading.back().gets = static_cast<State>(state);
      go_on(reading, rest.substr(end + 2));
    }
  }
  return found;
}

/// After its path, a reading may name other sites that the move changes, such as a capture.
/// Where a player chooses a stone to take, x stands before that alone, since a1xa4 is not a1-a4.
bool RouteNames::fits(const Reading& reading, const Move& move) const {
  const std::vector<int> path = path_of(move);
  if (reading.size() < path.size()) return false;
  std::vector<int> named;
  for (const auto& [site, gets, follows_x] : reading) {
    if (!game_.file()->captures.empty() && named.size() < path.size() &&
        follows_x != (site == move.captured()))
      return false;
    const std::optional<State> written = written_on(move, site);
    if (gets && gets != written) return false;
    if (named.size() < path.size()) {
      named.push_back(site);
    } else if (!gets && (!written || std::ranges::count(path, site) > 0)) {
      return false;
    }
  }
  if (!move.has_route())
    std::sort(named.begin(), named.end() - (move.captured() == Route::kNone ? 0 : 1));
  return named == path;
}

Move RouteNames::parse(const Position& position, Side mover, std::string_view text) const {
  const std::vector<Reading> all = readings(text);
  if (all.empty())
    throw InputError(fmt::format("this is no move of {}; write its {} with a dash between them",
                                 game_.spec().name, site_in_words(game_.spec(), true)));
  std::vector<Move> meant = game_.rules().moves(position, mover);
  std::erase_if(meant, [&](const Move& move) {
    return std::ranges::none_of(all, [&](const Reading& one) { return fits(one, move); });
  });
  if (meant.empty()) throw InputError(why_not(position, mover, all[0]));
  meant.erase(std::unique(meant.begin(), meant.end()), meant.end());
  if (meant.size() == 1) return meant[0];
  const auto own =
      std::ranges::find(meant, text, [&](const Move& move) { return spell(position, move); });
  if (own != meant.end()) return *own;
  throw InputError(
      fmt::format("this could be {} or {}", spell(position, meant[0]), spell(position, meant[1])));
}

std::string RouteNames::why_not(const Position& position, Side mover,
                                const Reading& reading) const {
  constexpr std::size_t kMostListed = 8;
  std::vector<int> path(reading.size());
  std::ranges::transform(reading, path.begin(), &Stop::site);
  std::string words = why_no_path(game_, position, mover, path).words;
  // The moves that go furthest along the same path.
  std::vector<std::string> nearest;
  std::ptrdiff_t furthest = 1;
  for (const Move& move : game_.rules().moves(position, mover)) {
    const std::vector<int> own = path_of(move);
    if (own == path && !game_.file()->captures.empty())
      words = "an x stands before the stone that is taken, and nowhere else";
    const std::ptrdiff_t shared = std::ranges::mismatch(path, own).in1 - path.begin();
    if (shared > furthest) nearest.clear();
    furthest = std::max(furthest, shared);
    if (shared == furthest && nearest.size() <= kMostListed)
      nearest.push_back(spell(position, move));
  }
  if (nearest.empty()) return words;
  if (nearest.size() > kMostListed) nearest.back() = "another";
  return fmt::format("{}; try {}", words, series(nearest, "or"));
}

}  // namespace posdb
