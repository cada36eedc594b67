// The peer: prints the milliseconds that assimp takes to parse a file, with no processing after it and without its
// start-up or clean-up.

#include <assimp/Importer.hpp>
#include <chrono>
#include <cstdio>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  Assimp::Importer importer;
  const auto start = std::chrono::steady_clock::now();
  if (!importer.ReadFile(argv[1], 0)) {
    std::fprintf(stderr, "%s\n", importer.GetErrorString());
    return 1;
  }
  std::printf("%f\n", std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
}
