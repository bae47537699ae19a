#include "formats/picture/graph_layout.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "generator/sampling/random.h"

// Stress majorisation, since the Kamada-Kawai layout in Boost.Graph needs a connected graph.

namespace posdb {
namespace {

using Place = std::complex<double>;
using Places = std::vector<Place>;

/// Steps along edges. Separate components keep a little apart.
std::vector<std::vector<double>> distances(const Graph& graph) {
  std::vector<std::vector<double>> all(graph.size());
  for (int from = 0; from < graph.size(); ++from)
    std::ranges::copy(graph.distances(from), std::back_inserter(all[from]));
  for (auto& row : all) std::ranges::replace(row, -1, 1 + std::sqrt(graph.size()));
  return all;
}

/// Moves each vertex to where its distances on the page best match those in the graph.
void relax(Places& places, const std::vector<std::vector<double>>& wanted, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t v = 0; v < places.size(); ++v) {
      Place sum = 0;
      double weights = 0;
      for (std::size_t w = 0; w < places.size(); ++w) {
        if (w == v) continue;
        // Far pairs weigh as much as near ones at first, which unfolds the graph.
        const double weight = 2 * round < rounds ? 1 : 1 / (wanted[v][w] * wanted[v][w]);
        const Place apart = places[v] - places[w];
        sum += weight * (places[w] + wanted[v][w] * apart / (std::sqrt(std::norm(apart)) + 1e-9));
        weights += weight;
      }
      places[v] = sum / weights;
    }
  }
}

/// Each vertex on a line, by its distances from two far ends. From a random start, a long graph
/// stays curled; from this one it is straight.
Places stretched(const std::vector<std::vector<double>>& wanted, Random& random) {
  const auto furthest_from = [&](std::size_t v) {
    return static_cast<std::size_t>(std::ranges::max_element(wanted[v]) - wanted[v].begin());
  };
  const std::size_t end = furthest_from(0);
  const std::size_t other_end = furthest_from(end);
  Places places(wanted.size());
  for (std::size_t v = 0; v < places.size(); ++v) {
    // A little off the line, so that vertices at one place can part.
    places[v] = {(wanted[end][v] - wanted[other_end][v]) / 2,
                 static_cast<double>(random() % 1000) * 1e-6};
  }
  return places;
}

/// Turns the longest extent to the horizontal, with the first vertex on the left.
void level(Places& places) {
  Place centre = 0;
  for (const Place place : places) centre += place / static_cast<double>(places.size());
  Place moment = 0;
  for (const Place place : places) moment += (place - centre) * (place - centre);
  Place turn = std::polar(1.0, -std::arg(moment) / 2);
  if (((places[0] - centre) * turn).real() > 0) turn = -turn;
  for (Place& place : places) place = (place - centre) * turn;
}

Places rings(int vertices, int count) {
  Places places;
  const int each = vertices / count;
  for (int v = 0; v < vertices; ++v) {
    const int ring = v / each;
    places.push_back(std::polar(
        1 - 0.45 * ring, 2 * std::numbers::pi * (static_cast<double>(v % each) / each - 0.25)));
  }
  return places;
}

/// Whether the graph is the same after both rings turn by a step. If not, as with a path, two rings
/// show a pattern that it does not have.
bool fits_two_rings(const Graph& graph) {
  const int each = graph.size() / 2;
  const auto next = [&](int v) { return v - v % each + (v + 1) % each; };
  return graph.size() % 2 == 0 && std::ranges::all_of(graph.edges(), [&](const auto& edge) {
           return graph.adjacent(next(edge[0]), next(edge[1]));
         });
}

/// Scales so that the closest vertices are 1 apart. False if that would make the picture huge.
bool spread(Places& places) {
  double closest = INFINITY;
  double furthest = 0;
  for (std::size_t v = 0; v < places.size(); ++v) {
    for (std::size_t w = 0; w < v; ++w) {
      closest = std::min(closest, std::abs(places[v] - places[w]));
      furthest = std::max(furthest, std::abs(places[v] - places[w]));
    }
  }
  for (Place& place : places) place /= closest;
  return furthest < 2 * static_cast<double>(places.size()) * closest;
}

