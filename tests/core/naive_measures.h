// What each measure must give, from whole tables of distances and the definitions alone.
#pragma once

#include <map>
#include <string>

#include "naive.h"

namespace naive {

using Table = std::vector<std::vector<double>>;
// By "measure/name/space", each column by column.
using Outputs = std::map<std::string, std::vector<double>>;

constexpr int kNeighbors = 7;
constexpr int kPatch = 6;
constexpr int kReliable = 40;
constexpr int kLabels = 3;

inline double total(const std::vector<double>& x) {
  return std::accumulate(x.begin(), x.end(), 0.0);
}

inline double pearson(const Point& x, const Point& y) {
  return centered_product(x, y, Metric::kCorrelation) /
         std::sqrt(centered_product(x, x, Metric::kCorrelation) *
                   centered_product(y, y, Metric::kCorrelation));
}

inline std::vector<double> average_ranks(const std::vector<double>& x) {
  std::vector<double> sorted = x;
  std::sort(sorted.begin(), sorted.end());
  std::vector<double> ranks;
  for (const double value : x) {
    const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), value);
    ranks.push_back((first - sorted.begin() + 1 + (last - sorted.begin())) / 2.0);
  }
  return ranks;
}

// Kruskal's stress-1, by pooling adjacent violators.
inline double nonmetric_stress(const std::vector<double>& x, const std::vector<double>& y) {
  std::vector<std::pair<double, double>> pairs;
  for (size_t i = 0; i < x.size(); ++i) pairs.emplace_back(x[i], y[i]);
  std::sort(pairs.begin(), pairs.end());
  std::vector<std::pair<double, double>> pools;  // sum and count
  const auto mean = [&](size_t back) {
    return pools.end()[-back].first / pools.end()[-back].second;
  };
  for (const auto& pair : pairs) {
    pools.emplace_back(pair.second, 1);
    for (; pools.size() > 1 && mean(2) > mean(1); pools.pop_back()) {
      pools.end()[-2].first += pools.back().first;
      pools.end()[-2].second += pools.back().second;
    }
  }
  double fitted = 0;
  for (const auto& [sum, count] : pools) fitted += sum * sum / count;
  return std::sqrt(1 - fitted / centered_product(y, y, Metric::kCosine));
}

// Rotating pairs of columns until all are orthogonal leaves the singular values as their lengths.
inline double sum_of_singular_values(Table columns) {
  const auto dot = [](const Point& a, const Point& b) {
    return centered_product(a, b, Metric::kCosine);
  };
  for (int sweep = 0; sweep < 20; ++sweep) {
    for (auto a = columns.begin(); a != columns.end(); ++a) {
      for (auto b = columns.begin(); b != a; ++b) {
        const double angle = std::atan2(2 * dot(*a, *b), dot(*a, *a) - dot(*b, *b)) / 2;
        for (size_t k = 0; k < a->size(); ++k) {
          const double first = std::cos(angle) * (*a)[k] + std::sin(angle) * (*b)[k];
          (*b)[k] = std::cos(angle) * (*b)[k] - std::sin(angle) * (*a)[k];
          (*a)[k] = first;
        }
      }
    }
  }
  double sum = 0;
  for (const Point& column : columns) sum += std::sqrt(dot(column, column));
  return sum;
}

inline double dissimilarity(const Table& data, const Table& map,
                            const std::vector<uint32_t>& patch) {
  double norms = 1;
  const auto centered_columns = [&](const Table& distances) {
    Table columns;
    double squares = 0;
    for (const uint32_t to : patch) {
      Point& column = columns.emplace_back();
      for (const uint32_t from : patch) column.push_back(distances[from][to]);
      const double mean = total(column) / patch.size();
      for (double& value : column) squares += std::pow(value -= mean, 2);
    }
    norms *= std::sqrt(squares);
    return columns;
  };
  const Table a = centered_columns(data);
  Table product;
  for (const Point& b : centered_columns(map)) {
    product.emplace_back();
    for (const Point& column : a)
      product.back().push_back(centered_product(column, b, Metric::kCosine));
  }
  return 2 - 2 * sum_of_singular_values(product) / norms;
}

// Adds up what the points give, for the sizes K of `grid`.
class Scorer {
 public:
  Scorer(const Table& data, const Table& map, std::vector<uint32_t> grid)
      : tables_{&data, &map}, n_(static_cast<int>(data.size())), grid_(std::move(grid)) {
    std::vector<uint32_t> rows(n_);
    std::iota(rows.begin(), rows.end(), 0);
    for (i_ = 0; i_ < n_; ++i_) {
      for (const int space : {0, 1}) {
        order_[space] = order((*tables_[space])[i_], i_, rows);
        add_neighbors(space);
      }
      pairs_.clear();
      for (const uint32_t j : order_[0]) {
        const auto r = std::find(order_[1].begin(), order_[1].end(), j) - order_[1].begin();
        pairs_.emplace_back(pairs_.size() + 1, r + 1);
      }
      add_rank_errors();
      add_curves();
      add_orders();
    }
  }

  Outputs outputs;

