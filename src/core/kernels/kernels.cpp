#include "core/kernels/kernels.h"

#include <stdexcept>

namespace embedqc {

std::vector<const Kernels*> supported_kernels() {
  std::vector<const Kernels*> supported{&baseline_kernels()};
#if EMBEDQC_HAS_AVX_KERNELS
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    supported.push_back(&avx2_kernels());
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")) {
      supported.push_back(__builtin_cpu_supports("avx512vnni") ? &avx512_vnni_kernels()
                                                               : &avx512_kernels());
    }
  }
#endif
  return supported;
}

const Kernels& kernels_named(std::string_view name) {
  for (const Kernels* kernels : supported_kernels()) {
    if (kernels->name == name) return *kernels;
  }
  throw std::invalid_argument("this processor lacks the requested instruction set");
}

}  // namespace embedqc
