#pragma once

#include <string>

#include "generator/game/offers.h"
#include "generator/rule_file/rule_file.h"
#include "generator/rule_file/toml_table.h"

// A rule file in words, so that a player can read any game's rules, and they are the ones played.

namespace posdb::rule_file {

/// Words for the parts of a rule file that a ConditionReader has accepted.
class Phrasebook {
 public:
  /// The book has its board. The arguments must outlive it.
  Phrasebook(const RuleFile& book, const GameSpec& spec) : book_(book), spec_(spec) {}

  /// "a chain of X joins top and bottom".
  std::string condition(const toml::node& node) const;
  /// The same, in brackets where "and", "or" and "not" could be misread.
  std::string part(const toml::node& node) const;
  /// "places X on an empty cell".
  std::string move(const toml::node& node) const;

 private:
  std::string pattern(std::string_view text, bool turned) const;
  std::string held(const toml::table& table) const;
  std::string shape(const toml::node& node) const;

  const RuleFile& book_;
  const GameSpec& spec_;
};

Wording wording_of(const RuleFile& book);

/// These take any position, and give no words if they do not apply.
Reason why_illegal(const RuleFile& book, const Position& position);
Reason why_over(const RuleFile& book, const Position& position);

}  // namespace posdb::rule_file
