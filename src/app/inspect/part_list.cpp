#include "part_list.hpp"

#include <diorama/base/text.hpp>
#include <set>

#include "../values.hpp"
#include "../wording.hpp"

namespace diorama::app {

PartList::PartList(const Scene& scene) : all(parts_of(scene)), hidden(all.size()), taken_(all.size()) {}

Result<std::vector<bool>> PartList::named_by(std::string_view list) const {
  std::vector<bool> named(all.size());
  const auto mark = [&](std::string_view item) {
    const std::size_t dash = item.find('-');
    const auto first = parse_count(item.substr(0, dash), std::ssize(all));
    const auto last = parse_count(item.substr(dash + 1), std::ssize(all));
    if (first && last && *first <= *last) {
      std::fill(named.begin() + *first - 1, named.begin() + *last, true);
      return true;
    }
    const auto found = std::ranges::find(all, item, &NamedPart::name);
    if (item.empty() || found == all.end()) return false;
    named[found - all.begin()] = true;
    return true;
  };
  // A name may hold commas.
  if (mark(list)) return named;
  for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
    end = list.find(',', start);
    std::string_view item = list.substr(start, end - start);
    item.remove_prefix(std::min(item.find_first_not_of(' '), item.size()));
    if (mark(item)) continue;
    return fail(ErrorKind::invalid_options, std::format("there is no part '{}'; 'diorama info' lists the model's {}",
                                                        printable(item), counted(all.size(), "part")));
  }
  return named;
}

std::string PartList::hidden_list() const {
  std::string list;
  for (auto first = hidden.begin(); (first = std::find(first, hidden.end(), true)) != hidden.end();) {
    const auto end = std::find(first, hidden.end(), false);
    list += std::format("{}{}", list.empty() ? "" : ",", first - hidden.begin() + 1);
    if (end - first > 1) list += std::format("-{}", end - hidden.begin());
    first = end;
  }
  return list;
}

void PartList::hide_as_in(const PartList& earlier) {
  const auto key_of = [](const PartList& list, std::size_t i) {
    return std::pair<std::string_view, std::size_t>(list.all[i].name, list.all[i].name.empty() ? i : 0);
  };
  std::set<std::pair<std::string_view, std::size_t>> keys;
  for (std::size_t i = 0; i < earlier.all.size(); ++i) {
    if (earlier.hidden[i]) keys.insert(key_of(earlier, i));
  }
  for (std::size_t i = 0; i < all.size(); ++i) hidden[i] = keys.contains(key_of(*this, i));
}

bool PartList::apply(Scene& scene) {
  bool changed = false;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (hidden[i] != taken_[i].empty()) continue;
    taken_[i].resize(all[i].nodes.size());
    for (std::size_t k = 0; k < taken_[i].size(); ++k) {
      scene.node(all[i].nodes[k]).edit([&](NodeData& node) { std::swap(node.mesh, taken_[i][k]); });
    }
    if (!hidden[i]) taken_[i].clear();
    changed = true;
  }
  return changed;
}

}  // namespace diorama::app
