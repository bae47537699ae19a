#pragma once

#include <memory>

#include "generator/game/formulas.h"
#include "generator/game/game_spec.h"
#include "generator/game/presentation.h"
#include "generator/game/rules.h"
#include "generator/game/structure.h"

namespace posdb {

namespace rule_file {
struct RuleFile;
}

/// All that is known of a game, in four parts. Code that needs one part should ask for that alone.
/// Immutable, so threads may share one.
class Game : public std::enable_shared_from_this<Game> {
 public:
  Game(GameSpec spec, std::shared_ptr<const Rules> rules, Formulas formulas, Structure structure,
       Presentation presentation, std::shared_ptr<const rule_file::RuleFile> file = nullptr)
      : spec_(std::move(spec)),
        rules_(std::move(rules)),
        formulas_(std::move(formulas)),
        structure_(std::move(structure)),
        presentation_(std::move(presentation)),
        file_(std::move(file)) {}

  const GameSpec& spec() const { return spec_; }
  const Rules& rules() const { return *rules_; }
  const Formulas& formulas() const { return formulas_; }
  const Structure& structure() const { return structure_; }
  const Presentation& presentation() const { return presentation_; }
  /// What they were compiled from, for an engine that compiles it in its own way. Null for Nim.
  const rule_file::RuleFile* file() const { return file_.get(); }

  const Encoder& encoder() const { return rules_->encoder(); }
  int sites() const { return encoder().sites(); }
  /// The sites that have names and are on the board, which leaves out any hands.
  int cells() const { return encoder().cells(); }
  bool has_hands() const { return encoder().hand() > 0; }
  SiteKind kind() const { return encoder().kind(); }
  const Position& start() const { return rules_->start(); }

  /// Throws InputError unless `position` gives each site a state that it can take.
  void check(const Position& position) const;

  /// The same game, with other formulas.
  Game with(Formulas formulas) const {
    return {spec_, rules_, std::move(formulas), structure_, presentation_, file_};
  }

 private:
  GameSpec spec_;
  std::shared_ptr<const Rules> rules_;
  Formulas formulas_;
  Structure structure_;
  Presentation presentation_;
  std::shared_ptr<const rule_file::RuleFile> file_;
};

using GamePtr = std::shared_ptr<const Game>;

}  // namespace posdb
