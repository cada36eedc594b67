#include <diorama/base/threads.hpp>
#include <format>

#include "commands.hpp"
#include "output_guard.hpp"
#include "standard_streams.hpp"

namespace diorama::app {
namespace {

Result<> carry_out(const Request& request) {
  if (auto checked = check_output(request); !checked) return checked;
  std::optional<ThreadLimit> limit;
  if (request.threads) limit.emplace(*request.threads);
  Stats stats;
  auto done = info_of(request.command).run(request, stats);
  if (done && request.stats) print_diagnostic(stats.report());
  return done;
}

}  // namespace
}  // namespace diorama::app

int main(int argc, char** argv) try {
  using namespace diorama;
  app::reserve_standard_descriptors();
  const auto parsed = app::parse_arguments({argv + 1, argv + argc});
  if (const int* status = std::get_if<int>(&parsed)) return *status;
  const auto done = app::carry_out(std::get<app::Request>(parsed));
  if (done) return 0;
  app::print_diagnostic(std::format("diorama: {}\n", done.error().message));
  return done.error().kind == ErrorKind::invalid_options ? 2 : 1;
} catch (const std::bad_alloc&) {
  diorama::app::print_diagnostic("diorama: out of memory\n");
  return 1;
} catch (const std::exception& error) {
  // Such as the failure to start a thread. No memory is allocated here, since its lack is the usual cause.
  for (const char* text : {"diorama: ", error.what(), "\n"}) diorama::app::print_diagnostic(text);
  return 1;
}
