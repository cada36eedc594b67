#pragma once

#include <filesystem>
#include <string>
#include <string_view>

/// Each job turns a request into a reply, as protocol.hpp lays out, or throws the cause of its failure.
namespace diorama::formats::helper {

std::string import_scene(std::string_view request, const std::filesystem::path& name, const std::string& extension);
std::string decode_image(std::string_view request);
std::string decode_draco(std::string_view request);
std::string decode_drc(std::string_view request);

}  // namespace diorama::formats::helper
