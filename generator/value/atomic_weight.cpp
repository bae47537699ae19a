// The rule is from Winning Ways, chapter 8. Write G" for the atomic weight of G. Then
// G" = {G^L" - 2 | G^R" + 2}, unless that is an integer. In that case G is compared with a remote
// star, which is a nimber larger than any within G. If they are confused, G" is 0. If G is greater,
// G" is the greatest integer that fits between those options, and if it is less, the least.

#include "generator/value/atomic_weight.h"

#include <algorithm>

namespace posdb {
namespace {

class AtomicWeights {
 public:
  struct Weighed {
    ValueId weight;
    int remote;  ///< The size of a star that is remote for the game.
  };

  explicit AtomicWeights(Values& values) : values_(values) {}

  std::optional<Weighed> of(ValueId game) {
    if (const std::optional<Simple>& parts = values_.simple(game)) {
      if (parts->number != Dyadic()) return std::nullopt;
      return Weighed{integer(parts->ups), (parts->nimber | 1) + 1};
    }
    if (const auto known = known_.find(game); known != known_.end()) return known->second;
    return known_[game] = by_options(game);
  }

 private:
  ValueId integer(std::int64_t n) { return values_.make(Simple{Dyadic(n)}); }

  /// A game that is not Simple has options on both sides.
  std::optional<Weighed> by_options(ValueId game) {
    Form form;
    int remote = 0;
    for (const Side side : kSides) {
      for (const ValueId option : values_.options(game)[side]) {
        const std::optional<Weighed> weighed = of(option);
        if (!weighed) return std::nullopt;
        remote = std::max(remote, weighed->remote);
        form[side].push_back(values_.sum(weighed->weight, integer(side == Side::Left ? -2 : 2)));
      }
    }
    const ValueId plain = values_.make(form);
    if (!values_.is_number(plain) || !values_.stop(plain, Side::Left).is_integer())
      return Weighed{plain, remote};
    const std::partial_ordering order =
        values_.compare(game, values_.make(Simple{.nimber = remote}));
    if (std::is_gt(order)) return Weighed{integer(greatest_below(form.right)), remote};
    if (!std::is_lt(order)) return Weighed{ValueId::Zero, remote};
    for (ValueId& option : form.left) option = values_.negative(option);
    return Weighed{integer(-greatest_below(form.left)), remote};
  }

  /// The greatest integer that is less than each of the games, or confused with it.
  std::int64_t greatest_below(const std::vector<ValueId>& games) {
    std::int64_t greatest = INT64_MAX;
    for (const ValueId game : games) {
      std::int64_t n = values_.stop(game, Side::Left).floor();
      if (values_.at_most(game, integer(n))) --n;
      greatest = std::min(greatest, n);
    }
    return greatest;
  }

  Values& values_;
  std::unordered_map<ValueId, std::optional<Weighed>> known_;
};

}  // namespace

std::optional<ValueId> atomic_weight_of(Values& values, ValueId game) {
  const auto weighed = AtomicWeights(values).of(game);
  return weighed ? std::optional(weighed->weight) : std::nullopt;
}

}  // namespace posdb