double clutter(const Places& places, const std::vector<std::vector<int>>& edges) {
  constexpr double kClearance = 0.3;
  constexpr double kThroughVertex = 6;
  double total = 0;
  for (const auto& edge : edges) {
    // A point as seen from the edge, which runs from 0 to 1.
    const Place along = places[edge[1]] - places[edge[0]];
    const auto seen = [&](int v) { return (places[v] - places[edge[0]]) / along; };
    for (int v = 0; v < std::ssize(places); ++v) {
      const Place p = seen(v);
      if (v != edge[0] && v != edge[1] && p.real() > 0 && p.real() < 1 &&
          std::abs(p.imag() * along) < kClearance)
        total += kThroughVertex;
    }
    for (const auto& other : edges) {
      const Place p = seen(other[0]);
      const Place q = seen(other[1]);
      if (p.imag() * q.imag() >= -1e-9) continue;
      const double at = std::lerp(p.real(), q.real(), p.imag() / (p.imag() - q.imag()));
      if (at > 1e-6 && at < 1 - 1e-6) total += 0.5;
    }
  }
  return total;
}

}  // namespace

std::vector<Point> lay_out(const Graph& graph) {
  const int size = graph.size();
  if (size <= 1) return std::vector<Point>(size);
  Places best = rings(size, 1);
  spread(best);
  constexpr std::size_t kHopelesslyDense = 2000;
  if (const auto edges = graph.edges(); edges.size() < kHopelesslyDense) {
    const auto wanted = distances(graph);
    double least = clutter(best, edges) + 0.25;  // In a tie, the ring gives way.
    const auto consider = [&](Places places, double handicap) {
      if (!spread(places)) return;
      if (const double cost = clutter(places, edges) * handicap; cost < least) {
        least = cost;
        best = std::move(places);
      }
    };
    // A regular figure is worth a few crossings.
    if (size >= 8 && fits_two_rings(graph)) consider(rings(size, 2), 0.5);
    const auto settle = [&](Places places) {
      relax(places, wanted, std::clamp(60'000 / size, 200, 3000));
      level(places);
      consider(std::move(places), 1);
    };
    Random nudges(2);
    settle(stretched(wanted, nudges));  // First, so that it takes a tie.
    Random random(1);
    for (int attempt = 0; attempt < std::clamp(400 / size, 1, 12); ++attempt) {
      Places places(size);
      for (Place& place : places)
        place = {static_cast<double>(random() % 1000) / 100,
                 static_cast<double>(random() % 1000) / 100};
      settle(std::move(places));
    }
  }
  const Point corner{std::ranges::min(best, {}, [](Place p) { return p.real(); }).real(),
                     std::ranges::min(best, {}, [](Place p) { return p.imag(); }).imag()};
  std::vector<Point> points;
  for (const Place place : best) points.push_back(Point{place.real(), place.imag()} - corner);
  return points;
}

std::vector<Point> label_directions(const Graph& graph, const std::vector<Point>& places) {
  constexpr int kDirections = 24;
  constexpr double kReach = 0.45;
  constexpr double kVertexRadius = 0.3;
  constexpr double kEnough = 0.3;
  const auto at = [&](int v) { return Place(places[v].x, places[v].y); };
  const auto edges = graph.edges();
  Places labels;
  const auto room_at = [&](Place label, int owner) {
    double room = kEnough;
    for (const auto& edge : edges) {
      const Place along = at(edge[1]) - at(edge[0]);
      const Place from = label - at(edge[0]);
      const double part = std::clamp((from * std::conj(along)).real() / std::norm(along), 0.0, 1.0);
      room = std::min(room, std::sqrt(std::norm(from - part * along)));
    }
    for (int v = 0; v < graph.size(); ++v) {
      if (v != owner) room = std::min(room, std::abs(label - at(v)) - kVertexRadius);
    }
    for (const Place other : labels)
      room = std::min(room, std::abs(label - other) - kVertexRadius / 2);
    return room;
  };
  std::vector<Point> directions;
  for (int v = 0; v < graph.size(); ++v) {
    Place best(0, -1);
    double most = room_at(at(v) + kReach * best, v);
    for (int i = 1; i < kDirections && most < kEnough; ++i) {
      // Ever further from upwards, to either side in turn.
      const int steps = i % 2 == 1 ? (i + 1) / 2 : -i / 2;
      const Place way = Place(0, -1) * std::polar(1.0, 2 * std::numbers::pi * steps / kDirections);
      if (const double room = room_at(at(v) + kReach * way, v); room > most + 1e-6) {
        most = room;
        best = way;
      }
    }
    labels.push_back(at(v) + kReach * best);
    directions.push_back({best.real(), best.imag()});
  }
  return directions;
}

}  // namespace posdb
