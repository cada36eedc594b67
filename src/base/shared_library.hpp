#pragma once

#include <dlfcn.h>

#include <string>

namespace diorama {

/// A C library that only one format or output needs. Loading it on first use keeps it off the start-up path: keep the
/// object in a function-local static. It is never unloaded.
class SharedLibrary {
 public:
  explicit SharedLibrary(const char* soname)
      : handle_(dlopen(soname, RTLD_LAZY | RTLD_LOCAL)), error_(handle_ ? "" : dlerror()) {}

  explicit operator bool() const { return handle_ != nullptr; }
  /// The loader's message, if the library is not loaded.
  const std::string& get_error() const { return error_; }
  void* find_symbol(const char* name) const { return dlsym(handle_, name); }

 private:
  void* handle_;
  std::string error_;
};

}  // namespace diorama

/// A pointer to `function` in a loaded SharedLibrary, with the type that the library's header declares.
#define DIORAMA_IMPORT(library, function) reinterpret_cast<decltype(&(function))>((library).find_symbol(#function))
