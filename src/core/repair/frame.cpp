#include "core/repair/frame.h"

#include <complex>

namespace embedqc::repair {
namespace {

using Complex = std::complex<double>;

Complex to_complex(Vec place) { return {place.x, place.y}; }

}  // namespace

float set_radius(Places& places, float radius) {
  const auto n = static_cast<double>(places.size());
  Complex sum;
  double squares = 0;
  for (const Vec place : places) {
    sum += to_complex(place);
    squares += place.square();
  }
  const Complex mean = sum / n;
  const double variance = squares / n - std::norm(mean);
  const float factor = variance > 1e-20 ? static_cast<float>(radius / std::sqrt(variance)) : 1;
  const Vec center{static_cast<float>(mean.real()), static_cast<float>(mean.imag())};
  for (Vec& place : places) place = (place - center) * factor;
  return factor;
}

Frame::Frame(Strided<const double> map, std::size_t size) {
  // In multiples of the distance from the middle within which nine tenths of the points lie.
  constexpr double kFarthest = 8;
  std::vector<double> xs(map[0], map[0] + size);
  std::vector<double> ys(map[1], map[1] + size);
  const Complex middle{median_of(xs), median_of(ys)};
  // In quarters, so that no length overflows.
  std::vector<Complex> offsets;
  std::vector<double> lengths;
  for (std::size_t row = 0; row < size; ++row) {
    offsets.push_back(Complex{map[0][row], map[1][row]} / 4.0 - middle / 4.0);
    if (offsets.back() != 0.0) lengths.push_back(std::abs(offsets.back()));
  }
  const double unit = lengths.empty() ? 1 : quantile_of(lengths, 0.9);
  Complex mean;
  for (Complex& offset : offsets) {
    offset /= std::max(unit, std::abs(offset) / kFarthest);
    mean += offset / static_cast<double>(size);
  }
  double variance = 0;
  for (const Complex offset : offsets) {
    variance += std::norm(offset - mean) / static_cast<double>(size);
    places_.push_back({static_cast<float>(offset.real()), static_cast<float>(offset.imag())});
  }
  set_radius(places_, 1);
  const Complex center = middle + mean * unit * 4.0;
  center_ = {center.real(), center.imag()};
  if (variance > 0) radius_ = std::sqrt(variance) * unit * 4;
}

std::vector<double> Frame::restore(Places repaired) const {
  set_radius(repaired, 1);
  Complex turned;
  Complex mirrored;
  for (std::size_t row = 0; row < repaired.size(); ++row) {
    turned += to_complex(places_[row]) * std::conj(to_complex(repaired[row]));
    mirrored += to_complex(places_[row]) * to_complex(repaired[row]);
  }
  std::vector<double> columns(2 * repaired.size());
  const Strided<double> out{columns.data(), repaired.size()};
  const bool mirror = std::abs(mirrored) > std::abs(turned);
  const Complex turn = std::polar(1.0, std::arg(mirror ? mirrored : turned));
  for (std::size_t row = 0; row < repaired.size(); ++row) {
    const Complex own = to_complex(repaired[row]);
    const Complex place = turn * (mirror ? std::conj(own) : own);
    out[0][row] = center_[0] + radius_ * place.real();
    out[1][row] = center_[1] + radius_ * place.imag();
  }
  return columns;
}

}  // namespace embedqc::repair
