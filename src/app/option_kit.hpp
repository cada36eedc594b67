#pragma once

#include "option_table.hpp"
#include "values.hpp"

// What the rows of the option tables are made with.

namespace diorama::app {

using Typed = const std::string&;

/// Stores a value that was parsed, or passes on why it was not.
template <class Field, class Value>
Result<> store(Field& field, const Result<Value>& parsed) {
  if (!parsed) return fail(parsed.error());
  field = *parsed;
  return {};
}

/// An option whose value is one of some words; `set` gets the word's place.
inline Option choice(std::string_view group, std::string_view name, const char* words, std::string_view help,
                     void (*set)(Request&, int)) {
  return {group, name, words, help,
          [=](Request& r, Typed text) { return parse_choice(text, words).transform([&](int i) { set(r, i); }); }};
}

inline Option flag(std::string_view group, std::string_view name, std::string_view help, bool Request::* field) {
  return {group, name, "", help, [=](Request& r, Typed) { return store(r.*field, Result<bool>(true)); }};
}

}  // namespace diorama::app
