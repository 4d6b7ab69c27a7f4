#include "core/ordering/neighbors.h"

#include <numeric>

#include "core/ordering/selector.h"

namespace embedqc {
namespace {

// Each thread calls make_visit() once, and what it returns with (rows, slot, i) for points[i].
template <typename MakeVisit>
void visit_rows(const Space& space, Span<const Index> points, RowCursor::Values values,
                const Driver& driver, MakeVisit make_visit) {
  const std::size_t block_size = block_size_for(space.size(), points.size(), driver.threads());
  driver.run(points.size(), block_size, [&](Tasks& tasks) {
    RowCursor rows;
    auto visit = make_visit();
    while (const auto block = tasks.next()) {
      rows.open(space, points.subspan(block->begin, block->size()), values);
      for (std::size_t slot = 0; slot < block->size(); ++slot) {
        tasks.stop_if_cancelled();
        visit(rows, slot, block->begin + slot);
      }
    }
  });
}

}  // namespace

std::vector<Index> all_points(const Space& space) {
  std::vector<Index> points(space.size());
  std::iota(points.begin(), points.end(), 0);
  return points;
}

void find_neighbors(const Space& space, std::size_t k, Strided<Index> neighbors,
                    Strided<double> distances, const Driver& driver) {
  const std::vector<Index> points = all_points(space);
  const TieOrder row_order;
  visit_rows(space, points, RowCursor::Values::kEstimates, driver, [&] {
    return [&, selector = Selector()](RowCursor& rows, std::size_t slot, std::size_t i) mutable {
      const Span<const Index> nearest = selector.select(rows, slot, k, row_order).points;
      for (std::size_t rank = 0; rank < k; ++rank) {
        neighbors[i][rank] = nearest[rank];
        distances[i][rank] = space.distance(points[i], nearest[rank]) / space.scale();
      }
    };
  });
}

void write_triangle(const Space& space, double* triangle, const Driver& driver) {
  const std::vector<Index> points = all_points(space);
  const std::size_t n = space.size();
  visit_rows(space, points, RowCursor::Values::kDistances, driver, [&] {
    return [&, scale = space.scale()](RowCursor& rows, std::size_t slot, std::size_t i) {
      const double* const row = rows.row(slot).values;
      double* out = triangle + triangle_start(i, n);
      for (std::size_t j = i + 1; j < n; ++j) *out++ = row[j] / scale;
    };
  });
}

void write_distances(const Space& space, Span<const Index> from, Span<const Index> to,
                     Strided<double> rows, const Driver& driver) {
  visit_rows(space, from, RowCursor::Values::kDistances, driver, [&] {
    return [&, scale = space.scale()](RowCursor& cursor, std::size_t slot, std::size_t i) {
      const double* const row = cursor.row(slot).values;
      for (std::size_t j = 0; j < to.size(); ++j) {
        rows[i][j] = to[j] == from[i] ? 0 : row[to[j]] / scale;
      }
    };
  });
}

}  // namespace embedqc
