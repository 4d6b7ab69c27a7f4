#include "core/neighbors/sites.h"

#include <algorithm>
#include <utility>

namespace embedqc {
namespace {

// Whole numbers differ only in their highest bits, which a product alone would push out.
std::uint64_t stir(std::uint64_t hash, std::uint64_t bits) {
  hash = (hash ^ bits ^ bits >> 32) * 0x9e3779b97f4a7c15U;
  return hash ^ hash >> 29;
}

}  // namespace

Sites::Sites(const SearchSetup& setup, const std::vector<std::uint64_t>& keys,
             const std::function<bool(Index, Index)>& coincide, const Driver& driver)
    : site_of_(setup.space.size()), place_of_(setup.space.size()), batch_starts_{0} {
  constexpr Index kNone = ~Index{0};
  constexpr Index kReportEvery = Index{1} << 16;
  const IndexLists batches = points_by_batch(setup);
  std::vector<Index> table;  // of each site's first point, by open addressing
  Index sites = 0;
  Index done = 0;
  for (Index batch = 0; batch < batches.size(); ++batch) {
    table.assign(std::size_t{2} << bit_width(batches.size_of(batch)), kNone);
    const std::size_t mask = table.size() - 1;
    for (const Index point : batches[batch]) {
      if (++done % kReportEvery == 0) driver.report(0);
      const auto is_elsewhere = [&](Index other) {
        return other != kNone && !(keys[other] == keys[point] && coincide(other, point));
      };
      std::size_t at = stir(0, keys[point]) & mask;
      while (is_elsewhere(table[at])) at = (at + 1) & mask;
      if (table[at] == kNone) table[at] = point;
      site_of_[point] = table[at] == point ? sites++ : site_of_[table[at]];
    }
    batch_starts_.push_back(sites);
  }
  points_ = IndexLists::gather(
      setup.space.size(), sites, [&](Index i) { return batches.members[i]; },
      [this](Index point) { return site_of_[point]; });
  number_places();
}

Sites Sites::at(const Positions& positions, const SearchSetup& setup, const Driver& driver) {
  std::vector<std::uint64_t> keys(setup.space.size());
  driver.run(keys.size(), 1024, [&](Tasks& tasks) {
    std::vector<double> position(positions.columns);
    while (const auto block = tasks.next()) {
      for (std::size_t point = block->begin; point < block->end; ++point) {
        positions.read(static_cast<Index>(point), position.data());
        // Each column is stirred apart from the others, so that none waits for the one before.
        std::uint64_t key = 0;
        for (std::size_t k = 0; k < position.size(); ++k) {
          key += stir(stir(k, 0), bits_of(position[k]));
        }
        keys[point] = key;
      }
    }
  });
  return {setup, keys, positions.coincide, driver};
}

void Sites::reorder(const std::vector<Index>& order) {
  IndexLists reordered{{}, {0}};
  reordered.members.reserve(points_.members.size());
  reordered.starts.reserve(points_.starts.size());
  for (const Index site : order) {
    for (const Index point : points_[site]) reordered.members.push_back(point);
    reordered.starts.push_back(static_cast<Index>(reordered.members.size()));
  }
  points_ = std::move(reordered);
  number_places();
}

void Sites::number_places() {
  for (Index site = 0; site < size(); ++site) {
    for (Index place = points_.starts[site]; place < points_.starts[site + 1]; ++place) {
      site_of_[points_.members[place]] = site;
      place_of_[points_.members[place]] = place;
    }
  }
}

}  // namespace embedqc
