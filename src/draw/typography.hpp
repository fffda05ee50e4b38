// What laying out a picture needs to know of text and numbers, without a font to ask.
#pragma once

#include <carom/values.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace carom::draw {

/// In ems: about the most that a common sans-serif font needs.
double text_width(std::string_view text);

/// `text`, ended early with an ellipsis if it is wider than so many ems.
std::string elided(std::string_view text, double ems);

/// `text` as lines of at most so many ems, broken at spaces where it has them.
std::vector<std::string_view> wrapped(std::string_view text, double ems);

/// With so many decimals, and a true minus sign.
std::string fixed(double number, int decimals);

/// To four figures, as "250" or "1.5×10⁹".
std::string brief(double number);

/// A number and its unit, which may be empty.
std::string amount_text(std::string number, std::string_view unit);

/// As a clock shows it, with the figures that tell one step from the next at that `rate`: "2.50 s",
/// or "1.250×10⁻¹² s".
std::string clock_text(double time, double rate, std::string_view unit);

/// The least of 1, 2 or 5 times a power of ten that is at least `number`, which is above 0.
double round_up(double number);

/// A round part of such a number: a quarter or a fifth.
double fine_step(double step);

/// Round numbers along an axis.
struct Ticks {
  struct Tick {
    double value = 0;
    std::string text{};
  };

  Range range{};  ///< Holds the range asked for, and is never empty.
  std::vector<Tick> ticks{};
  std::string factor{};  ///< Such as "×10⁶", if the texts leave one out.
};

/// At most about `most` ticks. With `widen`, the range grows to the ticks on either side of it.
Ticks ticks_over(Range range, double most, bool widen);

}  // namespace carom::draw