 private:
  void add(const std::string& name, int rows, int columns, int row, int column, double value) {
    outputs[name].resize(rows * columns);
    outputs[name][column * rows + row] += value;
  }

  void add_own(const std::string& name, int columns, int column, double value) {
    add(name, n_, columns, i_, column, value);
  }

  void add_neighbors(int space) {
    const std::string in = "/" + std::to_string(space);
    const std::vector<double>& distances = (*tables_[space])[i_];
    for (int k = 0; k < n_ - 1; ++k) {
      const int j = order_[space][k];
      add("hits/hits" + in, n_ - 1, 1, k, 0, j % kLabels == i_ % kLabels);
      if (k >= kNeighbors) continue;
      add_own("lists/idx" + in, kNeighbors, k, j + 1);
      add_own("lists/dist" + in, kNeighbors, k, distances[j]);
    }
    for (const std::string measure : {"radii", "neighbors"}) {
      add_own(measure + "/radius" + in, 1, 0, distances[order_[space][kNeighbors - 1]]);
    }
  }

  void add_rank_errors() {
    for (const auto& [rho, r] : pairs_) {
      add("coranking_matrix/cells/1", n_ - 1, n_ - 1, rho - 1, r - 1, 1);
      add_own("rank_correlation/squared_errors/1", 1, 0, (rho - r) * (rho - r));
      const std::pair<int, int> totals[] = {{rho, r < rho},
                                            {r, rho < r},
                                            {r, rho == r},
                                            {rho, std::max(r - rho, 0)},
                                            {rho, std::abs(r - rho)},
                                            {r, std::max(rho - r, 0)},
                                            {r, std::abs(r - rho)}};
      int column = 0;
      for (const auto& [rank, value] : totals) {
        add("curves/totals/1", n_ - 1, 7, rank - 1, column++, value);
      }
    }
  }

  void add_curves() {
    double harmonic = 0;
    for (int k = 1; k < n_ - 1; ++k) harmonic += 1.0 / k;
    for (int k = 1; k < n_; ++k) {
      double overlap = 0, balance = 0, intrusions = 0, extrusions = 0;
      for (const auto& [rho, r] : pairs_) {
        overlap += rho <= k && r <= k;
        balance += rho <= k && r <= k ? (rho < r) - (r < rho) : 0;
        intrusions += r <= k ? std::max(rho - k, 0) : 0;
        extrusions += rho <= k ? std::max(r - k, 0) : 0;
      }
      add("curves/squared_misses/1", n_ - 1, 2, k - 1, 0, (k - overlap) * (k - overlap));
      add_own("curves/averages/1", 2, 0, overlap / k / (n_ - 1));
      add_own("curves/averages/1", 2, 1, balance / k / (n_ - 1));
      const double rescaled = ((n_ - 1) * overlap / k - k) / (n_ - 1 - k);
      if (k < n_ - 1) add_own("curves/auc/1", 1, 0, rescaled / k / harmonic);
      const int kept = std::find(grid_.begin(), grid_.end(), k) - grid_.begin();
      if (const int size = grid_.size(); kept < size) {
        add_own("curves/overlaps/1", size, kept, overlap);
        add_own("curves/intrusions/1", size, kept, intrusions);
        add_own("curves/extrusions/1", size, kept, extrusions);
      }
      if (k > kNeighbors) continue;
      int column = 0;
      for (const double value : {overlap, overlap * overlap, balance}) {
        add("neighbors/totals/1", kNeighbors, 3, k - 1, column++, value);
      }
      if (k == kNeighbors) add_own("neighbors/overlaps/1", 1, 0, overlap);
    }
  }

  void add_orders() {
    std::vector<int> reached;
    for (int k = 0; k < kNeighbors; ++k) reached.push_back(pairs_[k].second);
    std::sort(reached.begin(), reached.end());
    add_own("neighbors/reach/1", 1, 0, reached[(kNeighbors - 1) / 2]);

    double swapped = 0;
    for (int a = 0; a < n_ - 1; ++a) {
      for (int b = 0; b < a; ++b) swapped += pairs_[a].second < pairs_[b].second;
    }
    add_own("triplets/swapped_pairs/1", 1, 0, swapped);

    Point lengths[2];
    for (const int space : {0, 1}) {
      for (int k = 0; k < kReliable; ++k)
        lengths[space].push_back((*tables_[1])[i_][order_[space][k]]);
    }
    add_own("reliability/correlation/1", 1, 0, pearson(lengths[0], lengths[1]));

    std::vector<uint32_t> patch(1, i_);
    patch.insert(patch.end(), order_[0].begin(), order_[0].begin() + kPatch - 1);
    add_own("dissimilarity/dissimilarity/1", 1, 0, dissimilarity(*tables_[0], *tables_[1], patch));
  }

  const Table* tables_[2];
  int n_;
  std::vector<uint32_t> grid_;
  // Of the point in hand: its number, its neighbors in each space, and their two ranks.
  int i_ = 0;
  std::vector<uint32_t> order_[2];
  std::vector<std::pair<int, int>> pairs_;
};

}  // namespace naive
