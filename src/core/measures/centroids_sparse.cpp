// Centroids of sparse rows. They are stored sparse too, and so are never larger than the data.
//
// A centered row would be dense, so for the correlation a row is only divided by the length that
// it would have. Centering two rows of d columns lowers their squared distance by the square of
// the difference of their `levels`, a level being a row's sum over sqrt(d).
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/measures/centroids.h"

namespace embedqc {
namespace {

// The entries of one line.
struct Entries {
  const Index* columns = nullptr;
  std::vector<double> values;

  void read(const SparseLines& lines, std::size_t line) {
    columns = lines.positions.data() + lines.starts[line];
    values.assign(lines.values.data() + lines.starts[line],
                  lines.values.data() + lines.starts[line + 1]);
  }
};

double scale_for(double largest) { return largest > 0 ? scale_to(largest, 0) : 1; }

// Only a column without zeros can have an offset far beyond its spread, which would cost digits.
std::vector<double> shifts_of(const SparseLines& rows) {
  std::vector<std::size_t> filled(rows.line_length);
  for (const Index column : rows.positions) ++filled[column];
  std::vector<double> shifts(rows.line_length);
  for (std::size_t entry = 0; entry < rows.starts[1]; ++entry) {
    const Index column = rows.positions[entry];
    if (filled[column] == rows.size()) shifts[column] = rows.values[entry];
  }
  return shifts;
}

void to_unit_length(Span<double> values, std::size_t columns, Angle angle) {
  double largest = 0;
  for (const double value : values) largest = std::max(largest, std::fabs(value));
  const double scale = scale_for(largest);
  for (double& value : values) value *= scale;
  double mean = 0;
  if (angle == Angle::kCorrelation) {
    const double shift = values.size() == columns ? values[0] : 0;
    for (double& value : values) mean += value -= shift;
    mean /= static_cast<double>(columns);
  }
  double squares = rounded_product(static_cast<double>(columns - values.size()), mean * mean);
  for (const double value : values) squares += rounded_product(value - mean, value - mean);
  for (double& value : values) value /= std::sqrt(squares);
}

// The points whose means are taken. Each is made from its row when it is read, to save a copy.
class SparsePoints {
 public:
  SparsePoints(const SparseLines& rows, double scale, std::optional<Angle> angle)
      : rows_(rows), angle_(angle) {
    if (angle) return;
    shifts_ = shifts_of(rows);
    double largest = 0;
    for (std::size_t entry = 0; entry < rows.values.size(); ++entry) {
      largest = std::max(largest, std::fabs(rows.values[entry] - shifts_[rows.positions[entry]]));
    }
    factor_ = std::min(scale_for(largest), 0x1p1023 / scale);
  }

  std::size_t columns() const { return rows_.line_length; }
  double factor() const { return factor_; }

  void read(std::size_t point, Entries& entries) const {
    entries.read(rows_, point);
    if (angle_) return to_unit_length(entries.values, columns(), *angle_);
    const Index* column = entries.columns;
    for (double& value : entries.values) value = (value - shifts_[*column++]) * factor_;
  }

 private:
  const SparseLines& rows_;
  std::optional<Angle> angle_;
  std::vector<double> shifts_;
  double factor_ = 1;
};

// Where all of a group's points have the same value in a column, that is exactly their mean.
SparseLines group_means(const SparsePoints& points, const Groups& groups, const Driver& driver) {
  struct Column {
    double first = 0;
    double offsets = 0;
    Index filled = 0;
  };
  std::vector<Column> columns(points.columns());
  std::vector<Index> used;
  const std::vector<Index> members = groups.members();
  SparseLines means;
  means.line_length = points.columns();
  Entries row;
  const Index* point = members.data();
  for (const Index size : groups.sizes) {
    for (const Index* const end = point + size; point != end; ++point) {
      points.read(*point, row);
      for (std::size_t entry = 0; entry < row.values.size(); ++entry) {
        Column& column = columns[row.columns[entry]];
        if (column.filled++ == 0) {
          column.first = row.values[entry];
          used.push_back(row.columns[entry]);
        }
        column.offsets += row.values[entry] - column.first;
      }
    }
    std::sort(used.begin(), used.end());
    for (const Index position : used) {
      const Column column = std::exchange(columns[position], {});
      const double share = static_cast<double>(column.filled) / size;
      means.positions.push_back(position);
      means.values.push_back(rounded_product(column.first, share) + column.offsets / size);
    }
    used.clear();
    means.starts.push_back(means.values.size());
    driver.report(static_cast<double>(means.size()) / static_cast<double>(groups.count()));
  }
  return means;
}

class SparseCentroids {
 public:
  SparseCentroids(const SparseLines& means, bool centered)
      : by_column_(means.transposed()), centered_(centered) {
    Entries mean;
    for (std::size_t g = 0; g < means.size(); ++g) {
      mean.read(means, g);
      totals_.push_back(totals_of(mean));
    }
  }

  void squared_distances(const Entries& line, double* row) const {
    std::fill_n(row, totals_.size(), 0.0);
    for (std::size_t entry = 0; entry < line.values.size(); ++entry) {
      const Index column = line.columns[entry];
      const double value = line.values[entry];
      for (std::size_t i = by_column_.starts[column]; i < by_column_.starts[column + 1]; ++i) {
        row[by_column_.positions[i]] += rounded_product(value, by_column_.values[i]);
      }
    }
    const Totals own = totals_of(line);
    for (std::size_t h = 0; h < totals_.size(); ++h) {
      const double gap = own.level - totals_[h].level;
      row[h] = own.squares + totals_[h].squares - 2 * row[h] - rounded_product(gap, gap);
    }
  }

 private:
  struct Totals {
    double squares = 0;
    double level = 0;
  };

  Totals totals_of(const Entries& line) const {
    Totals totals;
    for (const double value : line.values) {
      totals.squares += rounded_product(value, value);
      totals.level += value;
    }
    totals.level = centered_ ? totals.level / std::sqrt(static_cast<double>(by_column_.size())) : 0;
    return totals;
  }

  SparseLines by_column_;
  bool centered_;
  std::vector<Totals> totals_;
};

}  // namespace

Centroids sparse_centroids(const SparseLines& rows, double scale, std::optional<Angle> angle,
                           const Groups& groups, const Driver& driver) {
  constexpr std::size_t kBlockSize = 16;
  Centroids centroids{{}, kBlockSize, PairTable<double>(groups.paired_count())};
  const auto points = std::make_shared<SparsePoints>(rows, scale, angle);
  centroids.scale = scale * points->factor();

  const SparseLines means = group_means(*points, groups, driver.stage(0, 0.5));
  const auto stored = std::make_shared<SparseCentroids>(means, angle == Angle::kCorrelation);
  driver.stage(0.5, 1).run(groups.paired_count(), 1, [&](Tasks& tasks) {
    Entries mean;
    while (const auto group = tasks.next()) {
      mean.read(means, group->begin);
      stored->squared_distances(mean, centroids.between[group->begin]);
    }
  });
  centroids.make_reader = [stored, points] {
    return [=](Block block, Strided<double> out) {
      Entries row;
      for (std::size_t i = 0; i < block.size(); ++i) {
        points->read(block.begin + i, row);
        stored->squared_distances(row, out[i]);
      }
    };
  };
  return centroids;
}

}  // namespace embedqc
