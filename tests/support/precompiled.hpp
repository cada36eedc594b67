// Third-party headers that most tests include.

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "../../cmake/precompiled.hpp"
