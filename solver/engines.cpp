#include "solver/engines.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <vector>

#include "formats/text/strings.h"
#include "posdb/error.h"
#include "solver/book/engine.h"
#include "solver/dense/engine.h"
#include "solver/diagram/engine.h"
#include "solver/frontier/engine.h"

namespace posdb {
namespace {

template <class Kind>
const Kind kEngine{};

constexpr auto kEngines = std::to_array<const Engine*>({
    &kEngine<frontier::FrontierEngine>,
    &kEngine<dense::DenseEngine>,
    &kEngine<diagram::DiagramEngine>,
    &kEngine<book::SearchEngine>,
});

}  // namespace

std::span<const Engine* const> engines() { return kEngines; }

const Engine& engine_named(std::string_view name) {
  std::vector<std::string_view> names = {"auto"};
  for (const Engine* engine : kEngines) {
    if (engine->name() == name) return *engine;
    names.push_back(engine->name());
  }
  std::ranges::sort(names);
  throw InputError(fmt::format("{} is not {} or {}", quote(name),
                               fmt::join(names.begin(), names.end() - 1, ", "), names.back()));
}

std::optional<std::string> parse_engine(std::string_view text) {
  if (text == "auto") return std::nullopt;
  return std::string(engine_named(text).name());
}

const Engine& choose_engine(const Game& game, const JobOptions& options) {
  const Engine* const for_book = options.opening ? &kEngine<book::SearchEngine> : nullptr;
  const Engine* const named = options.engine ? &engine_named(*options.engine) : for_book;
  if (options.opening && named != for_book)
    throw InputError("an opening book is made by search; leave `engine` out");
  const Engine* able = nullptr;
  std::vector<std::string> objections;
  for (const Engine* engine : named == nullptr ? engines() : std::span(&named, 1)) {
    if (const auto objection = engine->objection(game, options)) {
      objections.push_back(fmt::format("the {} engine {}", engine->name(), *objection));
    } else if (engine == named || engine->suits(game, options)) {
      return *engine;
    } else if (able == nullptr) {
      able = engine;
    }
  }
  if (able == nullptr) throw InputError(fmt::format("{}", fmt::join(objections, "; ")));
  return *able;
}

}  // namespace posdb
