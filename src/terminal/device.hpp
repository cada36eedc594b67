#pragma once

#include <diorama/terminal/terminal.hpp>

#include "base/descriptor.hpp"

namespace diorama {

/// The program's terminal, and a pipe by which a signal or another thread ends a wait on it. None of them blocks.
struct Device {
  Descriptor terminal, woken, waker;
};

/// Fails if the terminal is taken over already.
Result<Device> open_device();

/// Whether the terminal is at the other end of an SSH connection.
bool is_ssh_session();

/// How long a terminal may take to reply to a query. A reply that arrives after the program has exited reaches the
/// shell.
Seconds get_reply_timeout();

/// Why the system could not do something with the terminal, such as "write to".
std::unexpected<Error> terminal_failure(std::string_view action);

}  // namespace diorama
