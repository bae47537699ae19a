#include "generator/value/values.h"

#include <fmt/format.h>

#include <algorithm>

#include "generator/encoding/hashing.h"
#include "posdb/error.h"

namespace posdb {
namespace {

std::uint32_t id(ValueId g) { return static_cast<std::uint32_t>(g); }

bool simple_at_most(const Simple& g, const Simple& h) {
  if (g.number != h.number) return g.number < h.number;
  const int ups = h.ups - g.ups;
  const int nimber = g.nimber ^ h.nimber;
  return ups >= 2 || (ups == 1 && nimber != 1) || (ups == 0 && nimber == 0);
}

}  // namespace

std::size_t Values::Hash::operator()(const Simple& simple) const {
  return ((simple.number.numerator() * kGoldenRatio + simple.number.exponent()) * kGoldenRatio +
          simple.ups) *
             kGoldenRatio +
         simple.nimber;
}

std::size_t Values::Hash::operator()(const Form& form) const {
  std::uint64_t hash = form.left.size();
  for (const Side side : kSides) {
    for (const ValueId option : form[side]) hash = (hash ^ hash >> 32) * kGoldenRatio + id(option);
  }
  return hash;
}

Values::Values(std::size_t max_bytes, std::function<void()> poll, int threads)
    : max_bytes_(max_bytes), poll_(std::move(poll)), threads_(threads) {
  make(Simple{});
}

ValueId Values::add_node(const std::optional<Simple>& simple, std::array<Dyadic, 2> stops,
                         const Form& form, int depth) {
  constexpr std::size_t kBookkeeping = 200;  // The node's entry in a map, and four allocations.
  node_bytes_ +=
      sizeof(Node) + kBookkeeping + 2 * sizeof(ValueId) * (form.left.size() + form.right.size());
  if (node_bytes_ > max_bytes_ / 2)
    throw OutOfMemory("out of memory: the game values need more than the job may use");
  ValueId made{};
  {
    const std::scoped_lock lock(growth_);
    made = ValueId{nodes_};
    if (auto& segment = segments_[segment_of(made)]; !segment)
      segment = std::make_unique<Node[]>(std::size_t{1} << (segment_of(made) + kFirstSegmentBits));
    ++nodes_;
  }
  Node& fresh = node(made);
  std::tie(fresh.simple, fresh.stops, fresh.form, fresh.depth) =
      std::tie(simple, stops, form, depth);
  fresh.has_form.store(!simple, std::memory_order_relaxed);
  return made;
}

std::optional<std::uint32_t> Values::recall(const Sharded<ResultCache>& cache, ValueId g,
                                            ValueId h) {
  return cache.with(id(g) + id(h),
                    [&](const ResultCache& part) { return part.find(id(g), id(h)); });
}

/// A part that outgrows its share of the memory forgets all that it has.
void Values::remember(Sharded<ResultCache>& cache, ValueId g, ValueId h, std::uint32_t result) {
  const std::size_t size = cache.with(id(g) + id(h), [&](ResultCache& part) {
    const std::size_t before = part.bytes();
    part.insert(id(g), id(h), result);
    if (part.bytes() == before) return part.size();
    if (bytes() + (part.bytes() - before) > max_bytes_ &&
        part.bytes() > max_bytes_ / 8 / cache.parts())
      part = {};
    cache_bytes_ += part.bytes() - before;
    return part.size();
  });
  if (size % 64 == 0 && poll_) poll_();
}

ValueId Values::make(const Simple& simple) {
  if (std::abs(simple.ups) > kMaxCount || simple.nimber > kMaxCount) {
    throw InputError(fmt::format("overflow: ups and nimbers are limited to {}", kMaxCount));
  }
  return simples_.with(Hash()(simple), [&](auto& known) {
    const auto found = known.find(simple);
    return found != known.end()
               ? found->second
               : known[simple] = add_node(simple, {simple.number, simple.number}, {}, 0);
  });
}

Form Values::options_of(const Simple& simple) {
  const auto [x, ups, nimber] = simple;
  Form form;
  if (simple.is_number()) {
    const Dyadic step(1, x.exponent());
    if (!x.is_integer() || x > Dyadic()) form.left = {make(Simple{x - step})};
    if (!x.is_integer() || x < Dyadic()) form.right = {make(Simple{x + step})};
  } else if (ups == 0) {
    if (nimber > kMaxListedNimber)
      throw InputError(
          fmt::format("this needs the options of *{}; the limit is *{}", nimber, kMaxListedNimber));
    for (int smaller = 0; smaller < nimber; ++smaller)
      form.left.push_back(make(Simple{x, 0, smaller}));
    form.right = form.left;
  } else {
    const Side ahead = ups > 0 ? Side::Left : Side::Right;
    form[ahead] = {make(Simple{x})};
    if (std::abs(ups) == 1 && nimber == 1) form[ahead].push_back(make(Simple{x, 0, 1}));
    form[opponent(ahead)] = {make(Simple{x, ups > 0 ? ups - 1 : ups + 1, nimber ^ 1})};
  }
  node_bytes_ += sizeof(ValueId) * (form.left.size() + form.right.size());
  return form;
}

const Form& Values::options(ValueId g) {
  Node& held = node(g);
  if (!held.has_form.load(std::memory_order_acquire)) {
    Form form = options_of(held.simple.value());
    const std::scoped_lock lock(growth_);
    if (!held.has_form) held.form = std::move(form);
    held.has_form = true;
  }
  return held.form;
}

ValueId Values::negative(ValueId g) {
  if (const ValueId known = node(g).negative; known != ValueId::Zero || g == ValueId::Zero)
    return known;
  if (const auto& parts = simple(g))
    return node(g).negative = make(Simple{-parts->number, -parts->ups, parts->nimber});
  Form form;
  for (const Side side : kSides) {
    for (const ValueId option : options(g)[side]) form[opponent(side)].push_back(negative(option));
  }
  return node(g).negative = intern(std::move(form));
}

/// Nobody moves in a number while anything else is left to play.
Form Values::moves_of_sum(ValueId g, ValueId h) {
  Form form;
  for (const auto& [moved, other] : {std::pair(g, h), std::pair(h, g)}) {
    if (is_number(moved) && !is_number(other)) continue;
    for (const Side side : kSides) {
      for (const ValueId option : options(moved)[side]) form[side].push_back(sum(option, other));
    }
  }
  return form;
}

ValueId Values::sum(ValueId g, ValueId h) {
  if (g > h) std::swap(g, h);
  if (g == ValueId::Zero) return h;
  if (const auto known = recall(sums_, g, h)) return ValueId{*known};
  const std::optional<Simple>& a = simple(g);
  const std::optional<Simple>& b = simple(h);
  ValueId result{};
  if (a && b) {
    result = make(Simple{a->number + b->number, a->ups + b->ups, a->nimber ^ b->nimber});
  } else if (const auto& one = a ? a : b;
             one && std::max(std::abs(one->ups), one->nimber) > kMaxDepth) {
    throw InputError(fmt::format("the sum would be nested past the limit of {} levels", kMaxDepth));
  } else if (is_number(g) || is_number(h)) {
    result = intern(moves_of_sum(g, h));  // A number only shifts a canonical form.
  } else {
    result = make(moves_of_sum(g, h));
  }
  remember(sums_, g, h, id(result));
  return result;
}

/// g ≤ h unless Left has a move in g that is as good as h, or Right one in h that is as good as g.
bool Values::at_most(ValueId g, ValueId h) {
  if (g == h) return true;
  const Node& a = node(g);
  const Node& b = node(h);
  if (a.simple && b.simple) return simple_at_most(*a.simple, *b.simple);
  if (a.stops[0] > b.stops[0] || a.stops[1] > b.stops[1]) return false;
  if (a.stops[0] < b.stops[1]) return true;
  if (const auto known = recall(order_, g, h)) return *known != 0;
  const bool holds =
      (is_number(g) ||
       std::ranges::none_of(options(g).left, [&](ValueId option) { return at_most(h, option); })) &&
      (is_number(h) ||
       std::ranges::none_of(options(h).right, [&](ValueId option) { return at_most(option, g); }));
  remember(order_, g, h, static_cast<std::uint32_t>(holds));
  return holds;
}

std::partial_ordering Values::compare(ValueId g, ValueId h) {
  if (g == h) return std::partial_ordering::equivalent;
  if (at_most(g, h)) return std::partial_ordering::less;
  return at_most(h, g) ? std::partial_ordering::greater : std::partial_ordering::unordered;
}

Outcome Values::outcome(ValueId g) {
  return outcome_of(at_most(g, ValueId::Zero) ? Result::Loss : Result::Win,
                    at_most(ValueId::Zero, g) ? Result::Loss : Result::Win);
}

}  // namespace posdb
