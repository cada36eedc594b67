#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <diorama/base/text.hpp>
#include <format>

#include "commands.hpp"
#include "inspect/options.hpp"
#include "manuals/manuals.hpp"
#include "output.hpp"
#include "standard_streams.hpp"

namespace diorama::app {
namespace {

void add_option(CLI::App& parser, const Option& option, Request& request) {
  const auto set = [&request, option](const std::string& text) {
    if (const auto done = option.set(request, text); !done)
      throw CLI::ValidationError(std::string(option.names), done.error().message);
    if (is_named(option))
      request.inspect.given[std::string(long_name(option))] = option.value.empty() ? std::nullopt : std::optional(text);
  };
  const std::string names(option.names);
  CLI::Option* const added = option.value.empty() ? parser.add_flag_callback(names, [set] { set(""); })
                                                  : parser.add_option_function<std::string>(names, set);
  added->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

/// Whether `argument` can name `option`, as in `--size=80x24` or `-oout.png`.
bool may_name(std::string_view argument, const Option& option) {
  if (!is_named(option)) return true;
  if (argument.starts_with("--")) return argument.starts_with(long_name(option));
  return argument.starts_with('-') && !short_name(option).empty() && argument.contains(short_name(option).back());
}

/// The command that the arguments start with, which is put there if they name none.
const CommandInfo& name_command(std::vector<std::string>& arguments) {
  const auto named = std::ranges::find(commands(), arguments.front(), &CommandInfo::name);
  if (named != commands().end()) return *named;
  arguments.emplace(arguments.begin(), commands().front().name);
  return commands().front();
}

int usage_error(const CommandInfo& command, const std::string& message) {
  print_diagnostic(std::format("diorama: {}\nTry '{} --help'.\n", printable(message), call_of(command)));
  return 2;
}

int reply(std::string_view text) {
  const auto printed = print(text);
  if (!printed) print_diagnostic(std::format("diorama: {}\n", printed.error().message));
  return printed ? 0 : 1;
}

}  // namespace

std::variant<Request, int> parse_arguments(std::vector<std::string> arguments) {
  if (arguments.empty()) arguments = {"--help"};
  const CommandInfo& command = name_command(arguments);
  Request request;
  request.command = command.command;
  if (command.take_operands) request.files = command.take_operands(arguments);

  CLI::App parser;
  parser.set_version_flag("--version", "");
  parser.add_option_function<std::string>("--generate", [](const std::string& kind) {
    const auto text = generate(kind);
    if (!text) throw CLI::ValidationError("--generate", text.error().message);
    throw CLI::RuntimeError(reply(*text));
  });
  if (command.files != CommandInfo::Files::none) parser.add_option("FILE", request.files)->required();
  // CLI11 compares each new option with all earlier ones, so adding the unused ones would take a sixth of a short run.
  for (const Option& option : command.options()) {
    if (std::ranges::any_of(arguments, [&](const std::string& argument) { return may_name(argument, option); }))
      add_option(parser, option, request);
  }
  try {
    parser.parse(std::vector(arguments.rbegin(), arguments.rend() - 1));
  } catch (const CLI::CallForHelp&) {
    return reply(help_for(command));
  } catch (const CLI::CallForVersion&) {
    return reply("diorama " DIORAMA_VERSION "\n");
  } catch (const CLI::RuntimeError& ended) {
    return ended.get_exit_code();
  } catch (const CLI::ParseError& error) {
    return usage_error(command, error.what());
  }
  if (command.files == CommandInfo::Files::one && request.files.size() > 1)
    return usage_error(command, std::string(command.name) + " takes one file at a time");
  const auto together = check_together(request).and_then([&] { return check_view_options(request); });
  if (!together) return usage_error(command, together.error().message);
  return request;
}

}  // namespace diorama::app
