// Pair sums over dense coordinates, packed for the tile kernels as doubles or 16-bit integers.
#include <algorithm>
#include <stdexcept>
#include <vector>

#include "core/buffer.h"
#include "core/spaces/pair_sums.h"

namespace embedqc {
namespace {

// Up to this many columns, direct differences are as fast as a product.
constexpr std::size_t kFewColumns = 4;

bool same(double a, double b) { return a == b; }
bool same(ShortPair a, ShortPair b) {
  return a.values[0] == b.values[0] && a.values[1] == b.values[1];
}

template <typename T>
class PackedPoints {
 public:
  PackedPoints(Index points, std::size_t columns, const Kernels& kernels)
      : width_(2 * kernels.vector_bytes / sizeof(T)),
        width_bits_(bit_width(width_) - 1),
        panels_(divide_up(points, width_)),
        columns_(columns),
        values_(panels_ * width_ * columns_) {}

  std::size_t columns() const { return columns_; }
  Panels<T> panels() const { return {values_.data(), panels_, columns_}; }

  // A point's coordinates, as [column][0].
  Strided<const T> point(Index i) const { return {values_.data() + start_of(i), width_}; }
  T& at(Index i, std::size_t column) { return values_[start_of(i) + column * width_]; }

  bool coincide(Index a, Index b) const {
    for (std::size_t k = 0; k < columns_; ++k) {
      if (!same(*point(a)[k], *point(b)[k])) return false;
    }
    return true;
  }

  // Calls `kernel` on the points `from`, with their norms if there are any.
  template <typename Kernel>
  void with_batch(Span<const Index> from, const std::vector<double>* norms, Kernel kernel) const {
    std::vector<T> coordinates(from.size() * columns_);
    std::vector<double> batch_norms;
    for (std::size_t q = 0; q < from.size(); ++q) {
      const Strided<const T> packed = point(from[q]);
      for (std::size_t k = 0; k < columns_; ++k) coordinates[q * columns_ + k] = *packed[k];
      if (norms != nullptr) batch_norms.push_back((*norms)[from[q]]);
    }
    Batch<T> batch{{coordinates.data(), columns_}, from.size()};
    if (norms != nullptr) {
      batch.norms = batch_norms.data();
      batch.point_norms = norms->data();
    }
    kernel(batch);
  }

 private:
  std::size_t start_of(Index i) const {
    return (i >> width_bits_) * width_ * columns_ + (i & (width_ - 1));
  }

  std::size_t width_;
  int width_bits_;
  std::size_t panels_;
  std::size_t columns_;
  Buffer<T> values_;
};

// Calls write(link number, total) with the total of term(a, b) over each link's columns. Four
// links go at once, because one alone would wait for each addition and each cache miss.
template <typename Total, typename T, typename ColumnTerm, typename Write>
void add_along(const PackedPoints<T>& points, Span<const Index> from, Span<const Link> links,
               ColumnTerm term, Write write) {
  constexpr std::size_t kAtOnce = 4;
  points.with_batch(from, nullptr, [&](const Batch<T>& batch) {
    for (std::size_t first = 0; first < links.size(); first += kAtOnce) {
      const T* own[kAtOnce];
      const T* other[kAtOnce];
      for (std::size_t i = 0; i < kAtOnce; ++i) {
        const Link link = links[std::min(first + i, links.size() - 1)];
        own[i] = batch.coordinates[link.slot];
        other[i] = points.point(link.to).data;
      }
      const std::size_t stride = points.point(0).stride;
      Total totals[kAtOnce] = {};
      for (std::size_t k = 0; k < points.columns(); ++k) {
#pragma GCC unroll 4
        for (std::size_t i = 0; i < kAtOnce; ++i)
          totals[i] += term(own[i][k], other[i][k * stride]);
      }
#pragma GCC unroll 4
      for (std::size_t i = 0; i < kAtOnce; ++i) {
        if (first + i < links.size()) write(first + i, totals[i]);
      }
    }
  });
}

// Hands each coordinate to `put`, and returns the rows' sums of squares.
template <typename Put>
std::vector<double> read_points(const ColumnReader& reader, Put put) {
  // The panels of this many rows stay in cache until all their columns are written.
  constexpr Index kRows = 512;
  std::vector<double> column(kRows);
  std::vector<double> norms(reader.rows + kSlack);
  for (Index first = 0; first < reader.rows; first += kRows) {
    const Index count = std::min(kRows, reader.rows - first);
    for (std::size_t k = 0; k < reader.columns; ++k) {
      reader.read_rows(k, first, count, column.data());
      for (Index i = 0; i < count; ++i) {
        put(first + i, k, column[i]);
        norms[first + i] += column[i] * column[i];
      }
    }
  }
  return norms;
}

class DoubleSums : public PairSums {
 public:
  DoubleSums(const ColumnReader& reader, Term term, const Kernels& kernels)
      : PairSums(reader.rows),
        kernels_(kernels),
        term_(term),
        direct_(term == Term::kAbsoluteDifference || reader.columns <= kFewColumns),
        points_(reader.rows, reader.columns, kernels) {
    norms_ = read_points(
        reader, [this](Index i, std::size_t k, double value) { points_.at(i, k) = value; });
    if (direct_) norms_ = std::vector<double>();
  }

  double sum(Index from, Index to) const override {
    const Strided<const double> a = points_.point(from);
    const Strided<const double> b = points_.point(to);
    return with_term(term_, [&](auto term) {
      double total = 0;
      for (std::size_t k = 0; k < points_.columns(); ++k) {
        total += term_of<decltype(term)::value>(*a[k], *b[k]);
      }
      return total;
    });
  }

