#pragma once

// Everything in the targets diorama::core and diorama::terminal.

#include <diorama/core.hpp>
#include <diorama/runtime/loop.hpp>
#include <diorama/runtime/memory.hpp>
#include <diorama/runtime/mouse_orbit.hpp>
#include <diorama/terminal/probe.hpp>
