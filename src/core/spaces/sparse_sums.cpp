// Pair sums over sparse coordinates. A column in which both points are zero adds exactly zero,
// so the direct sums equal those of the dense form bit for bit.
#include <algorithm>
#include <array>
#include <utility>

#include "core/buffer.h"
#include "core/spaces/pair_sums.h"

namespace embedqc {

namespace {

// One point's sums from two others.
using TwoSums = double __attribute__((vector_size(2 * sizeof(double))));

template <typename Visit>
void for_entries(const SparseView& lines, std::size_t first, std::size_t last, Visit visit) {
  const Index* const points = lines.positions;
  const double* const values = lines.values;
#pragma GCC unroll 4
  for (std::size_t entry = first; entry < last; ++entry) visit(points[entry], values[entry]);
}

template <Term kTerm>
class SparseSums : public PairSums {
 public:
  SparseSums(SparseLines rows, const Kernels& kernels)
      : PairSums(static_cast<Index>(rows.size())),
        kernels_(kernels),
        rows_(std::move(rows)),
        own_columns_(rows_.across ? SparseLines() : rows_.transposed()),
        columns_(rows_.across ? *rows_.across : own_columns_.view()),
        norms_(size()) {
    bool whole = true;
    for (Index i = 0; i < size(); ++i) {
      longest_row_ = std::max(longest_row_, rows_.starts[i + 1] - rows_.starts[i]);
      for (std::size_t entry = rows_.starts[i]; entry < rows_.starts[i + 1]; ++entry) {
        norms_[i] += term_of<kTerm>(rows_.values[entry], 0);
        whole = whole && is_small_whole(rows_.values[entry]);
      }
    }
    constexpr double kLargestExactNorm = 0x1p48;
    exact_ = kTerm == Term::kProduct ||
             (whole && *std::max_element(norms_.begin(), norms_.end()) < kLargestExactNorm);
  }

  double sum(Index from, Index to) const override {
    std::size_t a = rows_.starts[from];
    std::size_t b = rows_.starts[to];
    const std::size_t a_end = rows_.starts[from + 1];
    const std::size_t b_end = rows_.starts[to + 1];
    double total = 0;
    while (a < a_end || b < b_end) {
      const Index a_column = a < a_end ? rows_.positions[a] : ~Index{0};
      const Index b_column = b < b_end ? rows_.positions[b] : ~Index{0};
      const double a_value = a_column <= b_column ? rows_.values[a++] : 0;
      const double b_value = b_column <= a_column ? rows_.values[b++] : 0;
      total += term_of<kTerm>(a_value, b_value);
    }
    return total;
  }

  void sums(Span<const Index> from, Strided<double> rows) const override {
    if (exact_) return estimates(from, size(), rows);
    if (from.size() >= kTileRows) return sums_in_twos(from, rows);
    std::vector<double> shared(size());
    for (std::size_t q = 0; q < from.size(); ++q) {
      direct_sums<double>({from[q]}, columns_, {rows[q], size()}, shared.data());
    }
  }

  // Where estimates are exact, looking up a row that is spread out beats merging two rows.
  void sums_along(Span<const Index> from, Span<const Link> links, double* out) const override {
    if (!exact_ || from.size() != 1 || links.size() * longest_row_ < rows_.line_length / 16) {
      return PairSums::sums_along(from, links, out);
    }
    std::vector<double> own(rows_.line_length);
    for (std::size_t entry = rows_.starts[from[0]]; entry < rows_.starts[from[0] + 1]; ++entry) {
      own[rows_.positions[entry]] = rows_.values[entry];
    }
    for (const Link& link : links) {
      double total = norms_[from[0]] + norms_[link.to];
      for (std::size_t entry = rows_.starts[link.to]; entry < rows_.starts[link.to + 1]; ++entry) {
        total += shared_term(own[rows_.positions[entry]], rows_.values[entry]);
      }
      *out++ = total;
    }
  }

  // Only the columns that two points share are visited; the others are in the norms.
  void estimates(Span<const Index> from, Index end, Strided<double> rows) const override {
    for (std::size_t q = 0; q < from.size(); ++q) {
      double* const row = rows[q];
      for (Index j = 0; j < end; ++j) row[j] = norms_[from[q]] + norms_[j];
      for (std::size_t own = rows_.starts[from[q]]; own < rows_.starts[from[q] + 1]; ++own) {
        const double a = rows_.values[own];
        const std::size_t column = rows_.positions[own];
        for_entries(columns_, columns_.starts[column], entries_before(column, end),
                    [=](Index j, double b) { row[j] += shared_term(a, b); });
      }
    }
  }

  Precision precision(Index from) const override {
    if (exact_) return {};
    return {false, difference_tolerance(2 * longest_row_, norms_[from])};
  }

  const SparseLines* sparse_rows() const override { return &rows_; }
  bool prefers_batches() const override { return false; }

 private:
  // A column's term, less what the two norms hold for it.
  static double shared_term(double a, double b) {
    if constexpr (kTerm == Term::kProduct) return rounded_product(a, b);
    if constexpr (kTerm == Term::kSquaredDifference) return -2 * a * b;
    return std::fabs(a - b) - std::fabs(a) - std::fabs(b);
  }

  // Where the column's entries for the points before `end` stop.
  std::size_t entries_before(std::size_t column, Index end) const {
    if (end == size()) return columns_.starts[column + 1];
    const Index* const points = columns_.positions;
    return std::lower_bound(points + columns_.starts[column], points + columns_.starts[column + 1],
                            end) -
           points;
  }

