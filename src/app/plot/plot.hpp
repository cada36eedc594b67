#pragma once

#include "../option_table.hpp"
#include "../stats.hpp"

namespace diorama::app {

/// What the command's help starts with.
std::string_view plot_introduction();

/// The options that only plots have.
std::vector<Option> plot_options();

/// Takes the formulas or the file out of the arguments, which start with "plot". One may start with a minus.
std::vector<std::string> take_plot_inputs(std::vector<std::string>& arguments);

Result<> run_plot(const Request& request, Stats& stats);

}  // namespace diorama::app
