#include "formats/table/column_names.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "formats/input/scanner.hpp"

namespace diorama::formats {
namespace {

using Tokens = std::vector<std::string>;

/// Splits a name into lower-case words and numbers, without its unit: `PosX (m)` gives `pos`, `x`.
Tokens tokenize_name(std::string_view name) {
  const std::size_t bracket = name.find_first_of("([", 1);
  const bool is_subscript = bracket != std::string_view::npos && bracket + 3 == name.size() &&
                            std::string_view("012xyzXYZ").contains(name[bracket + 1]);
  const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
  const auto is_lower = [](char c) { return (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80; };
  Tokens tokens;
  char previous = ' ';
  for (const char c : is_subscript ? name : name.substr(0, bracket)) {
    const bool continues_token =
        is_digit(c) ? is_digit(previous) : is_upper(previous) || (is_lower(previous) && is_lower(c));
    if (is_digit(c) || is_upper(c) || is_lower(c)) {
      if (!continues_token) tokens.emplace_back();
      tokens.back() += to_lower(c);
    }
    previous = c;
  }
  return tokens;
}

/// What a name's other tokens, its stem, say about a vector. In order of preference.
enum class StemKind { empty, position, unknown, derived };

StemKind classify_stem(const Tokens& stem) {
  constexpr std::string_view derived_words =
      "a acc accel acceleration angle angular b d delta dir direction disp displacement e err error f force g gyr gyro "
      "mag n nor norm normal normals offset omega orientation q quat rot rotation scale sd sigma size speed std v var "
      "vel velocity w";
  constexpr std::string_view position_words =
      "c center centre centroid cm coord coordinate coordinates coords deg ft global km loc location m mm nm p point "
      "points pos pose position pt t translation um utm vertex world";
  if (stem.empty()) return StemKind::empty;
  if (std::ranges::any_of(stem, [&](const auto& token) { return contains_word(derived_words, token); }))
    return StemKind::derived;
  return std::ranges::all_of(stem, [&](const auto& token) { return contains_word(position_words, token); })
             ? StemKind::position
             : StemKind::unknown;
}

/// Horizontal axes pair only within a naming scheme. In order of preference.
enum class Scheme { cartesian, projected, geographic, initials };

struct AxisWords {
  std::string_view words;
  int axis;
  Scheme scheme = Scheme::cartesian;
};

/// In order of preference.
constexpr std::array<AxisWords, 14> axis_words{{
    {"x", 0},
    {"y", 1},
    {"z", 2},
    {"easting eastings east rechtswert", 0, Scheme::projected},
    {"northing northings north hochwert", 1, Scheme::projected},
    {"longitude lon long lng", 0, Scheme::geographic},
    {"latitude lat", 1, Scheme::geographic},
    {"elevation elev ele", 2},
    {"height höhe", 2},
    {"altitude alt", 2},
    {"h rl up", 2},
    {"depth", 2},
    {"e", 0, Scheme::initials},
    {"n", 1, Scheme::initials},
}};

struct AxisMatch {
  std::size_t index;
  const AxisWords* entry;
  Tokens stem;
  bool is_affix = false;  ///< The axis letter is part of a word, as in `px` or `xpos`.
};

std::optional<AxisMatch> match_axis(std::size_t index, std::string_view name) {
  Tokens stem = tokenize_name(name);
  if (stem.empty()) return std::nullopt;
  for (const AxisWords& entry : axis_words) {
    if (std::erase_if(stem, [&](const auto& token) { return contains_word(entry.words, token); }) == 0) continue;
    // `x_easting` names its axis twice.
    for (const AxisWords& synonym : axis_words) {
      if (synonym.axis != entry.axis || synonym.scheme == Scheme::initials) continue;
      std::erase_if(stem, [&](const auto& token) { return contains_word(synonym.words, token); });
    }
    return AxisMatch{index, &entry, std::move(stem)};
  }
  // ParaView numbers the components: `Points:0`.
  if (stem.size() == 2 && contains_word("0 1 2", stem[1]) &&
      contains_word("points pos position coords coordinates", stem[0]))
    return AxisMatch{index, &axis_words[stem[1][0] - '0'], {stem[0]}, true};
  std::string& word = stem.front();
  for (const std::size_t position : {word.size() - 1, std::size_t{0}}) {
    if (word[position] < 'x' || word[position] > 'z') continue;
    const AxisWords& entry = axis_words[word[position] - 'x'];
    word.erase(position, 1);
    return AxisMatch{index, &entry, std::move(stem), true};
  }
  return std::nullopt;
}

using Matches = std::vector<const AxisMatch*>;

/// The best vertical axis for a horizontal pair with another stem, as in `pos_x`, `pos_y`, `Ortho Height`.
std::optional<std::size_t> find_unpaired_z(const Matches& by_preference) {
  for (const AxisMatch* z : by_preference) {
    const StemKind kind = classify_stem(z->stem);
    if (kind <= StemKind::position || (kind == StemKind::unknown && !z->is_affix)) return z->index;
  }
  return std::nullopt;
}

}  // namespace

std::vector<NamedAxes> find_named_axes(std::span<const std::string> names) {
  std::vector<AxisMatch> matches;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (auto match = match_axis(i, names[i])) matches.push_back(std::move(*match));
  }
  std::ranges::stable_sort(matches, {}, &AxisMatch::entry);
  std::map<std::pair<Tokens, Scheme>, std::array<Matches, 2>> pairs;
  std::map<Tokens, Matches> z_by_stem;
  std::array<Matches, 3> by_axis;
  for (const AxisMatch& match : matches) {
    const auto [words, axis, scheme] = *match.entry;
    (axis == 2 ? z_by_stem[match.stem] : pairs[{match.stem, scheme}][axis]).push_back(&match);
    if (axis == 2 || (!match.is_affix && scheme != Scheme::initials)) by_axis[axis].push_back(&match);
  }
  const std::optional<std::size_t> unpaired_z = find_unpaired_z(by_axis[2]);

