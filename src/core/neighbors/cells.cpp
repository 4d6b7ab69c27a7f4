#include "core/neighbors/cells.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "core/neighbors/clusters.h"
#include "core/neighbors/kd_tree.h"

namespace embedqc {
namespace {

// The first kColumnStep columns of each site's sketch.
struct Sketches {
  Buffer<double> plain;
  Buffer<double> huddled;  // by cluster, if that makes better cells

  Strided<const double> to_split() const {
    return {huddled.empty() ? plain.data() : huddled.data(), kColumnStep};
  }
};

Sketches sketch_sites(const Cells& cells, const SearchSetup& setup, const Driver& driver) {
  std::optional<Clusters> clusters;
  if (cells.sketcher.is_diffuse()) {
    clusters.emplace(cells.positions, cells.sketcher.origin(), setup, driver);
  }
  std::vector<Index> cluster_of(clusters ? cells.sites.size() : 0);
  const std::size_t columns = cells.positions.columns;
  Buffer<double> sketches(cells.sites.size() * kColumnStep);
  // By point, because the space reads fastest in that order.
  driver.run(cells.sites.points().members.size(), kRowsAtOnce, [&](Tasks& tasks) {
    std::vector<double> rows(kRowsAtOnce * columns);
    double starts[kRowsAtOnce * kColumnStep];
    Index sites[kRowsAtOnce];
    Index found[kRowsAtOnce];
    while (const auto block = tasks.next()) {
      std::size_t count = 0;
      for (auto point = static_cast<Index>(block->begin); point < block->end; ++point) {
        sites[count] = cells.sites.site_of(point);
        if (cells.sites.first_point(sites[count]) != point) continue;
        cells.positions.read(point, &rows[count++ * columns]);
      }
      cells.sketcher.sketch({rows.data(), columns}, count, {starts, kColumnStep});
      if (clusters) clusters->assign({rows.data(), columns}, count, found);
      for (std::size_t i = 0; i < count; ++i) {
        if (clusters) cluster_of[sites[i]] = found[i];
        std::copy_n(&starts[i * kColumnStep], kColumnStep, &sketches[sites[i] * kColumnStep]);
      }
    }
  });
  Buffer<double> huddled = clusters ? clusters->huddled(sketches, cluster_of) : Buffer<double>();
  return {std::move(sketches), std::move(huddled)};
}

// The largest nodes that fit a cell. The tree goes on below them, which keeps each panel compact.
std::vector<Index> cell_starts(const KdTree& tree, const std::vector<Index>& batch_starts) {
  std::vector<Index> starts = batch_starts;
  for (const KdTree::Node& node : tree.nodes) {
    if (node.size() > kCellSize) starts.push_back(tree.nodes[node.children].end);
  }
  std::sort(starts.begin(), starts.end());
  starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
  return starts;
}

// `guests` picks the sketches of their sites.
std::vector<Index> homes_of(Picked<double> guests, const Cells& cells, const Driver& driver) {
  const std::size_t host_cells = cells.of_batch(0).end;
  std::vector<Index> homes(guests.slots.size());
  driver.run(homes.size(), 256, [&](Tasks& tasks) {
    std::vector<double> gaps(host_cells);
    while (const auto block = tasks.next()) {
      for (std::size_t i = block->begin; i < block->end; ++i) {
        double spot[2 * kColumnStep];
        enclose({guests.rows, guests.slots.subspan(i, 1)}, spot);
        for (std::size_t cell = 0; cell < host_cells; ++cell) {
          gaps[cell] = squared_gap(spot, cells.box(cell));
        }
        homes[i] = static_cast<Index>(std::min_element(gaps.begin(), gaps.end()) - gaps.begin());
      }
    }
  });
  return homes;
}

}  // namespace

Cells::Cells(const SearchSetup& setup, Positions of_space, const Driver& driver)
    : positions(std::move(of_space)),
      sketcher(positions, setup, driver),
      sites(Sites::at(positions, setup, driver)) {
  const Sketches all_sketches = sketch_sites(*this, setup, driver);
  const Strided<const double> sketches{all_sketches.plain.data(), kColumnStep};
  const KdTree tree(all_sketches.to_split(), kColumnStep, sites.batch_starts(),
                    RoundedCells::panel_width(setup.kernels), driver);
  sites.reorder(tree.order);
  starts = cell_starts(tree, sites.batch_starts());

  boxes.resize((starts.size() - 1) * 2 * kColumnStep);
  rounded_positions = std::make_unique<RoundedCells>(starts, positions, setup.kernels);
  // Euclidean sketches are far below Manhattan distances, and would rule out little.
  if (positions.norm == Norm::kEuclidean) {
    screen = std::make_unique<Screen>(starts, std::min(sketcher.columns(), positions.columns),
                                      setup.kernels);
  }
  const std::size_t searched = setup.has_guests ? of_batch(0).end : starts.size() - 1;
  driver.run(searched, 1, [&](Tasks& tasks) {
    Buffer<double> rows;
    Buffer<double> whole_sketches;
    while (const auto block = tasks.next()) {
      const std::size_t cell = block->begin;
      const Span<const Index> members(&tree.order[starts[cell]], starts[cell + 1] - starts[cell]);
      enclose({sketches, members}, &boxes[cell * 2 * kColumnStep]);

      const std::size_t stride = rounded_positions->padded_columns();
      rows.assign(members.size() * stride, 0);
      for (Index i = 0; i < members.size(); ++i) {
        positions.read(sites.first_point(starts[cell] + i), &rows[i * stride]);
      }
      rounded_positions->fill(cell, rows);
      if (!screen) continue;

      // Whole sketches are made a cell at a time: for all sites they would be as large as the data.
      whole_sketches.resize(members.size() * sketcher.columns());
      sketcher.sketch({rows.data(), stride}, members.size(),
                      {whole_sketches.data(), sketcher.columns()});
      screen->fill(cell, whole_sketches);
    }
  });
  if (setup.has_guests) {
    const Index hosts = sites.batch_starts()[1];
    const Span<const Index> guests(tree.order.data() + hosts, sites.size() - hosts);
    guest_homes = homes_of({sketches, guests}, *this, driver);
  }
}

Index Cells::cell_of(Index site) const {
  return static_cast<Index>(std::upper_bound(starts.begin(), starts.end(), site) - starts.begin()) -
         1;
}

void enclose(Picked<double> rows, double* box) {
  std::fill_n(box, kColumnStep, kInfinity);
  std::fill_n(box + kColumnStep, kColumnStep, -kInfinity);
  for (const Index slot : rows.slots) {
    for (std::size_t k = 0; k < kColumnStep; ++k) {
      box[k] = std::min(box[k], rows.rows[slot][k]);
      box[kColumnStep + k] = std::max(box[kColumnStep + k], rows.rows[slot][k]);
    }
  }
}

}  // namespace embedqc