  void sums(Span<const Index> from, Strided<double> rows) const override {
    points_.with_batch(from, nullptr, [&](const Batch<double>& batch) {
      kernels_.direct_sums(term_, points_.panels(), batch, rows);
    });
  }

  void sums_along(Span<const Index> from, Span<const Link> links, double* out) const override {
    with_term(term_, [&](auto term) {
      add_along<double>(
          points_, from, links,
          [](double a, double b) { return term_of<decltype(term)::value>(a, b); },
          [out](std::size_t i, double total) { out[i] = total; });
    });
  }

  void roots(Span<const Index> from, Strided<double> rows, const Kernels& kernels) const override {
    points_.with_batch(from, nullptr, [&](Batch<double> batch) {
      batch.takes_roots = true;
      kernels.direct_sums(term_, points_.panels(), batch, rows);
    });
  }

  std::unique_ptr<PairSums> among(Span<const Index> points) const override {
    const auto read = [&](std::size_t column, Index first, Index count, double* values) {
      for (Index i = 0; i < count; ++i) values[i] = *points_.point(points[first + i])[column];
    };
    return dense_sums({static_cast<Index>(points.size()), points_.columns(), read}, term_,
                      kernels_);
  }

  void estimates(Span<const Index> from, Index /*end*/, Strided<double> rows) const override {
    if (direct_) return sums(from, rows);
    points_.with_batch(from, term_ == Term::kProduct ? nullptr : &norms_,
                       [&](const Batch<double>& batch) {
                         kernels_.fused_products(points_.panels(), batch, rows);
                       });
  }

  Precision precision(Index from) const override {
    if (direct_) return {};
    return {false, difference_tolerance(points_.columns(), norms_[from])};
  }

  std::optional<Positions> positions() const override {
    const auto read = [this](Index point, double* position) {
      const Strided<const double> packed = points_.point(point);
      for (std::size_t k = 0; k < points_.columns(); ++k) position[k] = *packed[k];
    };
    return Positions{points_.columns(), read,
                     [this](Index a, Index b) { return points_.coincide(a, b); }};
  }

  bool prefers_batches() const override { return points_.columns() > kFewColumns; }

 private:
  const Kernels& kernels_;
  Term term_;
  bool direct_;
  PackedPoints<double> points_;
  std::vector<double> norms_;
};

// Every sum is exact, so the fast product is the direct sum.
class IntegerSums : public PairSums {
 public:
  IntegerSums(const ColumnReader& reader, Term term, const Kernels& kernels)
      : PairSums(reader.rows),
        kernels_(kernels),
        term_(term),
        columns_(reader.columns),
        points_(reader.rows, divide_up(reader.columns, 2), kernels) {
    norms_ = read_points(reader, [this](Index i, std::size_t k, double value) {
      points_.at(i, k / 2).values[k % 2] = static_cast<std::int16_t>(value);
    });
  }

  double sum(Index from, Index to) const override {
    const Strided<const ShortPair> a = points_.point(from);
    const Strided<const ShortPair> b = points_.point(to);
    std::int32_t total = 0;
    for (std::size_t k = 0; k < points_.columns(); ++k) total += product(*a[k], *b[k]);
    return from_product(from, to, total);
  }

  void sums(Span<const Index> from, Strided<double> rows) const override {
    points_.with_batch(from, term_ == Term::kProduct ? nullptr : &norms_,
                       [&](const Batch<ShortPair>& batch) {
                         kernels_.integer_products(points_.panels(), batch, rows);
                       });
  }

  void sums_along(Span<const Index> from, Span<const Link> links, double* out) const override {
    add_along<std::int32_t>(
        points_, from, links, [](ShortPair a, ShortPair b) { return product(a, b); },
        [&](std::size_t i, std::int32_t total) {
          out[i] = from_product(from[links[i].slot], links[i].to, total);
        });
  }

  std::optional<Positions> positions() const override {
    const auto read = [this](Index point, double* position) {
      const Strided<const ShortPair> packed = points_.point(point);
      for (std::size_t k = 0; k < columns_; ++k) {
        const std::int16_t value = packed[k / 2]->values[k % 2];
        position[k] = value;
      }
    };
    return Positions{columns_, read, [this](Index a, Index b) { return points_.coincide(a, b); }};
  }

 private:
  static std::int32_t product(ShortPair a, ShortPair b) {
    return a.values[0] * b.values[0] + a.values[1] * b.values[1];
  }
  double from_product(Index from, Index to, std::int32_t total) const {
    return term_ == Term::kProduct ? total : norms_[from] + norms_[to] - 2.0 * total;
  }

  const Kernels& kernels_;
  Term term_;
  std::size_t columns_;
  PackedPoints<ShortPair> points_;
  std::vector<double> norms_;
};

}  // namespace

std::unique_ptr<PairSums> dense_sums(const ColumnReader& reader, Term term,
                                     const Kernels& kernels) {
  if (term != Term::kProduct && term != Term::kSquaredDifference &&
      term != Term::kAbsoluteDifference) {
    throw std::invalid_argument("dense sums have no estimate for this term");
  }
  return std::make_unique<DoubleSums>(reader, term, kernels);
}

std::unique_ptr<PairSums> integer_sums(const ColumnReader& reader, Term term,
                                       const Kernels& kernels) {
  if (term != Term::kProduct && term != Term::kSquaredDifference) {
    throw std::invalid_argument("this term does not follow from a product of integers");
  }
  return std::make_unique<IntegerSums>(reader, term, kernels);
}

}  // namespace embedqc
