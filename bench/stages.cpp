// Where one thread's time goes, and how the product and the sort compare with OpenBLAS's dgemm
// and Highway's vqsort on the same rows. Arguments: a file of doubles by column, and the data's
// rows and columns. Two more columns in the file are the embedding.
#include <cblas.h>
#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <map>
#include <string>

#include "../tests/core/memory_storage.h"
#include "core/ordering/ranker.h"
#include "core/spaces/metrics.h"

namespace {

using namespace embedqc;

constexpr std::size_t kBlock = 4 * kTileRows;
constexpr std::size_t kScored = 20 * kBlock;

using Visit = std::function<void(RowCursor&, std::size_t slot)>;

// Has the ranks paired, and does nothing with them.
const Registration kPaired("paired", [](const Setup&) {
  return Measure{{true}, [] { return std::make_unique<Worker>(); }};
});

class Stages {
 public:
  Stages(const std::vector<double>& x, Index n, std::size_t columns) {
    comparison_.kernels = supported_kernels().back();
    for (const ColumnReader& reader :
         {matrix_reader(x.data(), n, columns), matrix_reader(&x[n * columns], n, 2)}) {
      comparison_.spaces.push_back(norm_space(reader, Norm::kEuclidean, kernels()));
    }
    for (std::size_t i = 0; i < kScored; ++i) {
      points_.push_back(static_cast<Index>(i * n / kScored));
    }
  }

  const Kernels& kernels() const { return *comparison_.kernels; }

  void rows(std::size_t space, const Visit& visit) {
    for (std::size_t begin = 0; begin < kScored; begin += kBlock) {
      cursor_.open(comparison_.space(space), {&points_[begin], kBlock});
      for (std::size_t slot = 0; slot < kBlock; ++slot) visit(cursor_, slot);
    }
  }

  void pass(const Request& request) {
    run_pass(comparison_, points_, {request}, storage_, driver_);
  }

 private:
  Comparison comparison_;
  std::vector<Index> points_;
  RowCursor cursor_;
  MemoryStorage storage_;
  Driver driver_{1, [](std::size_t, const std::function<void()>& body) { body(); }, [](double) {}};
};

// Nanoseconds per pair. The tasks take turns and each keeps its best round, because disturbances
// come in spells and only ever add time.
std::map<std::string, double> time_all(const std::map<std::string, std::function<void()>>& tasks,
                                       std::size_t n) {
  std::map<std::string, double> best;
  for (int round = 0; round < 21; ++round) {
    for (const auto& [name, task] : tasks) {
      const auto start = std::chrono::steady_clock::now();
      task();
      const std::chrono::duration<double, std::nano> took =
          std::chrono::steady_clock::now() - start;
      const double time = took.count() / static_cast<double>(kScored * n);
      best[name] = round == 0 ? time : std::min(best[name], time);
    }
  }
  return best;
}

void print_row(const char* name, double nanoseconds) {
  std::printf("| %s | %.1f |\n", name, nanoseconds);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const int n = std::stoi(argv[2]);
  const int columns = std::stoi(argv[3]);
  std::vector<double> x(static_cast<std::size_t>(n) * (columns + 2));
  std::ifstream file(argv[1], std::ios::binary);
  if (n < static_cast<int>(kScored) ||
      !file.read(reinterpret_cast<char*>(x.data()), x.size() * sizeof(double))) {
    std::fprintf(stderr, "The data must have at least %zu rows.\n", kScored);
    return 1;
  }
  openblas_set_num_threads(1);

  Stages stages(x, n, columns);
  Ranker ranker(stages.kernels());
  const Visit compute = [](RowCursor& rows, std::size_t slot) { rows.row(slot); };
  const Visit rank = [&](RowCursor& rows, std::size_t slot) { ranker.rank(rows, slot, {}); };

  Buffer<Key> keys(n + kSlack);
  KeySorter ours(stages.kernels());
  const hwy::Sorter vqsort;
  const auto sort_rows = [&](const std::function<void()>& sort) {
    stages.rows(0, [&](RowCursor& rows, std::size_t slot) {
      const Key mask = (Key{1} << bit_width(n)) - 1;
      stages.kernels().pack_keys(rows.row(slot).values, nullptr, 0, n, mask, keys.data());
      sort();
    });
  };

  Buffer<double> products(n * kScored);
  const auto dgemm = [&](int block) {
    for (int begin = 0; begin < static_cast<int>(kScored); begin += block) {
      cblas_dgemm(CblasColMajor, CblasNoTrans, CblasTrans, n, block, columns, -2, x.data(), n,
                  x.data() + begin, n, 0, products.data(), n);
    }
  };

  auto time = time_all(
      {{"data", [&] { stages.rows(0, compute); }},
       {"map", [&] { stages.rows(1, compute); }},
       {"ranked data", [&] { stages.rows(0, rank); }},
       {"ranked map", [&] { stages.rows(1, rank); }},
       {"paired",
        [&] {
          stages.pass({"paired", {}});
        }},
       {"whole",
        [&] {
          stages.pass({"curves", {{"grid", {}}, {"point_k", {}}, {"moments", {0}}}});
        }},
       {"dgemm blocks", [&] { dgemm(kBlock); }},
       {"dgemm whole", [&] { dgemm(kScored); }},
       {"packed", [&] { sort_rows([] {}); }},
       {"ours", [&] { sort_rows([&] { ours.sort(keys.data(), n); }); }},
       {"vqsort", [&] { sort_rows([&] { vqsort(keys.data(), n, hwy::SortAscending()); }); }},
       {"std", [&] { sort_rows([&] { std::sort(keys.data(), keys.data() + n); }); }}},
      n);

  std::printf("\n%d x %d, one thread, %s kernels; OpenBLAS's are for %s\n\n", n, columns,
              stages.kernels().name.data(), openblas_get_corename());
  std::printf("| Stage | ns per pair |\n|---|---:|\n");
  print_row("Distances in the data", time["data"]);
  print_row("Ranking them", time["ranked data"] - time["data"]);
  print_row("Distances in the embedding", time["map"]);
  print_row("Ranking them", time["ranked map"] - time["map"]);
  print_row("Pairing the two ranks", time["paired"] - time["ranked data"] - time["ranked map"]);
  print_row("Tallying", time["whole"] - time["paired"]);
  print_row("Total", time["whole"]);
  print_row("dgemm, in the same blocks", time["dgemm blocks"]);
  print_row("dgemm, in one call", time["dgemm whole"]);
  print_row("Our sort alone", time["ours"] - time["packed"]);
  print_row("vqsort", time["vqsort"] - time["packed"]);
  print_row("std::sort", time["std"] - time["packed"]);
}
