#include "r_driver.h"

#include <RcppParallel.h>

namespace embedqc {
namespace {

class BodyWorker : public RcppParallel::Worker {
 public:
  explicit BodyWorker(const std::function<void()>& body) : body_(body) {}
  void operator()(std::size_t /*begin*/, std::size_t /*end*/) override { body_(); }

 private:
  const std::function<void()>& body_;
};

void launch(std::size_t threads, const std::function<void()>& body) {
  BodyWorker worker(body);
  RcppParallel::parallelFor(0, threads, worker);
}

}  // namespace

void check_interrupt() {
  Rcpp::unwindProtect([] {
    R_CheckUserInterrupt();
    return R_NilValue;
  });
}

Driver make_driver(const Rcpp::List& settings) {
  const Rcpp::Function report = settings["report"];
  return {Rcpp::as<std::size_t>(settings["threads"]), launch, [report](double share) {
            check_interrupt();
            report(share);
          }};
}

}  // namespace embedqc
