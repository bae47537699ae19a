#include "solver/dense/schedule.h"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "generator/compiler/progress.h"
#include "solver/dense/hand_plan.h"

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
    for (int site = 0; site < game.cells(); ++site) {
      const States seen = swaps_stones ? rule_file::swapped(just(root[site])) : just(root[site]);
      if (!game.rules().is_open(root, site) && seen != just(root[images[site]])) return false;
    }
    return true;
  };
  std::vector<Permutation> generators;
  for (const Permutation& images : compiler::symmetries_of(*game.file())) {
    generators.push_back(images);
    if (!keeps_root(images, /*swaps_stones=*/false) || !closure(generators, game.cells()))
      generators.pop_back();
  }
  std::optional<compiler::Mirror> mirror;
  for (const compiler::Mirror& candidate : compiler::mirrors_of(*game.file())) {
    if (!mirror && keeps_root(candidate.images, candidate.swaps_stones)) mirror = candidate;
  }
  return DenseShape::space_of(game, root, *closure(generators, game.cells()), mirror);
}

}  // namespace

std::optional<std::string> Schedule::objection(const Game& game,
                                               const std::optional<Position>& from) {
  if (game.file() == nullptr || game.cells() == 0) return "takes only games on cells or vertices";
  const int states = game.encoder().states(0);
  constexpr int kMostStates = 7;  // More would make too many sections.
  if (states > kMostStates) return fmt::format("takes up to {} kinds of stone", kMostStates - 1);
  if (!BlockSpace::fits(game.cells(), states))
    return "takes up to 64 sites; with three or four kinds of stone 32, and with "
           "more 21";
  const Position& root = from ? *from : game.start();
  constexpr States kVariables = just(kLeft) | just(kRight);
  int variables = states == 2 ? 0
                              : std::min<int>(game.file()->most_sites_in(kVariables),
                                              std::ssize(game.rules().open_sites(root)));
  if ((from || game.has_hands()) && !compiler::trend_of_count(*game.file(), kVariables).rises) {
    const auto cells = std::span(root).first(game.cells());
    variables = std::min<int>(variables, std::ranges::count(cells, kLeft) +
                                             std::ranges::count(cells, kRight) +
                                             std::reduce(root.begin() + game.cells(), root.end()));
  }
  if (variables > DenseShape::kMostVariables)
    return fmt::format("takes positions of up to {} stones", DenseShape::kMostVariables);
  return std::nullopt;
}

