#include "formula.hpp"

#include <array>
#include <cmath>

#include "app/plot/formula.hpp"

namespace diorama::fuzz {

std::optional<std::string> try_formula(std::string_view input) {
  const auto formula = app::Formula::parse(app::Excerpt(input), "xyzt");
  if (!formula) {
    const std::string& message = formula.error().message;
    return message.empty() || message.contains('\x1b') ? std::optional("the error is not plain text") : std::nullopt;
  }
  const std::array coordinates{-1.5, 2.0};
  std::array<double, 8> values{};
  formula->fill({coordinates, coordinates, coordinates}, 0.5, values);
  const double single = formula->at(0.5).at({2, 2, 2});
  if (single != values.back() && !(std::isnan(single) && std::isnan(values.back())))
    return "a lattice point differs from the same point evaluated alone";
  return std::nullopt;
}

}  // namespace diorama::fuzz
