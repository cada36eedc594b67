#pragma once

#include "option_table.hpp"
#include "stats.hpp"

namespace diorama::app {

/// A row of the table from which the parser, the help, the man page and the completions all come.
struct CommandInfo {
  /// What may stand among the options.
  enum class Files { none, one, many };

  Command command;
  std::string_view name;
  std::string_view operands;  ///< As the usage shows them.
  std::string_view summary;
  Result<> (*run)(const Request&, Stats&);
  std::string_view introduction{};  ///< Its help starts with this. Lines that are indented are examples.
  Files files = Files::none;
  std::vector<Option> (*own_options)() = [] { return std::vector<Option>{}; };
  bool draws = true;  ///< It takes `drawing_options` too.
  /// Takes operands out of the arguments, where they could be mistaken for options.
  std::vector<std::string> (*take_operands)(std::vector<std::string>&) = nullptr;
  std::string words{};  ///< That its operand may be, joined by `|`.

  /// Its own, and then those of drawing.
  std::vector<Option> options() const;
};

/// The first is what runs when none is named.
const std::vector<CommandInfo>& commands();
const CommandInfo& info_of(Command command);

/// False for a row that describes an operand.
inline bool is_named(const Option& option) { return option.names.starts_with('-'); }
/// Such as "--output", of "-o,--output".
inline std::string_view long_name(const Option& option) { return option.names.substr(option.names.rfind(',') + 1); }
/// Such as "-o"; empty if it has none.
inline std::string_view short_name(const Option& option) {
  return option.names.substr(0, option.names.size() > long_name(option).size() ? 2 : 0);
}

}  // namespace diorama::app
