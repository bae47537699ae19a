#include "tools/judge/usage.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <vector>

#include "formats/text/strings.h"

// A process may end at any moment, and then its files read as empty.

namespace posdb::judge {
namespace {

std::string about(pid_t process, std::string_view file) {
  std::ifstream in(fmt::format("/proc/{}/{}", process, file));
  std::string text;
  std::getline(in, text, '\0');
  return text;
}

std::vector<pid_t> with_descendants(pid_t process) {
  std::vector<pid_t> family = {process};
  std::error_code ended;
  for (std::size_t i = 0; i < family.size(); ++i) {
    for (std::filesystem::directory_iterator thread(fmt::format("/proc/{}/task", family[i]), ended),
         end;
         thread != end; thread.increment(ended)) {
      const std::string children =
          about(family[i], ("task" / thread->path().filename() / "children").string());
      for (const std::string_view child : words(children))
        family.push_back(parse_natural(child).value_or(0));
    }
  }
  return family;
}

/// Its own, and that of the children that it has waited for.
double processor_seconds_of(pid_t process) {
  clockid_t clock = 0;
  timespec own{};
  if (::clock_getcpuclockid(process, &clock) == 0) ::clock_gettime(clock, &own);
  const std::string stat = about(process, "stat");
  const auto fields = words(std::string_view(stat).substr(stat.rfind(')') + 1));
  constexpr std::size_t kChildrenUser = 13;  // Then the system's, in ticks; see proc(5).
  const double ticks = fields.size() <= kChildrenUser + 1
                           ? 0
                           : parse_natural(fields[kChildrenUser]).value_or(0) +
                                 parse_natural(fields[kChildrenUser + 1]).value_or(0);
  return static_cast<double>(own.tv_sec) + 1e-9 * static_cast<double>(own.tv_nsec) +
         ticks / static_cast<double>(::sysconf(_SC_CLK_TCK));
}

std::uint64_t peak_bytes_of(pid_t process) {
  const std::string status = about(process, "status");
  const auto fields = words(status);
  const auto label = std::ranges::find(fields, "VmHWM:");
  return fields.end() - label < 2 ? 0 : std::uint64_t{1024} * parse_natural(label[1]).value_or(0);
}

}  // namespace

UsageMeter::UsageMeter(pid_t process) : process_(process) {
  for (const pid_t member : with_descendants(process)) {
    std::ofstream(fmt::format("/proc/{}/clear_refs", member)) << 5;  // Forgets its earlier peak.
    processor_seconds_ += processor_seconds_of(member);
  }
  began_ = std::chrono::steady_clock::now();
}

Usage UsageMeter::read() const {
  Usage usage{seconds(), -processor_seconds_};
  for (const pid_t member : with_descendants(process_)) {
    usage.processor_seconds += processor_seconds_of(member);
    if (member != process_) usage.peak_bytes += peak_bytes_of(member);
  }
  usage.processor_seconds = std::max(usage.processor_seconds, 0.0);
  return usage;
}

}  // namespace posdb::judge