  using Rank = std::tuple<bool, bool, StemKind, Scheme>;
  std::multimap<Rank, NamedAxes> candidates;
  for (const auto& [key, pair] : pairs) {
    const auto& [stem, scheme] = key;
    const StemKind kind = classify_stem(stem);
    const Matches& paired_z = z_by_stem[stem];
    for (std::size_t i = 0; i < std::min(pair[0].size(), pair[1].size()); ++i) {
      // `max` and `may`, or `e` and `n`, are axes only with further evidence.
      const bool is_weak = pair[0][i]->is_affix ? kind != StemKind::position : scheme == Scheme::initials;
      if (paired_z.empty() && (is_weak || kind == StemKind::derived)) continue;
      const auto z = paired_z.empty() ? unpaired_z : paired_z[std::min(i, paired_z.size() - 1)]->index;
      const bool is_derived = kind == StemKind::derived;
      const bool is_incomplete = paired_z.empty() && kind != StemKind::empty;
      candidates.emplace(Rank{is_derived, is_incomplete || !z, kind, scheme},
                         NamedAxes{pair[0][i]->index, pair[1][i]->index, z, is_derived});
    }
  }
  if (candidates.empty()) {
    if (by_axis[0].size() != 1 || by_axis[1].size() != 1 || classify_stem(by_axis[0][0]->stem) == StemKind::derived)
      return {};
    return {{by_axis[0][0]->index, by_axis[1][0]->index, unpaired_z, false}};
  }
  const auto [first, last] = candidates.equal_range(candidates.begin()->first);
  auto best = std::ranges::subrange(first, last) | std::views::values | std::ranges::to<std::vector>();
  std::ranges::sort(best, {}, &NamedAxes::x);
  best.resize(std::min<std::size_t>(best.size(), 2));
  return best;
}

std::optional<std::array<std::size_t, 3>> find_named_colors(std::span<const std::string> names) {
  for (const auto& words : {std::array{"red", "green", "blue"}, {"r", "g", "b"}, {"rf", "gf", "bf"}}) {
    std::map<Tokens, std::array<std::optional<std::size_t>, 3>> by_stem;
    for (std::size_t i = 0; i < names.size(); ++i) {
      Tokens stem = tokenize_name(names[i]);
      for (int channel = 0; channel < 3; ++channel) {
        if (std::erase(stem, words[channel]) == 0) continue;
        auto& [red, green, blue] = by_stem[stem];
        (channel == 0 ? red : channel == 1 ? green : blue) = i;
        if (red && green && blue) return std::array{*red, *green, *blue};
        break;
      }
    }
  }
  return std::nullopt;
}

NameRole classify_name(std::string_view name) {
  if (name == "#") return NameRole::id;
  const Tokens tokens = tokenize_name(name);
  if (tokens.empty()) return NameRole::other;
  if (tokens.size() == 1 && contains_word("x y z", tokens[0]))
    return std::array{NameRole::x, NameRole::y, NameRole::z}[tokens[0][0] - 'x'];
  const auto has_token = [&](std::string_view words) {
    return std::ranges::any_of(tokens, [&](const auto& token) { return contains_word(words, token); });
  };
  if (has_token("id ids index idx fid pid uid objectid pointid nodeid unnamed") ||
      contains_word("label name no node nr num number pnt point pt row", tokens.back()))
    return NameRole::id;
  if (has_token("timestamp stamp date datetime gpstime utc unix unixtime") || (has_token("gps") && has_token("time")))
    return NameRole::time_stamp;
  constexpr std::string_view sequence_words =
      "day epoch frame hour iter iteration millis minute month sample sec second seconds secs step t timestep year";
  if (has_token("time elapsed") || (tokens.size() == 1 && contains_word(sequence_words, tokens[0])))
    return NameRole::sequence;
  return NameRole::other;
}

}  // namespace diorama::formats
