// The passes over all pairs that the embed_*() functions iterate. `distances` and `affinities` hold
// a value per pair in the order of a `dist`; `map` has a row per point.
#include <vector>

#include "embed/affinities.h"
#include "embed/cca.h"
#include "embed/objectives.h"
#include "r_driver.h"

namespace {

using embedqc::make_driver;
namespace embed = embedqc::embed;

embed::Pairs<const double> view_pairs(const Rcpp::NumericVector& values, int points) {
  const auto n = static_cast<std::size_t>(points);
  if (static_cast<std::size_t>(values.size()) != n * (n - 1) / 2) {
    Rcpp::stop("there must be one value per pair of points");
  }
  return {values.begin(), n};
}

template <typename T>
embed::Map<T> view_map(Rcpp::NumericMatrix& map) {
  return {map.begin(), static_cast<std::size_t>(map.nrow()), static_cast<std::size_t>(map.ncol())};
}

Rcpp::List to_list(const embed::Objective& objective) {
  return Rcpp::List::create(Rcpp::Named("cost") = objective.cost,
                            Rcpp::Named("gradient") = objective.gradient);
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_affinities(Rcpp::NumericVector distances, int n, double perplexity,
                                   Rcpp::List driver) {
  const auto pairs = view_pairs(distances, n);
  Rcpp::NumericVector affinities(Rcpp::no_init(distances.size()));
  embed::joint_affinities(pairs, perplexity, {affinities.begin(), pairs.n}, make_driver(driver));
  return affinities;
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_sammon_objective(Rcpp::NumericVector distances, double floor,
                                Rcpp::NumericMatrix map, Rcpp::List driver) {
  return to_list(embed::sammon_objective(view_pairs(distances, map.nrow()), floor,
                                         view_map<const double>(map), make_driver(driver)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_sne_objective(Rcpp::NumericVector affinities, Rcpp::NumericMatrix map,
                             Rcpp::List driver) {
  return to_list(embed::sne_objective(view_pairs(affinities, map.nrow()),
                                      view_map<const double>(map), make_driver(driver)));
}

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_tsne_gradient(Rcpp::NumericVector affinities, Rcpp::NumericMatrix map,
                                      Rcpp::List driver) {
  return embed::tsne_gradient(view_pairs(affinities, map.nrow()), view_map<const double>(map),
                              make_driver(driver));
}

// `order` holds row numbers from 1.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_cca_epoch(Rcpp::NumericVector distances, Rcpp::NumericMatrix map,
                                  Rcpp::IntegerVector order, double radius, double rate,
                                  Rcpp::List driver) {
  std::vector<embedqc::Index> pins;
  for (const int row : order) pins.push_back(static_cast<embedqc::Index>(row - 1));
  Rcpp::NumericMatrix moved = Rcpp::clone(map);
  embed::run_cca_epoch(view_pairs(distances, map.nrow()), {pins, radius, rate},
                       view_map<double>(moved), make_driver(driver));
  return moved;
}
