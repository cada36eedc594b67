#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <vector>

#include "formats/helper/program/jobs.hpp"

namespace {

using namespace diorama::formats::helper;

std::string read_request() {
  std::string request;
  std::vector<char> buffer(1 << 18);
  while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), stdin))
    request.append(buffer.data(), count);
  return request;
}

void lower_limit(int resource, rlim_t most) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(limit.rlim_cur, most);
  setrlimit(resource, &limit);
}

std::string run(const std::vector<std::string>& arguments) {
  const std::string request = read_request();
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)  // They reserve terabytes.
  lower_limit(RLIMIT_AS, (rlim_t{4} << 30) + 32 * request.size());
#endif
  lower_limit(RLIMIT_CORE, 0);
  lower_limit(RLIMIT_FSIZE, 0);
  if (arguments[0] == "scene") return import_scene(request, arguments.at(1), arguments.at(2));
  if (arguments[0] == "drc") return decode_drc(request);
  return arguments[0] == "image" ? decode_image(request) : decode_draco(request);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 2) {
    std::fputs("This program is part of Diorama, which runs it to read some formats.\n", stderr);
    return 2;
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // Whatever a decoder prints must stay out of the reply.
  std::FILE* const out = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  const auto answer = [&](std::string_view reply, int status) {
    return std::fwrite(reply.data(), 1, reply.size(), out) == reply.size() && std::fflush(out) == 0 ? status : 3;
  };
  try {
    return answer(run({argv + 1, argv + argc}), 0);
  } catch (const std::bad_alloc&) {
    return answer("decoding it needs more memory than the limit", 1);
  } catch (const std::exception& error) {
    return answer(error.what(), 1);
  }
}