  // Visiting every entry takes most of the time, and serves two points as fast as one. The sums of
  // a stretch of points stay in the first cache.
  void sums_in_twos(Span<const Index> from, Strided<double> rows) const {
    constexpr Index kStretch = 1536;
    Buffer<TwoSums> sums(kStretch + kSlack);
    std::vector<TwoSums> shared(kStretch);
    std::vector<std::size_t> cursors = columns_.starts;
    SparseLines stretch;
    for (Index first = 0; first < size(); first += kStretch) {
      const Index count = std::min(kStretch, size() - first);
      take_stretch(first, count, cursors, stretch);
      const SparseView columns = stretch.view();
      for (std::size_t q = 0; q < from.size(); q += 2) {
        const std::size_t next = std::min(q + 1, from.size() - 1);
        direct_sums<TwoSums>({from[q], from[next]}, columns, {sums.data(), count}, shared.data());
        for (Index j = 0; j < count; ++j) {
          rows[q][first + j] = sums[j][0];
          rows[next][first + j] = sums[j][1];
        }
      }
    }
  }

  // The columns of `count` points, numbered from `first`, whose entries start at the cursors.
  void take_stretch(Index first, Index count, std::vector<std::size_t>& cursors,
                    SparseLines& stretch) const {
    stretch.starts.resize(rows_.line_length + 1);
    stretch.positions.resize(rows_.starts[first + count] - rows_.starts[first]);
    stretch.values.resize(stretch.positions.size());
    const Index* const points = columns_.positions;
    const double* const values = columns_.values;
    Index* const kept_points = stretch.positions.data();
    double* const kept_values = stretch.values.data();
    std::size_t taken = 0;
    for (std::size_t column = 0; column < rows_.line_length; ++column) {
      const std::size_t end = columns_.starts[column + 1];
      std::size_t entry = cursors[column];
      for (; entry < end && points[entry] < first + count; ++entry) {
        if (values[entry] == 0) continue;
        kept_points[taken] = points[entry] - first;
        kept_values[taken++] = values[entry];
      }
      cursors[column] = entry;
      stretch.starts[column + 1] = taken;
    }
  }

  // From one point or two, to those of `columns`. `shared` is room for one column's entries.
  template <typename Sums, std::size_t kCount = sizeof(Sums) / sizeof(double)>
  void direct_sums(const std::array<Index, kCount>& from, const SparseView& columns,
                   Span<Sums> sums, Sums* shared) const {
    Sums* const row = sums.data();
    std::fill(sums.begin(), sums.end(), Sums{});
    std::array<std::size_t, kCount> own{};
    for (std::size_t q = 0; q < kCount; ++q) own[q] = rows_.starts[from[q]];
    const auto next_column = [&](std::size_t q) -> std::size_t {
      return own[q] < rows_.starts[from[q] + 1] ? rows_.positions[own[q]] : rows_.line_length;
    };
    for (std::size_t done = 0;;) {
      const std::size_t column = std::min(next_column(0), next_column(kCount - 1));
      const std::size_t first = columns.starts[column];
      add_lone_terms(columns, columns.starts[done], first, row);
      if (column == rows_.line_length) return;
      done = column + 1;

      std::array<double, kCount> a{};
      for (std::size_t q = 0; q < kCount; ++q) {
        if (next_column(q) == column) a[q] = rows_.values[own[q]++];
      }
      // The points that lack this column all gain the same term, which is fastest to add to every
      // point. The sums of the others are set aside meanwhile.
      Sums* next = shared;
      for_entries(columns, first, columns.starts[done],
                  [&](Index j, double b) { *next++ = row[j] + terms(a, b); });
      kernels_.add_constants(reinterpret_cast<double*>(row), kCount * sums.size(),
                             term_of<kTerm>(a.front(), 0), term_of<kTerm>(a.back(), 0));
      next = shared;
      for_entries(columns, first, columns.starts[done],
                  [&](Index j, double /*b*/) { row[j] = *next++; });
    }
  }

  // For entries in columns that the other point lacks. Loads limit the speed, so there are few.
  template <typename Sums>
  static void add_lone_terms(const SparseView& columns, std::size_t first, std::size_t last,
                             Sums* row) {
    const Index* const points = columns.positions;
    const double* const values = columns.values;
#pragma GCC unroll 2
    for (; first + 2 <= last; first += 2) {
      std::uint64_t both = 0;
      std::memcpy(&both, points + first, sizeof both);
      TwoSums lone{values[first], values[first + 1]};
      if constexpr (kTerm == Term::kSquaredDifference) {
        lone *= lone;
        EMBEDQC_ROUND_NOW(lone);
      } else {
        lone = TwoSums{term_of<kTerm>(lone[0], 0), term_of<kTerm>(lone[1], 0)};
      }
      constexpr int kFirstShift = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 32 : 0;
      row[static_cast<Index>(both >> kFirstShift)] += lone[0];
      row[static_cast<Index>(both >> (32 - kFirstShift))] += lone[1];
    }
    if (first < last) row[points[first]] += term_of<kTerm>(values[first], 0);
  }

  static double terms(std::array<double, 1> a, double b) { return term_of<kTerm>(a[0], b); }
  static TwoSums terms(std::array<double, 2> a, double b) {
    return TwoSums{term_of<kTerm>(a[0], b), term_of<kTerm>(a[1], b)};
  }

  const Kernels& kernels_;
  SparseLines rows_;
  SparseLines own_columns_;  // empty if the host has them
  SparseView columns_;
  std::vector<double> norms_;  // each point's sum with the origin
  std::size_t longest_row_ = 0;
  bool exact_ = false;
};

}  // namespace

std::unique_ptr<PairSums> sparse_sums(SparseLines rows, Term term, const Kernels& kernels) {
  return with_term(term, [&](auto fixed) -> std::unique_ptr<PairSums> {
    return std::make_unique<SparseSums<decltype(fixed)::value>>(std::move(rows), kernels);
  });
}

}  // namespace embedqc
