// The search in a graph of neighbors: shortest paths are followed only as far as the answer needs.
#include <algorithm>
#include <optional>
#include <vector>

#include "core/neighbors/answers.h"
#include "core/neighbors/methods.h"
#include "core/neighbors/sites.h"

namespace embedqc {
namespace {

Sites sites_of(const SearchSetup& setup, const GraphSpace& graph, const Driver& driver) {
  std::vector<std::uint64_t> vertices(graph.size());
  for (Index point = 0; point < graph.size(); ++point) vertices[point] = graph.vertex_of(point);
  return {setup, vertices, [](Index /*a*/, Index /*b*/) { return true; }, driver};
}

class GraphIndex : public NeighborIndex {
 public:
  GraphIndex(const SearchSetup& setup, const GraphSpace& graph, const Driver& driver)
      : setup(setup),
        graph(graph),
        batches(points_by_batch(setup)),
        sites(sites_of(setup, graph, driver)),
        sites_by_vertex_(IndexLists::gather(
            sites.size(), graph.vertices(), [](Index site) { return site; },
            [&](Index site) { return graph.vertex_of(sites.first_point(site)); })) {}

  std::unique_ptr<Searcher> searcher() const override;
  std::size_t block_size(std::size_t k, std::size_t queries, std::size_t threads) const override {
    return queries_at_a_time(k, queries, threads);
  }

  std::optional<Index> site_at(Index vertex, Index batch) const {
    const Span<const Index> here = sites_by_vertex_[vertex];
    const Index* const site =
        std::lower_bound(here.begin(), here.end(), sites.batch_starts()[batch]);
    if (site == here.end() || *site >= sites.batch_starts()[batch + 1]) return std::nullopt;
    return *site;
  }

  const SearchSetup setup;
  const GraphSpace& graph;
  const IndexLists batches;
  const Sites sites;

 private:
  IndexLists sites_by_vertex_;
};

class GraphSearcher : public Searcher {
 public:
  explicit GraphSearcher(const GraphIndex& index)
      : index_(index), sites_(index.sites), answers_(index.setup.ties) {}

  void search(Span<const Index> from, std::size_t k, const Tasks& tasks) override {
    answers_.reset(from.size(), k);
    for (std::size_t slot = 0; slot < from.size(); ++slot) {
      tasks.stop_if_cancelled();
      const std::size_t points =
          explore(from[slot], k + 1, [&](Index site) { return sites_.points().size_of(site); });
      finalists_.clear();
      for (const auto [site, distance] : reached_) {
        finalists_.push_back(finalist(distance, sites_.points(), site));
      }
      const std::size_t unlisted = points > k ? 0 : add_unreached(from[slot], points, k + 1);
      answers_.decide(slot, from[slot], finalists_, sites_.points().members.data(), unlisted);
    }
  }

  Nearest nearest(std::size_t slot) const override { return answers_[slot]; }

  Index rank_among(Index from, Span<const Index> others, std::size_t nth) override {
    const TieOrder& ties = index_.setup.ties;
    other_sites_.clear();
    for (const Index other : others) other_sites_.push_back(sites_.site_of(other));
    std::sort(other_sites_.begin(), other_sites_.end());
    explore(from, nth, [&](Index site) {
      const auto [first, end] = std::equal_range(other_sites_.begin(), other_sites_.end(), site);
      return static_cast<std::size_t>(end - first);
    });

    targets_.clear();
    for (const Index other : others) targets_.push_back({kInfinity, other});
    const auto site_of = [&](const Target& target) { return sites_.site_of(target.point); };
    std::sort(targets_.begin(), targets_.end(),
              [&](const Target& a, const Target& b) { return site_of(a) < site_of(b); });
    for (const auto [site, distance] : reached_) {
      auto i = static_cast<std::size_t>(
          std::lower_bound(other_sites_.begin(), other_sites_.end(), site) - other_sites_.begin());
      for (; i < others.size() && other_sites_[i] == site; ++i) targets_[i].distance = distance;
    }
    const Target target = nth_target(targets_, nth, ties);

    // Every point that was not reached ties with a target that was not.
    const bool unreached = target.distance == kInfinity;
    Index rank = unreached ? count_up_to(batch(from), target.point, ties) : 0;
    for (const auto [site, distance] : reached_) {
      rank += target.count_among(sites_.points()[site], distance, ties);
      if (unreached) rank -= count_up_to(sites_.points()[site], target.point, ties);
    }
    return rank - target.count_among({&from, 1}, 0, ties);
  }

 private:
  struct Reached {
    Index site;
    double distance;
  };

  Span<const Index> batch(Index point) const {
    return index_.batches[batch_of(index_.setup, point)];
  }

  // Lists the sites of the point's batch until their weights add up to `enough`, and then those
  // that tie with the last. Returns the total weight.
  template <typename Weight>
  std::size_t explore(Index from, std::size_t enough, Weight weight_of) {
    const Index batch = batch_of(index_.setup, from);
    std::size_t total = 0;
    reached_.clear();
    index_.graph.explore(from, [&](Index vertex, double distance) {
      if (total >= enough && distance > reached_.back().distance) return false;
      if (const std::optional<Index> site = index_.site_at(vertex, batch)) {
        reached_.push_back({*site, distance});
        total += weight_of(*site);
      }
      return true;
    });
    return total;
  }

  // Fills up with the first points that no path leads to, and returns the number of the others.
  std::size_t add_unreached(Index from, std::size_t listed, std::size_t wanted) {
    const auto by_site = [](const Reached& a, const Reached& b) { return a.site < b.site; };
    std::sort(reached_.begin(), reached_.end(), by_site);
    for (const Index point : batch(from)) {
      if (listed == wanted) break;
      const Reached here{sites_.site_of(point), 0};
      if (std::binary_search(reached_.begin(), reached_.end(), here, by_site)) continue;
      finalists_.push_back({kInfinity, sites_.place_of(point), 1});
      ++listed;
    }
    return batch(from).size() - listed;
  }

  const GraphIndex& index_;
  const Sites& sites_;
  std::vector<Reached> reached_;
  std::vector<Finalist> finalists_;
  std::vector<Index> other_sites_;
  std::vector<Target> targets_;
  Answers answers_;
};

std::unique_ptr<Searcher> GraphIndex::searcher() const {
  return std::make_unique<GraphSearcher>(*this);
}

}  // namespace

std::unique_ptr<NeighborIndex> graph_search(const SearchSetup& setup, const GraphSpace& graph,
                                            const Driver& driver) {
  return std::make_unique<GraphIndex>(setup, graph, driver);
}

}  // namespace embedqc
