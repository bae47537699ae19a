#include "formats/io/lock_link.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <climits>
#include <csignal>
#include <cstdio>
#include <filesystem>

#include "formats/io/file_system.h"
#include "posdb/error.h"

namespace posdb {
namespace {

std::string link_for(const std::string& path) { return path + ".writer"; }

/// What a link of this machine's starts with.
std::string host_prefix() {
  std::array<char, HOST_NAME_MAX + 1> name{};
  ::gethostname(name.data(), HOST_NAME_MAX);
  return std::string(name.data()) + ':';
}

/// Empty if there is no such link.
std::string holder_of(const std::string& link) {
  std::error_code ignored;
  return std::filesystem::read_symlink(link, ignored);
}

bool is_dead(const std::string& holder) {
  if (holder.empty() || !holder.starts_with(host_prefix())) return false;
  pid_t process = 0;
  std::from_chars(&holder[host_prefix().size()], holder.data() + holder.size(), process);
  return process > 0 && ::kill(process, 0) != 0 && errno == ESRCH;
}

bool try_to_link(const std::string& link) {
  if (::symlink((host_prefix() + std::to_string(::getpid())).c_str(), link.c_str()) == 0)
    return true;
  if (errno != EEXIST) throw_system_error(link, "create");
  // Two processes may both find the holder dead, so replacing the link takes a lock of its own.
  const std::string holder = holder_of(link);
  const std::string replacement = link + '~';
  if (!is_dead(holder) || !try_to_link(replacement)) return false;
  if (holder_of(link) == holder && std::rename(replacement.c_str(), link.c_str()) == 0) return true;
  ::unlink(replacement.c_str());
  return false;
}

}  // namespace

LockLink::LockLink(const std::string& path) : link_(link_for(path)) {
  if (try_to_link(link_)) return;
  throw FileError(
      fmt::format("{}: another job is writing it ({}); wait for that job, or if it has ended, "
                  "remove {}",
                  path, holder_of(link_), link_));
}

LockLink::~LockLink() { ::unlink(link_.c_str()); }

void LockLink::clear(const std::string& path) noexcept {
  try {
    if (is_dead(holder_of(link_for(path)))) const LockLink taken_over(path);
  } catch (const std::exception&) {
    return;  // Another process was quicker.
  }
}

bool has_local_locks(std::string_view mount) {
  const std::string options = fmt::format(",{},", mount.substr(mount.rfind(' ') + 1));
  return std::ranges::any_of(
      std::array{",nolock,", ",local_lock=all,", ",local_lock=flock,", ",localflock,"},
      [&](const char* option) { return options.find(option) != std::string::npos; });
}

}  // namespace posdb
