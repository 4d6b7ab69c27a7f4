// R's entry point to the repair of a map.
#include "core/repair/repair.h"

#include <Rcpp.h>

#include "r_driver.h"
#include "r_space.h"
#include "r_values.h"

using embedqc::to_indices;
namespace repair = embedqc::repair;

namespace {

repair::Roles to_roles(const Rcpp::List& roles) {
  return {to_indices(roles["territories"], 0), to_indices(roles["pieces"], 0),
          to_indices(roles["loose"], 0), to_indices(roles["real"], 0)};
}

}  // namespace

// `task` comes from repair_layout() in R, and holds the fields of a Problem. `review` is given each
// draft, and returns roles or NULL.
// [[Rcpp::export(rng = false)]]
void cpp_repair_map(const Rcpp::List& task, const Rcpp::Function& review,
                    const Rcpp::List& driver) {
  const embedqc::Kernels& kernels = embedqc::chosen_kernels(driver);
  std::unique_ptr<embedqc::Space> data = embedqc::make_space(task["data"], kernels);
  const std::size_t n = data->size();
  repair::Problem problem{std::move(data),
                          Rcpp::as<bool>(task["squared"]),
                          {embedqc::to_lists(task["idx"]), {REAL_RO(task["dist"]), n}},
                          embedqc::Groups(to_indices(task["batches"])),
                          {REAL_RO(task["map"]), n},
                          embedqc::to_lists(task["map_idx"]),
                          to_roles(task["roles"]),
                          Rcpp::as<double>(task["keep"]),
                          static_cast<std::uint32_t>(Rcpp::as<int>(task["seed"]))};
  const auto ask = [&](const std::vector<double>& draft) -> std::optional<repair::Roles> {
    Rcpp::NumericVector columns = embedqc::unfilled(n, 2);
    std::copy(draft.begin(), draft.end(), columns.begin());
    const Rcpp::RObject roles = review(columns);
    if (roles.isNULL()) return std::nullopt;
    return to_roles(Rcpp::List(roles));
  };
  repair::repair_map(std::move(problem), ask, kernels.layout, embedqc::make_driver(driver));
}
