#pragma once

#include <string>
#include <vector>

namespace posdb {

/// The files that one command reads and writes, so that none is both, and none is written twice.
/// Paths are compared by the file that they lead to, through any link. Pipes, terminals and devices
/// have nothing to lose, and never clash. A clash throws InputError.
class FileRoles {
 public:
  /// Declares the files, if any, that the shell has put behind standard input and output.
  void add_standard_streams();

  void add_input(const std::string& path);
  /// Opening an output harms the files beside it, so the inputs are to be declared first.
  void add_output(const std::string& path);
  /// The same check, for an output that the command goes on to read.
  void check_output(const std::string& path) const;

 private:
  struct Use {
    std::string path;
    std::string description;  ///< For messages.
  };

  static void refuse_clash(const Use& output, const Use& other);

  std::vector<Use> inputs_;
  std::vector<Use> outputs_;
};

}  // namespace posdb
