// The part of Values that turns options into a canonical form.

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "generator/value/values.h"
#include "posdb/error.h"

namespace posdb {
namespace {

/// One end of the range of numbers that fit between a game's options.
struct Bound {
  Dyadic at;
  bool included;
};

/// The simplest number in a range that is not empty.
Dyadic simplest(const std::optional<Bound>& low, const std::optional<Bound>& high) {
  const auto above_low = [&](Dyadic x) {
    return !low || x > low->at || (x == low->at && low->included);
  };
  const auto below_high = [&](Dyadic x) {
    return !high || x < high->at || (x == high->at && high->included);
  };
  if (!below_high(Dyadic())) {
    return -simplest(Bound{-high->at, high->included},
                     low ? std::optional(Bound{-low->at, low->included}) : std::nullopt);
  }
  if (above_low(Dyadic())) return {};
  Dyadic x(low->at.floor());
  if (!above_low(x)) x = x + Dyadic(1);
  for (Dyadic step(1); !above_low(x) || !below_high(x);) {
    step = step.half();
    x = above_low(x) ? x - step : x + step;
  }
  return x;
}

void sort_options(Form& form) {
  for (const Side side : kSides) {
    std::ranges::sort(form[side]);
    form[side].erase(std::unique(form[side].begin(), form[side].end()), form[side].end());
  }
}

}  // namespace

/// The simplicity theorem: if a number is neither at most a Left option nor at least a Right one,
/// the game is the simplest such number.
std::optional<Dyadic> Values::number_between(const Form& form) {
  const auto bound = [&](Side side) {
    std::optional<Bound> tightest;
    for (const ValueId option : form[side]) {
      const Dyadic at = stop(option, opponent(side));
      if (!tightest || (side == Side::Left ? at > tightest->at : at < tightest->at))
        tightest = Bound{at, true};
    }
    return tightest;
  };
  std::optional<Bound> low = bound(Side::Left);
  std::optional<Bound> high = bound(Side::Right);
  if (low && high && low->at > high->at) return std::nullopt;
  for (const Side side : kSides) {
    if (std::optional<Bound>& end = side == Side::Left ? low : high) {
      const ValueId number = make(Simple{end->at});
      end->included = std::ranges::none_of(
          form[side], [&](ValueId option) { return at_least_as_good(side, option, number); });
    }
  }
  if (low && high && low->at == high->at && !(low->included && high->included)) return std::nullopt;
  return simplest(low, high);
}

void Values::remove_dominated(Form& form, const Explain& explain) {
  sort_options(form);
  for (const Side side : kSides) {
    std::vector<ValueId>& options = form[side];
    for (std::size_t i = options.size(); i-- > 0;) {
      poll_if_many(options.size());
      const ValueId option = options[i];
      const auto better = std::ranges::find_if(options, [&](ValueId other) {
        return other != option && at_least_as_good(side, other, option);
      });
      if (better == options.end()) continue;
      const ValueId because = *better;
      options.erase(options.begin() + static_cast<std::ptrdiff_t>(i));
      if (explain) explain({Simplification::Kind::Dominated, side, option, because, form});
    }
  }
}

/// Whether `side` would rather have the game `form`, which is no number, than g; or likes them
/// alike.
bool Values::no_better_for(Side side, ValueId g, const Form& form,
                           std::unordered_map<std::uint64_t, bool>& known) {
  const std::uint64_t key = 2 * static_cast<std::uint64_t>(g) + static_cast<std::uint64_t>(side);
  const Side other = opponent(side);
  if (std::ranges::any_of(form[other],
                          [&](ValueId option) { return at_least_as_good(other, option, g); }))
    return false;
  if (is_number(g)) return true;
  if (const auto found = known.find(key); found != known.end()) return found->second;
  const bool holds = std::ranges::none_of(
      options(g)[side], [&](ValueId option) { return no_better_for(other, option, form, known); });
  return known[key] = holds;
}

/// A move is reversible if the opponent has a reply that leaves the mover no better off than
/// before. It is replaced by the mover's options after that reply. Returns whether there was any.
bool Values::bypass_reversible(Form& form, const std::function<bool(Side, ValueId)>& reverses,
                               const Explain& explain) {
  bool any = false;
  for (const Side side : kSides) {
    for (const ValueId option : std::vector(form[side])) {
      const std::vector<ValueId>& replies = options(option)[opponent(side)];
      const auto reply = std::ranges::find_if(replies, [&](ValueId g) {
        poll_if_many(replies.size() + form[side].size());
        return reverses(side, g);
      });
      if (reply == replies.end()) continue;
      std::erase(form[side], option);
      std::ranges::copy(options(*reply)[side], std::back_inserter(form[side]));
      sort_options(form);
      if (explain) explain({Simplification::Kind::Reversible, side, option, *reply, form});
      any = true;
    }
  }
  return any;
}

/// Whether a canonical form that is no number is Simple.
std::optional<Simple> Values::recognise(const Form& form) const {
  for (const Side side : kSides) {
    if (!std::ranges::all_of(form[side],
                             [&](ValueId option) { return simple(option).has_value(); }))
      return std::nullopt;
  }
  const Dyadic x = simple(form.left[0])->number;
  // Whether the options are x, x*, x*2, ... with none missing.
  const auto first_nimbers = [&](const std::vector<ValueId>& options) {
    return std::ranges::all_of(options, [&](ValueId option) {
      const Simple& parts = *simple(option);
      return parts.number == x && parts.ups == 0 && parts.nimber < std::ssize(options);
    });
  };
  if (form.left == form.right && first_nimbers(form.left))
    return Simple{x, 0, static_cast<int>(form.left.size())};
  for (const Side ahead : kSides) {
    const int sign = ahead == Side::Left ? 1 : -1;
    const std::vector<ValueId>& behind = form[opponent(ahead)];
    if (behind.size() != 1 || !first_nimbers(form[ahead])) continue;
    const Simple& next = *simple(behind[0]);
    const bool follows = next.is_number() ? form[ahead].size() == 2
                                          : form[ahead].size() == 1 && sign * next.ups >= 0;
    if (next.number == x && follows) return Simple{x, next.ups + sign, next.nimber ^ 1};
  }
  return std::nullopt;
}

/// The form is canonical but for its order, and is no number.
ValueId Values::intern(Form form) {
  assert(!form.left.empty() && !form.right.empty());
  sort_options(form);
  if (const std::optional<Simple> parts = recognise(form)) return make(*parts);
  return forms_.with(Hash()(form) >> 32, [&](auto& known) {
    if (const auto found = known.find(form); found != known.end()) return found->second;
    std::array stops = {stop(form.left[0], Side::Right), stop(form.right[0], Side::Left)};
    for (const ValueId option : form.left) stops[0] = std::max(stops[0], stop(option, Side::Right));
    for (const ValueId option : form.right) stops[1] = std::min(stops[1], stop(option, Side::Left));
    int depth = 0;
    for (const Side side : kSides) {
      for (const ValueId option : form[side]) depth = std::max(depth, node(option).depth + 1);
    }
    if (depth > kMaxDepth)
      throw InputError(fmt::format("the value is nested past the limit of {} levels", kMaxDepth));
    const ValueId made = add_node(std::nullopt, stops, form, depth);
    known.emplace(std::move(form), made);
    return made;
  });
}

ValueId Values::make(Form form, const Explain& explain) {
  remove_dominated(form, explain);
  std::optional<ValueId> number;
  if (const std::optional<Dyadic> x = number_between(form)) number = make(Simple{*x});
  if (number && !explain) return *number;

  const Form original = form;  // Every step keeps the game's value.
  std::unordered_map<std::uint64_t, bool> known;
  const auto reverses = [&](Side side, ValueId reply) {
    return number ? at_least_as_good(side, *number, reply)
                  : no_better_for(side, reply, original, known);
  };
  while (bypass_reversible(form, reverses, explain)) remove_dominated(form, explain);
  return number ? *number : intern(std::move(form));
}

}  // namespace posdb
