#pragma once

#include <map>

#include "formats/notation/notation.h"
#include "formats/table/table_reader.h"
#include "tools/web/search_queue.h"

namespace posdb::web {

struct Response {
  unsigned status = 200;
  std::string_view type = "application/json";
  std::string body;
};

/// A response with a reason, in JSON.
Response refusal(unsigned status, std::string_view reason);

/// What the server offers: the JSON API and the page. It knows nothing of sockets, and opens no
/// file.
class Site {
 public:
  /// Throws InputError if the name is taken.
  void add(const std::string& name, std::unique_ptr<const TableReader> table);
  /// The same for a game that is searched, with or without a book. The engine thinks about a move
  /// for `seconds`, and the search keeps to `memory`, as in Resources.
  void add_searched(const std::string& name, const GamePtr& game,
                    std::unique_ptr<const TableReader> book, double seconds, std::size_t memory);

  /// The response to a GET of a path with its query. Thread-safe.
  Response get(std::string_view target) const;

 private:
  using Query = std::map<std::string, std::string, std::less<>>;

  struct Served {
    std::string name;
    std::unique_ptr<const TableReader> table;  ///< With a search, its book, or null.
    std::unique_ptr<SearchQueue> search;       ///< Null if the table answers alone.
    Notation notation;
    std::string outline;
  };

  void insert(Served served, const std::string& identity);
  Response route(std::string_view path, const Query& query) const;
  std::string list() const;
  std::string catalogue() const;

  std::vector<Served> tables_;
  /// Of all the names and tables. By it an open page learns that the server has others now.
  std::string digest_;
};

}  // namespace posdb::web
