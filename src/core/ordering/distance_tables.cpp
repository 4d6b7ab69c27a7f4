#include "core/ordering/distance_tables.h"

#include <numeric>
#include <vector>

#include "core/ordering/row_cursor.h"

namespace embedqc {
namespace {

// Calls visit(i, row) with the direct distances from points[i], on the driver's threads.
template <typename Visit>
void visit_rows(const Space& space, Span<const Index> points, const Driver& driver, Visit visit) {
  const std::size_t block_size = block_size_for(space.size(), points.size(), driver.threads());
  driver.run(points.size(), block_size, [&](Tasks& tasks) {
    RowCursor rows;
    while (const auto block = tasks.next()) {
      rows.open(space, points.subspan(block->begin, block->size()), RowCursor::Values::kDistances);
      for (std::size_t slot = 0; slot < block->size(); ++slot) {
        tasks.stop_if_cancelled();
        visit(block->begin + slot, rows.row(slot).values);
      }
    }
  });
}

}  // namespace

void write_triangle(const Space& space, double* triangle, const Driver& driver) {
  const std::size_t n = space.size();
  std::vector<Index> points(n);
  std::iota(points.begin(), points.end(), 0);
  visit_rows(space, points, driver, [=, scale = space.scale()](std::size_t i, const double* row) {
    double* out = triangle + triangle_start(i, n);
    for (std::size_t j = i + 1; j < n; ++j) *out++ = row[j] / scale;
  });
}

void write_rows(const Space& space, Span<const Index> from, double* rows, const Driver& driver) {
  const std::size_t n = space.size();
  visit_rows(space, from, driver, [=, scale = space.scale()](std::size_t i, const double* row) {
    double* out = rows + i * (n - 1);
    for (std::size_t j = 0; j < n; ++j) {
      if (j != from[i]) *out++ = row[j] / scale;
    }
  });
}

void write_square(const Space& space, Span<const Index> points, Strided<double> rows,
                  const Driver& driver) {
  visit_rows(space, points, driver, [=, scale = space.scale()](std::size_t i, const double* row) {
    for (std::size_t j = 0; j < points.size(); ++j)
      rows[i][j] = i == j ? 0 : row[points[j]] / scale;
  });
}

}  // namespace embedqc
