#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/io/file_roles.h"
#include "posdb/error.h"

namespace posdb {
class Registry;
class Communicator;
}  // namespace posdb

namespace posdb::cli {

// Exit statuses.
inline constexpr int kDone = 0;
inline constexpr int kFailed = 1;
inline constexpr int kWrongUsage = 2;
inline constexpr int kResumable = 75;

struct UsageError : Error {
  using Error::Error;
};

/// An option, such as "-o,--output", or an operand, such as "TABLE".
struct Parameter {
  enum class Kind : std::uint8_t { Flag, Optional, Required, Many, Repeated };

  std::string_view names;
  Kind kind;
  std::string_view value;  ///< What help calls an option's value.
  std::string_view help;

  /// The last of its names.
  std::string_view key() const { return names.substr(names.rfind(',') + 1); }
};

constexpr Parameter flag(std::string_view names, std::string_view help) {
  return {names, Parameter::Kind::Flag, "", help};
}
constexpr Parameter option(std::string_view names, std::string_view value, std::string_view help) {
  return {names, Parameter::Kind::Optional, value, help};
}
constexpr Parameter operand(std::string_view name, std::string_view help,
                            Parameter::Kind kind = Parameter::Kind::Required) {
  return {name, kind, "", help};
}

/// What the user gave a command.
class Arguments {
 public:
  Arguments(std::span<const Parameter> parameters, const Registry& registry,
            Communicator* communicator)
      : parameters_(parameters), registry_(registry), communicator_(communicator) {}

  /// The games that the program knows.
  const Registry& registry() const { return registry_; }

  /// The ranks that the program leads, if there are others.
  Communicator* communicator() const { return communicator_; }

  /// The files that the command reads and writes. Copies share them.
  FileRoles& files() const { return *files_; }

  void set(const Parameter& parameter, std::vector<std::string> values) {
    given_[parameter.key()] = std::move(values);
  }

  bool has(const Parameter& parameter) const { return given_.contains(parameter.key()); }
  /// The parameter must be given or required.
  const std::string& operator[](const Parameter& parameter) const {
    return given_.at(parameter.key()).back();
  }
  std::vector<std::string> all(const Parameter& parameter) const {
    return has(parameter) ? given_.at(parameter.key()) : std::vector<std::string>{};
  }

  /// `parse` of an option's value, if it was given. A value that `parse` refuses is wrong usage.
  template <class Parse>
  auto parsed(const Parameter& parameter, Parse parse) const -> std::optional<decltype(parse(""))> {
    if (!has(parameter)) return std::nullopt;
    try {
      return parse((*this)[parameter]);
    } catch (const InputError& error) {
      throw UsageError(std::string(parameter.key()) + ": " + error.what());
    }
  }

  /// A whole number in a range, if it was given.
  std::optional<int> number(const Parameter& parameter, int least, int most) const;

  /// The same, as if one parameter had not been given.
  Arguments without(const Parameter& parameter) const {
    Arguments rest = *this;
    rest.given_.erase(parameter.key());
    return rest;
  }

  /// The same, as if a flag had been given too.
  Arguments with(const Parameter& flag) const {
    Arguments more = *this;
    more.set(flag, {""});
    return more;
  }

  /// Throws UsageError if both were given.
  void exclude(const Parameter& one, const Parameter& other) const;
  /// Throws UsageError if one was given without the other.
  void need(const Parameter& one, const Parameter& other) const;

  /// A message of the library, with each `setting_name` as this command's --setting-name.
  std::string with_flags(std::string message) const;

 private:
  std::span<const Parameter> parameters_;
  const Registry& registry_;
  Communicator* communicator_;
  std::shared_ptr<FileRoles> files_ = std::make_shared<FileRoles>();
  std::map<std::string_view, std::vector<std::string>> given_;
};

struct Command {
  std::string_view name;
  std::string_view summary;
  std::string_view example;
  std::vector<Parameter> parameters;
  /// Returns the exit status.
  int (*run)(const Arguments&);
  std::string_view task;  ///< Its heading in the help.
};

}  // namespace posdb::cli
