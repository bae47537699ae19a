#pragma once

#include <string>
#include <vector>

#include "generator/families/registry.h"

namespace posdb::judge {

/// Tells solvers which game they are to play. A name such as rules:mine.toml will not do once its
/// file is edited or gone, so they then get the name of a copy, which lasts as long as this object.
class GameSetting {
 public:
  /// The arguments must outlive it.
  GameSetting(const GameSpec& spec, const Registry& registry) : spec_(spec), registry_(registry) {}
  GameSetting(const GameSetting&) = delete;
  GameSetting& operator=(const GameSetting&) = delete;
  ~GameSetting();

  /// NAME=VALUE, for the environment of a solver that starts now.
  std::vector<std::string> environment();

 private:
  bool reads_as_the_game(const std::string& name) const;
  /// Returns the path by which other processes can read it.
  std::string share(const std::string& text);

  const GameSpec& spec_;
  const Registry& registry_;
  std::string name_ = spec_.name;
  std::vector<int> descriptors_;
};

}  // namespace posdb::judge
