#include "formats/input/json.hpp"

#include <simdjson.h>

#include <cmath>

#include "formats/limits.hpp"

namespace diorama::formats {

/// Copies what simdjson finds into a tree, so that its heavy header stays in this file.
class JsonBuilder {
 public:
  void build(simdjson::ondemand::value value, Json& into, std::uint64_t depth) {
    using simdjson::ondemand::json_type;
    check_limit(depth, limits::nesting, "levels of JSON");
    check_limit(++values_, limits::json_values, "JSON values");
    switch (value.type().value()) {
      case json_type::object:
        into.type_ = Json::Type::object;
        for (auto member : value.get_object()) {
          Json& item = into.items_.emplace_back();
          item.key_ = std::string_view(member.unescaped_key());
          build(member.value(), item, depth + 1);
        }
        break;
      case json_type::array:
        into.type_ = Json::Type::array;
        for (auto item : value.get_array()) build(item.value(), into.items_.emplace_back(), depth + 1);
        break;
      case json_type::number:
        into.type_ = Json::Type::number;
        into.number_ = value.get_double();
        break;
      case json_type::string:
        into.type_ = Json::Type::text;
        into.text_ = std::string_view(value.get_string());
        break;
      case json_type::boolean:
        into.type_ = Json::Type::boolean;
        into.number_ = value.get_bool().value();
        break;
      case json_type::null: break;
    }
  }

  /// Comes last, when no value will move again.
  static void link(Json& parent) {
    for (Json& item : parent.items_) {
      item.parent_ = &parent;
      link(item);
    }
  }

 private:
  std::uint64_t values_ = 0;
};

std::unique_ptr<const Json> Json::parse(std::string text, std::uint64_t offset) {
  const std::size_t size = text.find_last_not_of(std::string_view(" \t\r\n\0", 5)) + 1;
  if (size == 0 || text[size - 1] != '}') throw_parse_error_at(offset + size, "the JSON ends too soon");
  text.resize(size + simdjson::SIMDJSON_PADDING);

  simdjson::ondemand::parser parser;
  simdjson::ondemand::document document;
  if (const auto error = parser.iterate(text.data(), size, text.size()).get(document)) {
    throw_parse_error("the JSON is damaged: {}", simdjson::error_message(error));
  }
  auto root = std::make_unique<Json>();
  try {
    JsonBuilder().build(document.get_value(), *root, 0);
  } catch (const simdjson::simdjson_error& error) {
    const char* place = text.data() + size;
    std::ignore = document.current_location().get(place);
    throw_parse_error_at(offset + (place - text.data()), "the JSON is damaged: {}", error.what());
  }
  JsonBuilder::link(*root);
  return root;
}

void Json::expect(Type type, std::string_view name) const {
  if (*this && type_ != type) fault(std::format("is not {}", name));
}

const Json& Json::operator[](std::string_view key) const {
  static const Json absent;
  expect(Type::object, "an object");
  for (const Json& member : items_) {
    if (member.key_ == key) return member;
  }
  return absent;
}

const Json& Json::required(std::string_view key) const {
  const Json& member = (*this)[key];
  if (!member) fault(std::format("has no '{}'", key));
  return member;
}

std::span<const Json> Json::items() const {
  if (type_ != Type::object) expect(Type::array, "an array");
  return items_;
}

const Json& Json::at(const Json& index) const {
  if (index.count() >= items().size())
    index.fault(std::format("is {}, but there are only {}", index.count(), items_.size()));
  return items_[index.count()];
}

double Json::number(double otherwise) const {
  expect(Type::number, "a number");
  if (std::abs(number_) > 1e30) fault("is too large");
  return *this ? number_ : otherwise;
}

std::uint64_t Json::count(std::uint64_t otherwise) const {
  if (!*this) return otherwise;
  if (number() < 0 || number_ > 0x1p48 || number_ != std::floor(number_)) fault("is not a count or an index");
  return static_cast<std::uint64_t>(number_);
}

std::string_view Json::text() const {
  expect(Type::text, "text");
  return text_;
}

std::string Json::path() const {
  if (!parent_) return "the document";
  if (parent_->type_ == Type::array) return std::format("{}[{}]", parent_->path(), index());
  return parent_->parent_ ? std::format("{}.{}", parent_->path(), key_.substr(0, 80)) : key_;
}

void Json::fault(std::string_view cause) const { throw_parse_error("{} {}", path(), cause); }

}  // namespace diorama::formats
