#include "tools/judge/process_tree.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <boost/scope_exit.hpp>
#include <cerrno>
#include <csignal>

#include "formats/io/file_system.h"

// The reaper sends two numbers: the error of starting the program, or 0; and then its status. As
// the fork of a process with threads, it may neither allocate nor throw.

namespace posdb::judge {
namespace {

void send_number(int socket, int number) { ::send(socket, &number, sizeof number, MSG_NOSIGNAL); }

std::optional<int> receive_number(int socket) {
  int number = 0;
  if (TEMP_FAILURE_RETRY(::recv(socket, &number, sizeof number, 0)) <= 0) return std::nullopt;
  return number;
}

/// Returns whether it had any.
bool kill_children() {
  const int list = ::open("/proc/thread-self/children", O_RDONLY);
  bool any = false;
  pid_t child = 0;
  for (char digit = 0; ::read(list, &digit, 1) == 1;) {
    if (digit == ' ') any |= ::kill(child, SIGKILL) == 0;
    child = digit == ' ' ? 0 : 10 * child + (digit - '0');
  }
  ::close(list);
  return any;
}

/// `start` starts the program as posix_spawn does.
template <class Start>
[[noreturn]] void be_reaper(int socket, const Start& start) {
  // It is to outlast whatever ends its parent, or its parent's group.
  sigset_t signals;
  sigfillset(&signals);
  ::sigprocmask(SIG_BLOCK, &signals, nullptr);
  ::setpgid(0, 0);
  std::signal(SIGCHLD, SIG_DFL);
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  pid_t program = 0;
  send_number(socket, start(program));
  socket = ::dup2(socket, 0);
  ::closefrom(1);

  std::array<pollfd, 2> events = {{{socket, POLLIN}, {::signalfd(-1, &signals, 0), POLLIN}}};
  while (::poll(events.data(), events.size(), -1) > 0 && events[0].revents == 0) {
    if (signalfd_siginfo signal{}; ::read(events[1].fd, &signal, sizeof signal) < 0) break;
    int status = 0;
    for (pid_t child = 0; (child = ::waitpid(-1, &status, WNOHANG)) > 0;) {
      if (child != program) continue;
      send_number(socket, status);
      program = 0;
    }
  }
  if (program != 0) ::kill(-program, SIGKILL);  // Most trees go at this one stroke.
  while (kill_children()) ::wait(nullptr);
  ::_exit(0);
}

}  // namespace

ProcessTree::ProcessTree(std::vector<std::string> words, int streams, const std::string& name) {
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw_system_error(name, "start");
  socket_ = ends[0];

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  BOOST_SCOPE_EXIT_ALL(&) {
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
  };
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO})
    posix_spawn_file_actions_adddup2(&actions, streams, stream);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

  reaper_ = ::fork();
  if (reaper_ == 0) {
    be_reaper(ends[1], [&](pid_t& program) {
      return ::posix_spawnp(&program, pointers[0], &actions, &attributes, pointers.data(), environ);
    });
  }
  int error = errno;
  ::close(ends[1]);
  if (reaper_ > 0) error = receive_number(socket_).value_or(ECHILD);
  if (error == 0) return;
  end();
  errno = error;
  throw_system_error(name, "start");
}

ProcessTree::~ProcessTree() { end(); }

void ProcessTree::end() const {
  ::close(socket_);
  if (reaper_ > 0) TEMP_FAILURE_RETRY(::waitpid(reaper_, nullptr, 0));
}

std::optional<int> ProcessTree::status(int milliseconds) {
  if (pollfd ending{socket_, POLLIN}; !status_ && ::poll(&ending, 1, milliseconds) > 0)
    status_ = receive_number(socket_);
  return status_;
}

}  // namespace posdb::judge
