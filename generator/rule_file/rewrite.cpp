#include "generator/rule_file/rewrite.h"

#include <algorithm>
#include <bit>
#include <cassert>

namespace posdb::rule_file {
namespace {

const Write* write_at(const Rewrite& rewrite, int site) {
  const auto found = std::ranges::find(rewrite.writes, site, &Write::site);
  return found == rewrite.writes.end() ? nullptr : &*found;
}

/// Where the content of a site after a rewrite comes from.
Write source_of(const Rewrite& rewrite, int site) {
  const Write* const write = write_at(rewrite, site);
  return write != nullptr ? *write : Write{.site = site, .from = site};
}

Rewrite sorted(Rewrite rewrite) {
  std::ranges::sort(rewrite.needs);
  std::ranges::sort(rewrite.writes);
  return rewrite;
}

}  // namespace

States allowed(const Term& term, int site) {
  const auto literal = std::ranges::find(term, site, &Literal::site);
  return literal == term.end() ? ~States{0} : literal->states;
}

int stones_added(const Rewrite& rewrite, State stone) {
  int added = 0;
  for (const Write& write : rewrite.writes) {
    const bool is_lost = std::ranges::count(rewrite.writes, write.site, &Write::from) == 0;
    added += static_cast<int>(!write.is_carried() && write.to == stone) -
             static_cast<int>(is_lost && allowed(rewrite.needs, write.site) == just(stone));
  }
  return added;
}

std::optional<int> arrival_of(const Rewrite& rewrite, State stone) {
  std::optional<int> site;
  for (const Write& write : rewrite.writes) {
    if (!write.is_carried() && write.to == stone) site = write.site;
  }
  return site;
}

Rewrite reversed(const Rewrite& rewrite) {
  Rewrite back;
  for (const Literal literal : rewrite.needs) {
    if (write_at(rewrite, literal.site) == nullptr) back.needs.push_back(literal);
  }
  for (const Write& write : rewrite.writes) {
    back.needs.push_back(
        {write.site, write.is_carried() ? allowed(rewrite.needs, write.from) : just(write.to)});
    const auto taker = std::ranges::find(rewrite.writes, write.site, &Write::from);
    if (taker != rewrite.writes.end()) {
      back.writes.push_back({.site = write.site, .from = taker->site});
    } else {
      assert(std::has_single_bit(allowed(rewrite.needs, write.site)));
      back.writes.push_back(
          {write.site, static_cast<State>(std::countr_zero(allowed(rewrite.needs, write.site)))});
    }
  }
  return sorted(std::move(back));
}

std::optional<Rewrite> followed_by(const Rewrite& first, const Rewrite& second) {
  Rewrite both = first;
  for (const auto [site, states] : second.needs) {
    const Write source = source_of(first, site);
    const States common =
        states & (source.is_carried() ? allowed(both.needs, source.from) : just(source.to));
    if (common == 0) return std::nullopt;
    if (!source.is_carried()) continue;
    std::erase_if(both.needs, [&](Literal literal) { return literal.site == source.from; });
    both.needs.push_back({source.from, common});
  }
  std::erase_if(both.writes,
                [&](const Write& write) { return write_at(second, write.site) != nullptr; });
  for (const Write& write : second.writes) {
    Write& own =
        both.writes.emplace_back(write.is_carried() ? source_of(first, write.from) : write);
    own.site = write.site;
  }
  return sorted(std::move(both));
}

Rewrite moved(Rewrite rewrite, const std::vector<int>& images, bool swaps_stones) {
  const auto seen = [&](States states) { return swaps_stones ? swapped(states) : states; };
  for (Literal& literal : rewrite.needs) literal = {images[literal.site], seen(literal.states)};
  for (Write& write : rewrite.writes)
    write = {images[write.site], static_cast<State>(std::countr_zero(seen(just(write.to)))),
             write.is_carried() ? images[write.from] : Write::kFixed};
  return sorted(std::move(rewrite));
}

}  // namespace posdb::rule_file
