#include "base/spelling.hpp"

#include "base/unicode.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace carom {
namespace {

std::string fold(std::string_view word) {
  std::string folded;
  while (!word.empty()) {
    const CodePoint code = decode_utf8(word);
    word.remove_prefix(code.length);
    if (narrowed(code.value) != '_') append_utf8(folded, narrowed(code.value));
  }
  for (char& c : folded) c = to_lower(c);
  return folded;
}

/// The fewest insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> two_back(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_back.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], two_back[j - 2] + 1);
    }
  }
  return row.back();
}

/// How one word may have come to be typed for another, the likeliest first.
enum class Likeness : std::uint8_t {
  kSynonym,
  kSlips,
  kAbbreviation,
  kHead,
  kQualifier,
  kManySlips
};

/// What other engines call our keys, folded. By their letters alone, some would lead astray.
constexpr std::array<std::pair<std::string_view, std::string_view>, 13> kSynonyms{{
    {"angularvelocity", "spin"},
    {"angularspeed", "spin"},
    {"rotation", "angle"},
    {"elasticity", "restitution"},
    {"isstatic", "fixed"},
    {"vertices", "points"},
    {"width", "size"},
    {"height", "size"},
    {"chamfer", "rounding"},
    {"parts", "shapes"},
    {"moment", "inertia"},
    {"frictionstatic", "staticfriction"},
    {"springconstant", "stiffness"},
}};

/// With the number of slips, to break ties. The less, the nearer.
using Nearness = std::pair<Likeness, std::size_t>;

/// Of two folded words, or nothing if they are simply different words.
std::optional<Nearness> nearness_of(std::string_view typed, std::string_view known) {
  constexpr std::size_t kLettersForEachSlip = 3;
  constexpr std::size_t kFewSlips = 2;
  constexpr std::size_t kShortestPart = 4;
  if (std::ranges::count(kSynonyms, std::pair(typed, known)) > 0) return {{Likeness::kSynonym, 0}};
  if (typed.size() > 4 * known.size()) return std::nullopt;
  const std::size_t slips = edit_distance(typed, known);
  const bool close = slips * kLettersForEachSlip <= std::max(typed.size(), known.size());
  if (close && slips <= kFewSlips) return {{Likeness::kSlips, slips}};
  // The last letter may differ, as from "body" to "bodies".
  const std::string_view stem = typed.substr(0, std::max(typed.size() - 1, kLettersForEachSlip));
  if (stem.size() >= kLettersForEachSlip && known.starts_with(stem)) {
    return {{Likeness::kAbbreviation, slips}};
  }
  // A compound, such as "restLength" or "positionX".
  if (known.size() >= kShortestPart && typed.ends_with(known)) return {{Likeness::kHead, slips}};
  if (known.size() >= kShortestPart && typed.starts_with(known)) {
    return {{Likeness::kQualifier, slips}};
  }
  // People seldom get the first letter wrong, so without it so many slips are chance.
  if (close && typed.starts_with(known.front())) return {{Likeness::kManySlips, slips}};
  return std::nullopt;
}

}  // namespace

bool same_word(std::string_view a, std::string_view b) {
  for (std::size_t i = 0, j = 0;; ++i, ++j) {
    while (i < a.size() && a[i] == '_') ++i;
    while (j < b.size() && b[j] == '_') ++j;
    if (i == a.size() || j == b.size()) return i == a.size() && j == b.size();
    if (to_lower(a[i]) != to_lower(b[j])) return false;
  }
}

std::optional<std::string_view> nearest_word(std::string_view typed,
                                             std::span<const std::string_view> known) {
  const std::string folded = fold(typed);
  std::optional<std::string_view> nearest;
  Nearness least;
  for (const std::string_view word : known) {
    const std::optional<Nearness> nearness = nearness_of(folded, fold(word));
    if (nearness && (!nearest || *nearness < least)) {
      nearest = word;
      least = *nearness;
    }
  }
  return nearest;
}

std::string alternatives(std::span<const std::string_view> words) {
  std::string text;
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (index > 0) text += index + 1 == words.size() ? " or " : ", ";
    text += words[index];
  }
  return text;
}

std::string advise(std::string_view typed, std::span<const std::string_view> known) {
  const auto nearest = nearest_word(typed, known);
  return nearest ? "did you mean " + quote(*nearest) + '?' : "use " + alternatives(known);
}

std::string advise_on_name(std::string_view typed, std::span<const std::string_view> names) {
  constexpr std::size_t kMostListed = 12;
  const bool are_few = !names.empty() && names.size() <= kMostListed;
  return are_few || nearest_word(typed, names) ? "; " + advise(typed, names) : "";
}

}  // namespace carom