Schedule::Schedule(const Game& game, const std::optional<Position>& from, bool with_depth)
    : file_(*game.file()),
      has_depth_(with_depth),
      shape_{space_for(game, from.value_or(game.start()))},
      fixed_stones_(game.rules().fixed_stones(from.value_or(game.start()))),
      left_out_(game.cells() + 1) {
  const BlockSpace::Counts at_root = space().counts(from.value_or(game.start()));
  const int open = std::reduce(at_root.begin(), at_root.begin() + space().kinds());
  for (int kind = 0; kind < space().kinds(); ++kind) {
    States states = 0;
    for (std::size_t state = 0; state < file_.letters.size(); ++state)
      states |= space().kind_of(state) == kind ? just(state) : 0;
    const compiler::Trend trend = compiler::trend_of_count(file_, states);
    signs_.push_back(trend.sign());
    if (!trend.rises && !trend.falls) constant_kinds_.push_back(kind);
    // Where stones are placed, a table has every way to fill the open sites, as with any engine.
    const bool is_bounded = (from || file_.hand > 0) && file_.pieces_move;
    const int total = space().total(at_root, kind);
    shape_.least.push_back(is_bounded && !trend.falls ? total : 0);
    shape_.most.push_back(is_bounded && !trend.rises ? total : open + 2 * file_.hand);
  }
  compile_moves();
  BlockSpace::Counts counts(at_root.size());
  counts[0] = open;
  if (file_.hand == 0) {
    list_sections(counts, 1);
  } else {
    const HandPlan plan(file_, space().hands(at_root), space().mirror().has_value());
    shape_.hands.assign(plan.covered.begin(), plan.covered.end());
    for (const Hands hands : plan.stored) {
      std::ranges::copy(hands, counts.end() - 2);
      list_sections(counts, 1);
    }
  }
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

/// How many options a move gives a block, if each site's kind were drawn by itself.
double Schedule::options(const Section& section, const Move& move) const {
  if (!section.allows(move)) return 0;
  const double sites =
      std::reduce(section.counts.begin(), section.counts.begin() + space().kinds());
  double chance = 1;
  for (int site = 0; site < space().sites(); ++site) {
    if ((move.tested & space().field_mask(site)) != 0)
      chance *= section.counts[space().kind_at(move.wanted, site)] / sites;
  }
  if (!move.captures) return chance;
  double closed = 0;
  for (const rule_file::Term& term : move.closers)
    closed += std::pow(section.variables / sites, term.size() - 1);
  return chance * closed * section.variables;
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
    const auto fitting = [&](const std::vector<Move>& moves) {
      double sum = 0;
      for (const Move& move : moves) sum += options(section, move);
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
  int sum = 0;
  for (int kind = 0; kind < space().kinds(); ++kind)
    sum += signs_[kind] * space().total(counts, kind);
  return sum;
}

bool Schedule::is_exit(const BlockSpace::Counts& change) const {
  return progress(change) > 0 || space().total(change, 1) < change[1];
}

void Schedule::compile_moves() {
  for (const Side side : kSides) {
    for (const rule_file::Rewrite& rewrite : file_.rewrites[index(side)]) {
      Move move{&rewrite, 0, 0, 0, {}};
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
      if (file_.hand > 0) change.resize(change.size() + 2);
      if (file_.draws(rewrite, side)) --change[space().kinds() + index(side)];
      if (const auto arrival = arrival_of(rewrite, stone(side)); arrival && !file_.captures.empty())
        move.closers = terms_through(file_.captures[index(side)].after.terms, *arrival);
      add_move(side, move, change);
      if (move.closers.empty()) continue;
      move.captures = true;
      ++change[0];
      --change[1];
      add_move(side, move, change);
    }
    for (int site = 0; site < space().sites() && !file_.captures.empty(); ++site)
      shelters_[index(side)].push_back(
          terms_through(file_.captures[index(side)].spares.terms, site));
  }
}

void Schedule::add_move(Side side, Move move, const BlockSpace::Counts& change) {
  move.change = std::ranges::find(changes_, change) - changes_.begin();
  if (move.change == changes_.size()) changes_.push_back(change);
  (is_exit(change) ? moves_[index(side)].exits : moves_[index(side)].within)
      .push_back(std::move(move));
}

/// Moves the empty sites to each further kind in turn.
void Schedule::list_sections(BlockSpace::Counts& counts, int kind) {
  if (kind == space().kinds())
    return shape_.is_within_bounds(counts) ? add_section(counts) : void();
  for (; counts[0] >= 0; --counts[0], ++counts[kind]) list_sections(counts, kind + 1);
  counts[0] += std::exchange(counts[kind], 0);
}

void Schedule::add_section(const BlockSpace::Counts& counts) {
  Count blocks = 1;
  const auto kinds = std::span(counts).first(space().kinds());
  for (int sites = 0; const int count : kinds) {
    for (int i = 1; i <= count; ++i) blocks = blocks * ++sites / i;
  }
  const int variables = space().variables(counts);
  Section section{
      counts, variables, fixed_stones_ + std::reduce(kinds.begin() + 1, kinds.end()),
      blocks << variables,
      std::max(1.0, blocks.convert_to<double>() / static_cast<double>(space().group().size()))};
  if (survey_colourings(section)) {
    sections_.push_back(std::move(section));
  } else if (shape_.covers(counts)) {
    left_out_[section.stones] += section.arrangements;
  }
}

/// Goes through the numbers of X and O that a section can have. False if all are illegal.
bool Schedule::survey_colourings(Section& section) const {
  const Hands hands = file_.hand > 0 ? space().hands(section.counts) : Hands{};
  section.guards.resize(file_.guards.size());
  bool has_legal = false;
  for (int others = 0; others <= section.variables; ++others) {
    std::vector<int> counts(file_.letters.size());
    for (std::size_t state = 0; state < counts.size(); ++state)
      counts[state] = section.counts[space().kind_of(state)];
    if (space().has_variables())
      std::tie(counts[kLeft], counts[kRight]) = std::pair(section.variables - others, others);
    for (int site = 0; site < space().sites(); ++site)
      counts[space().fixed_state(site)] += space().is_open(site) ? 0 : 1;
    const auto holds = [&](const rule_file::Condition& condition) {
      return by_counts(condition, hands, counts) == true;
    };
    if (holds(file_.illegal)) continue;
    has_legal = true;
    if (std::ranges::any_of(file_.endings, holds, &rule_file::RuleFile::Ending::condition))
      continue;
    for (std::size_t guard = 0; guard < file_.guards.size(); ++guard) {
      if (by_counts(file_.guards[guard], hands, counts) != false) section.guards[guard] = true;
    }
    section.may_lack[index(Side::Left)] |= others == section.variables;
    section.may_lack[index(Side::Right)] |= others == 0;
  }
  return has_legal;
}

void Schedule::link_sections() {
  // Sections that differ in a count that no move changes have nothing to do with each other.
  const auto place = [&](const Section& section) {
    std::vector<int> key = {section.counts[1] - space().total(section.counts, 1),
                            progress(section.counts)};
    for (const int kind : constant_kinds_) key.push_back(space().total(section.counts, kind));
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
    if (shape_.covers(sections_[i].counts))
      sections_[i].passed = numbers.at(space().stored(sections_[i].counts, Side::Right));
    for (std::size_t change = 0; change < changes_.size(); ++change) {
      BlockSpace::Counts counts = sections_[i].counts;
      std::ranges::transform(counts, changes_[change], counts.begin(), std::plus{});
      const auto later = numbers.find(space().stored(counts, Side::Right));
      if (later == numbers.end()) continue;
      sections_[i].later[change] = later->second;
      sections_[later->second].earlier[change] = i;
      sections_[later->second].last_tier = tiers_.size() - 1;
    }
    for (const Moves& own : std::span(moves_).first(space().tables()))
      tiers_.back().has_moves_within |= std::ranges::any_of(
          own.within, [&](const Move& move) { return sections_[i].allows(move); });
  }
}

}  // namespace posdb::dense
