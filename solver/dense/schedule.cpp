#include "solver/dense/schedule.h"

#include <fmt/format.h>

#include <map>
#include <numeric>
#include <set>

#include "generator/compiler/progress.h"

namespace posdb::dense {
namespace {

using Permutation = std::vector<int>;

/// The group that some permutations generate, unless it has too many members to apply.
std::optional<std::vector<Permutation>> closure(const std::vector<Permutation>& generators,
                                                int sites) {
  std::vector<Permutation> members = {compiler::identity(sites)};
  std::set<Permutation> known = {members[0]};
  for (std::size_t i = 0; i < members.size(); ++i) {
    for (const Permutation& generator : generators) {
      Permutation product = members[i];
      for (int& image : product) image = generator[image];
      if (known.insert(product).second) members.push_back(std::move(product));
    }
    if (members.size() > KeyPermutations::kMost) return std::nullopt;
  }
  return std::vector(known.begin(), known.end());
}

BlockSpace space_for(const Game& game, const Position& root) {
  const auto keeps_root = [&](const Permutation& images, bool swaps_stones) {
    for (int site = 0; site < game.sites(); ++site) {
      const States seen = swaps_stones ? rule_file::swapped(just(root[site])) : just(root[site]);
      if (!game.rules().is_open(root, site) && seen != just(root[images[site]])) return false;
    }
    return true;
  };
  std::vector<Permutation> generators;
  for (const Permutation& images : compiler::symmetries_of(*game.file())) {
    generators.push_back(images);
    if (!keeps_root(images, /*swaps_stones=*/false) || !closure(generators, game.sites()))
      generators.pop_back();
  }
  std::optional<compiler::Mirror> mirror;
  for (const compiler::Mirror& candidate : compiler::mirrors_of(*game.file())) {
    if (!mirror && keeps_root(candidate.images, candidate.swaps_stones)) mirror = candidate;
  }
  return DenseShape::space_of(game, root, *closure(generators, game.sites()), mirror);
}

/// The most variables that a legal position has, as far as limits on counts tell.
int most_variables(const Game& game, const Position& root) {
  const rule_file::RuleFile& file = *game.file();
  std::array<int, 3> most = {0, game.sites(), game.sites()};
  int together =
      file.letters.size() > 2 ? static_cast<int>(game.rules().open_sites(root).size()) : 0;
  for (const auto& [ban, words] : file.bans) {
    if (ban.kind != rule_file::Condition::Kind::Count) continue;
    for (const State stone : {kLeft, kRight}) {
      if ((ban.states & just(stone)) != 0) most[stone] = std::min(most[stone], ban.least - 1);
    }
    if ((~ban.states & (just(kLeft) | just(kRight))) == 0)
      together = std::min(together, ban.least - 1);
  }
  return std::min(together, most[kLeft] + most[kRight]);
}

}  // namespace

std::optional<std::string> Schedule::objection(const Game& game,
                                               const std::optional<Position>& from) {
  if (game.file() == nullptr || game.sites() == 0) return "takes only games on cells or vertices";
  const int states = game.encoder().states(0);
  constexpr int kMostStates = 7;  // More would make too many sections.
  if (states > kMostStates) return fmt::format("takes up to {} kinds of stone", kMostStates - 1);
  if (!BlockSpace::fits(game.sites(), states))
    return "takes up to 64 sites; with three or four kinds of stone 32, and with "
           "more 21";
  const Position& root = from ? *from : game.start();
  int variables = most_variables(game, root);
  if (from && !compiler::trend_of_count(*game.file(), just(kLeft) | just(kRight)).rises)
    variables = std::min<int>(variables,
                              std::ranges::count(root, kLeft) + std::ranges::count(root, kRight));
  if (variables > DenseShape::kMostVariables)
    return fmt::format("takes positions of up to {} stones", DenseShape::kMostVariables);
  return std::nullopt;
}

Schedule::Schedule(const Game& game, const std::optional<Position>& from, bool with_depth)
    : file_(*game.file()),
      has_depth_(with_depth),
      shape_{space_for(game, from.value_or(game.start()))},
      fixed_stones_(game.rules().fixed_stones(from.value_or(game.start()))),
      left_out_(game.sites() + 1) {
  const BlockSpace::Counts at_root = space().counts(from.value_or(game.start()));
  const int open = std::reduce(at_root.begin(), at_root.end());
  for (int kind = 0; kind < space().kinds(); ++kind) {
    States states = 0;
    for (std::size_t state = 0; state < file_.letters.size(); ++state)
      states |= space().kind_of(state) == kind ? just(state) : 0;
    const compiler::Trend trend = compiler::trend_of_count(file_, states);
    signs_.push_back(trend.sign());
    if (!trend.rises && !trend.falls) constant_kinds_.push_back(kind);
    // Where stones are placed, a table has every way to fill the open sites, as with any engine.
    const bool is_bounded = from && file_.pieces_move;
    shape_.least.push_back(is_bounded && !trend.falls ? at_root[kind] : 0);
    shape_.most.push_back(is_bounded && !trend.rises ? at_root[kind] : open);
  }
  compile_moves();
  BlockSpace::Counts counts(space().kinds());
  counts[0] = open;
  list_sections(counts, 1);
  link_sections();
  const bool is_ever_undecided = std::ranges::any_of(tiers_, &Tier::has_moves_within);
  shape_.results = game.structure().can_be_drawn || is_ever_undecided ? 2 : 1;
}

std::size_t Schedule::planes_for(int longest) const {
  return shape_.results + (has_depth_ ? std::bit_width(static_cast<unsigned>(longest))
                                      : static_cast<int>(file_.stuck != Result::Loss));
}

bool tests_for_surrounded_chains(const rule_file::RuleFile& file) {
  const auto among = [](const std::vector<rule_file::RuleFile::Clause>& clauses) {
    return std::ranges::any_of(clauses, [](const rule_file::RuleFile::Clause& clause) {
      return clause.condition.kind == rule_file::Condition::Kind::Surrounded;
    });
  };
  return among(file.bans) ||
         std::ranges::any_of(file.endings, among, &rule_file::RuleFile::Ending::clauses);
}

double Schedule::work(const Tier& tier) const {
  // Roughly as Clobber, NoGo, Quixo and Teeko take on a Zen 5.
  constexpr double kSecondsForMove = 120e-9;
  constexpr double kSecondsForWord = 0.8e-9;
  const double flood_of_word =
      tests_for_surrounded_chains(file_) ? 0.12e-9 * space().sites() * space().sites() : 0;
  const double sweeps = has_depth_ ? 20 : 7;
  double seconds = 0;
  for (const Section& section : std::span(sections_).subspan(tier.begin, tier.end - tier.begin)) {
    // How many of some moves fit a block, if each site's kind were drawn by itself.
    const auto fitting = [&](const std::vector<Move>& moves) {
      double sum = 0;
      for (const Move& move : moves) {
        double chance = section.later[move.change] == kNowhere ? 0 : 1;
        for (int site = 0; site < space().sites() && chance > 0; ++site) {
          if ((move.tested & space().field_mask(site)) != 0)
            chance *= section.counts[space().kind_at(move.wanted, site)] /
                      std::reduce(section.counts.begin(), section.counts.end(), 0.0);
        }
        sum += chance;
      }
      return sum;
    };
    const double words = static_cast<double>(words_for(section.variables));
    const double exits =
        (fitting(moves_[0].exits) + 8) *
        (kSecondsForMove + kSecondsForWord * words * static_cast<double>(planes_for(15)));
    const double within =
        sweeps * fitting(moves_[0].within) * (kSecondsForMove + kSecondsForWord * words * 2);
    seconds += section.blocks * static_cast<double>(space().tables()) *
               (exits + within + flood_of_word * words);
  }
  return seconds;
}

bool Schedule::has_drawn_endings() const {
  return file_.stuck == Result::Draw || file_.full == Outcome::D || file_.both == Outcome::D ||
         std::ranges::count(file_.endings, Outcome::D, &rule_file::RuleFile::Ending::outcome) > 0;
}

int Schedule::progress(const BlockSpace::Counts& counts) const {
  return std::inner_product(counts.begin(), counts.end(), signs_.begin(), 0);
}

void Schedule::compile_moves() {
  for (const Side side : kSides) {
    for (const rule_file::Rewrite& rewrite : file_.rewrites[index(side)]) {
      Move move{&rewrite, 0, 0, 0};
      for (const auto [site, states] : rewrite.needs) {
        const int kind = space().kind_of(std::countr_zero(states));
        if (!space().is_open(site) || kind != space().kind_of(std::bit_width(states) - 1)) continue;
        move.tested |= space().field_mask(site);
        move.wanted |= space().field(site, kind);
      }
      BlockSpace::Counts change;
      for (int kind = 0; kind < space().kinds(); ++kind) {
        const auto count = [&](int /*site*/, State state) {
          return static_cast<int>(space().kind_of(state) == kind);
        };
        change.push_back(compiler::change_of(count, rewrite, std::ssize(file_.letters)).first);
      }
      move.change = std::ranges::find(changes_, change) - changes_.begin();
      if (move.change == changes_.size()) changes_.push_back(change);
      (progress(change) > 0 ? moves_[index(side)].exits : moves_[index(side)].within)
          .push_back(move);
    }
  }
}

/// Moves the empty sites to each further kind in turn.
void Schedule::list_sections(BlockSpace::Counts& counts, int kind) {
  if (kind == space().kinds()) return shape_.covers(counts) ? add_section(counts) : void();
  for (; counts[0] >= 0; --counts[0], ++counts[kind]) list_sections(counts, kind + 1);
  counts[0] += std::exchange(counts[kind], 0);
}

void Schedule::add_section(const BlockSpace::Counts& counts) {
  Count blocks = 1;
  for (int sites = 0; const int count : counts) {
    for (int i = 1; i <= count; ++i) blocks = blocks * ++sites / i;
  }
  const int variables = space().variables(counts);
  Section section{
      counts, variables, fixed_stones_ + std::reduce(counts.begin() + 1, counts.end()),
      blocks << variables,
      std::max(1.0, blocks.convert_to<double>() / static_cast<double>(space().group().size()))};
  if (has_legal_colouring(counts)) {
    sections_.push_back(std::move(section));
  } else {
    left_out_[section.stones] += section.arrangements;
  }
}

bool Schedule::has_legal_colouring(const BlockSpace::Counts& counts) const {
  const int variables = space().variables(counts);
  for (int others = 0; others <= variables; ++others) {
    const auto is_broken = [&](const rule_file::RuleFile::Clause& ban) {
      if (ban.condition.kind != rule_file::Condition::Kind::Count) return false;
      int count = 0;
      for (std::size_t state = 0; state < file_.letters.size(); ++state) {
        const int own = space().has_variables() && state == kRight
                            ? others
                            : counts[space().kind_of(state)] - (state == kLeft ? others : 0);
        count += (ban.condition.states & just(state)) != 0 ? own : 0;
      }
      return count >= ban.condition.least;
    };
    if (std::ranges::none_of(file_.bans, is_broken)) return true;
  }
  return false;
}

void Schedule::link_sections() {
  // Sections that differ in a count that no move changes have nothing to do with each other.
  const auto place = [&](const Section& section) {
    std::vector<int> key = {progress(section.counts)};
    for (const int kind : constant_kinds_) key.push_back(section.counts[kind]);
    return key;
  };
  std::ranges::stable_sort(sections_, std::greater{}, place);
  std::map<BlockSpace::Counts, std::size_t> numbers;
  for (std::size_t i = 0; i < sections_.size(); ++i) {
    numbers[sections_[i].counts] = i;
    sections_[i].later = sections_[i].earlier = std::vector(changes_.size(), kNowhere);
  }
  for (std::size_t i = 0; i < sections_.size(); ++i) {
    if (i == 0 || place(sections_[i]) != place(sections_[i - 1])) tiers_.push_back({i, i, false});
    tiers_.back().end = i + 1;
    sections_[i].last_tier = tiers_.size() - 1;
    for (std::size_t change = 0; change < changes_.size(); ++change) {
      BlockSpace::Counts counts = sections_[i].counts;
      std::ranges::transform(counts, changes_[change], counts.begin(), std::plus{});
      const auto later = numbers.find(counts);
      if (later == numbers.end()) continue;
      sections_[i].later[change] = later->second;
      sections_[later->second].earlier[change] = i;
      sections_[later->second].last_tier = tiers_.size() - 1;
      tiers_.back().has_moves_within |= progress(changes_[change]) == 0;
    }
  }
}

}  // namespace posdb::dense
