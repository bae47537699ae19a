#include "tools/judge/game_setting.h"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <filesystem>

#include "formats/io/file_system.h"
#include "formats/notation/game_json.h"
#include "formats/notation/game_name.h"
#include "posdb/error.h"

namespace posdb::judge {

GameSetting::~GameSetting() {
  for (const int descriptor : descriptors_) ::close(descriptor);
}

std::vector<std::string> GameSetting::environment() {
  // A rule file's text is the form that a solver knows, but it too may name a file.
  if (!spec_.definition.empty() && descriptors_.empty() && !reads_as_the_game(name_))
    name_ = "rules:" + share(spec_.definition);
  if (!name_.starts_with("json:") && !reads_as_the_game(name_))
    name_ = "json:" + share(game_in_json(spec_));
  return {"POSDB_GAME=" + name_, fmt::format("POSDB_MISERE={:d}", spec_.misere)};
}

bool GameSetting::reads_as_the_game(const std::string& name) const {
  // A pipe cannot be read again, and a solver has descriptors of its own.
  const auto expect_lasting_file = [](const std::string& path) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored) ||
                                 path == "/dev/stdin" || path.starts_with("/dev/fd/"))
      throw InputError("a solver could not read it");
  };
  try {
    const GameOptions options{
        .misere = spec_.misere, .registry = &registry_, .reading = expect_lasting_file};
    return parse_game(name, options)->spec().same_game(spec_);
  } catch (const Error&) {
    return false;
  }
}

std::string GameSetting::share(const std::string& text) {
  const int descriptor = descriptors_.emplace_back(::memfd_create("posdb-game", MFD_CLOEXEC));
  if (descriptor < 0 || ::write(descriptor, text.data(), text.size()) != std::ssize(text))
    throw_system_error("the solvers' copy of the game", "write");
  return fmt::format("/proc/{}/fd/{}", ::getpid(), descriptor);
}

}  // namespace posdb::judge
