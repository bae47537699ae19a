#include "generator/symmetry/automorphisms.h"

#include <algorithm>
#include <numeric>

namespace posdb {
namespace {

class AutomorphismSearch {
 public:
  AutomorphismSearch(const Graph& graph, std::size_t most)
      : graph_(graph),
        most_(most),
        all_(graph.size()),
        images_(graph.size(), -1),
        used_(graph.size()) {
    std::iota(all_.begin(), all_.end(), 0);
    // Each next vertex has as many earlier neighbours as can be, which leaves it few images.
    std::vector<int> earlier(graph.size());
    while (order_.size() < all_.size()) {
      const int v = *std::ranges::max_element(all_, {}, [&](int w) { return earlier[w]; });
      order_.push_back(v);
      earlier[v] = -2 * graph.size();
      for (const int w : graph.neighbours(v)) ++earlier[w];
    }
  }

  std::vector<std::vector<int>> run() {
    extend(0);
    return found_;
  }

 private:
  /// Degrees match and edges go to edges, so a whole map is an automorphism.
  bool fits(int v, int image) {
    effort_ += graph_.degree(v) + 1;
    return !used_[image] && graph_.degree(v) == graph_.degree(image) &&
           std::ranges::all_of(graph_.neighbours(v), [&](int w) {
             return images_[w] < 0 || graph_.adjacent(image, images_[w]);
           });
  }

  void extend(std::size_t done) {
    constexpr std::size_t kMostEffort = 50'000'000;
    if (done == order_.size()) {
      if (images_ != all_) found_.push_back(images_);
      return;
    }
    const int v = order_[done];
    const auto anchor =
        std::ranges::find_if(graph_.neighbours(v), [&](int w) { return images_[w] >= 0; });
    for (const int image :
         anchor == graph_.neighbours(v).end() ? all_ : graph_.neighbours(images_[*anchor])) {
      if (found_.size() == most_ || effort_ > kMostEffort) break;
      if (!fits(v, image)) continue;
      used_[images_[v] = image] = true;
      extend(done + 1);
      used_[image] = false;
      images_[v] = -1;
    }
  }

  const Graph& graph_;
  std::size_t most_;
  std::vector<int> all_;
  std::vector<int> order_;
  std::vector<int> images_;
  std::vector<bool> used_;
  std::vector<std::vector<int>> found_;
  std::size_t effort_ = 0;
};

}  // namespace

std::vector<std::vector<int>> automorphisms(const Graph& graph, std::size_t most) {
  return AutomorphismSearch(graph, most).run();
}

}  // namespace posdb
