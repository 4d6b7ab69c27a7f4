// Where one thread's time goes, and how the product and the sort compare with OpenBLAS's dgemm
// and Highway's vqsort on the same rows. Arguments: a file of doubles by column, its rows and
// its columns. The embedding is the first two columns.
#include <cblas.h>
#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <numeric>
#include <string>

#include "core/ordering/ranker.h"
#include "core/spaces/metrics.h"
#include "core/tallies/coranker.h"
#include "core/tallies/curves.h"

namespace {

using namespace embedqc;

constexpr std::size_t kBlock = 4 * kTileRows;
constexpr std::size_t kScored = 50 * kBlock;

// The least of several rounds, since disturbances only ever add time.
double nanoseconds_per_pair(std::size_t n, const std::function<void()>& score) {
  std::chrono::duration<double, std::nano> best = std::chrono::hours(1);
  for (int round = 0; round < 9; ++round) {
    const auto start = std::chrono::steady_clock::now();
    score();
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
  }
  return best.count() / static_cast<double>(kScored * n);
}

class Stages {
 public:
  Stages(const std::vector<double>& x, Index n, std::size_t columns) : n_(n) {
    comparison_.kernels = supported_kernels().back();
    for (const std::size_t width : {columns, std::size_t{2}}) {
      comparison_.spaces.push_back(
          norm_space(matrix_reader(x.data(), n, width), Norm::kEuclidean, kernels()));
    }
    for (std::size_t i = 0; i < kScored; ++i) {
      comparison_.points.push_back(static_cast<Index>(i * n / kScored));
    }
  }

  const Kernels& kernels() const { return *comparison_.kernels; }

  // Computes the rows of a space, and calls `visit` on each.
  double rows(std::size_t space, const std::function<void(RowCursor&, std::size_t)>& visit) {
    RowCursor cursor;
    return nanoseconds_per_pair(n_, [&] {
      for (std::size_t begin = 0; begin < kScored; begin += kBlock) {
        cursor.open(comparison_.space(space), comparison_.points_in({begin, begin + kBlock}));
        for (std::size_t slot = 0; slot < kBlock; ++slot) visit(cursor, slot);
      }
    });
  }

  double coranks() {
    return nanoseconds_per_pair(n_, [&] {
      comparison_.run(driver_, [&](Tasks& tasks) {
        Coranker coranker(comparison_, {tie_shares_.data(), kScored}, tasks);
        while (const auto block = tasks.next()) {
          coranker.rank_data(*block, [](auto&&...) {});
          coranker.rank_embedding(0, [](auto&&...) {});
        }
      });
    });
  }

  double curves() {
    std::vector<double> totals(kTotalColumns * n_);
    EmbeddingCurves out{};
    out.totals = {totals.data(), n_};
    const Curves curves{{out}, nullptr, {tie_shares_.data(), kScored}};
    return nanoseconds_per_pair(n_, [&] { tally_curves(comparison_, {}, curves, driver_); });
  }

 private:
  Index n_;
  Comparison comparison_;
  std::vector<double> tie_shares_ = std::vector<double>(2 * kScored);
  Driver driver_{1, [](std::size_t, const std::function<void()>& body) { body(); }, [](double) {}};
};

// One call for all scored rows is BLAS at its best, but takes more than linear memory.
double dgemm(const std::vector<double>& x, int n, int columns, int block) {
  std::vector<double> products(static_cast<std::size_t>(n) * block);
  return nanoseconds_per_pair(n, [&] {
    for (int begin = 0; begin < static_cast<int>(kScored); begin += block) {
      cblas_dgemm(CblasColMajor, CblasNoTrans, CblasTrans, n, block, columns, -2, x.data(), n,
                  x.data() + begin, n, 0, products.data(), n);
    }
  });
}

void print_row(const char* name, double nanoseconds) {
  std::printf("| %s | %.1f |\n", name, nanoseconds);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const int n = std::stoi(argv[2]);
  const int columns = std::stoi(argv[3]);
  std::vector<double> x(static_cast<std::size_t>(n) * columns);
  std::ifstream file(argv[1], std::ios::binary);
  if (n < static_cast<int>(kScored) ||
      !file.read(reinterpret_cast<char*>(x.data()), x.size() * sizeof(double))) {
    std::fprintf(stderr, "The data must have at least %zu rows.\n", kScored);
    return 1;
  }
  openblas_set_num_threads(1);

  Stages stages(x, n, columns);
  Ranker ranker(stages.kernels());
  const auto compute = [](RowCursor& rows, std::size_t slot) { rows.row(slot); };
  const auto rank = [&](RowCursor& rows, std::size_t slot) { ranker.rank(rows, slot, {}); };
  const double product = stages.rows(0, compute);
  const double differences = stages.rows(1, compute);
  const double ranked_data = stages.rows(0, rank);
  const double ranked_embedding = stages.rows(1, rank);
  const double paired = stages.coranks();
  const double whole = stages.curves();

  std::printf("%d x %d, %s kernels, one thread\n\n", n, columns, stages.kernels().name.data());
  std::printf("| Stage | ns per pair |\n|---|---:|\n");
  print_row("Distances in the data", product);
  print_row("Ordering them", ranked_data - product);
  print_row("Distances in the embedding", differences);
  print_row("Ordering them", ranked_embedding - differences);
  print_row("Pairing the two ranks", paired - ranked_data - ranked_embedding);
  print_row("Tallying", whole - paired);
  print_row("Total", whole);

  std::vector<Key> keys(n + kSlack);
  const auto after_packing = [&](const std::function<void()>& sort) {
    return stages.rows(0, [&](RowCursor& rows, std::size_t slot) {
      const Key mask = (Key{1} << bit_width(n)) - 1;
      stages.kernels().pack_keys(rows.row(slot).values, nullptr, 0, n, mask, keys.data());
      sort();
    });
  };
  const double packed = after_packing([] {});
  KeySorter ours(stages.kernels());
  const hwy::Sorter vqsort;
  std::printf("\n| Peer | ns per pair |\n|---|---:|\n");
  print_row("dgemm, in the same blocks", dgemm(x, n, columns, kBlock));
  print_row("dgemm, in one call", dgemm(x, n, columns, kScored));
  print_row("Our sort alone", after_packing([&] { ours.sort(keys.data(), n); }) - packed);
  print_row("vqsort",
            after_packing([&] { vqsort(keys.data(), n, hwy::SortAscending()); }) - packed);
  print_row("std::sort", after_packing([&] { std::sort(keys.data(), keys.data() + n); }) - packed);
  std::printf("\nOpenBLAS ran its %s kernels.\n\n", openblas_get_corename());
}
