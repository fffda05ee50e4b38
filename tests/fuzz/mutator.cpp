// Changing bytes mostly breaks the syntax. So most changes swap whole words and numbers instead,
// which reaches the checks behind the parser.
#include <algorithm>
#include <array>
#include <cctype>
#include <random>

#include "laws.hpp"

namespace carom::fuzz {
namespace {

constexpr std::array kAwkwardValues{
    "0",   "-0",    "1",    "-1",    "2",    "7",     "255",    "0.5",        "1e-9",
    "1e9", "1e-30", "1e30", "-1e30", "1e50", "1e308", "5e-324", "4294967295", "9007199254740991",
    "NaN", "null",  "true", "false", "[]",   "{}",    "[0,0]",  "''"};

bool is_in_word(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '.' ||
         letter == '-';
}

/// The word or number that covers `at`, or else the next one.
std::string_view word_near(std::string_view text, std::size_t at) {
  const auto* begin = std::find_if(text.begin() + at, text.end(), is_in_word);
  while (begin != text.begin() && is_in_word(begin[-1])) --begin;
  return {begin, std::find_if_not(begin, text.end(), is_in_word)};
}

/// From the comma at or after `at` up to the next.
std::string_view entry_near(std::string_view text, std::size_t at) {
  const std::size_t begin = std::min(text.find(',', at), text.size());
  return text.substr(begin, text.find(',', begin + 1) - begin);
}

std::string swap_a_part(std::string_view text, std::minstd_rand& random) {
  const auto anywhere = [&] { return random() % text.size(); };
  const auto choice = random() % 5;
  const std::string_view old =
      choice < 3 ? word_near(text, anywhere()) : entry_near(text, anywhere());
  std::string fresh;
  if (choice < 2) fresh = kAwkwardValues.at(random() % kAwkwardValues.size());
  if (choice == 2) fresh = word_near(text, anywhere());
  if (choice == 3) fresh = std::string(old).append(entry_near(text, anywhere()));
  return std::string(text).replace(static_cast<std::size_t>(old.data() - text.data()), old.size(),
                                   fresh);
}

}  // namespace
}  // namespace carom::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size,
                                               std::size_t room, unsigned seed) {
  using namespace carom::fuzz;
  std::minstd_rand random(seed);
  if (size == 0 || random() % 4 == 0) return LLVMFuzzerMutate(bytes, size, room);
  const std::string text = swap_a_part(as_text(bytes, size), random).substr(0, room);
  std::copy(text.begin(), text.end(), bytes);
  return text.size();
}
// NOLINTEND(readability-identifier-naming)
