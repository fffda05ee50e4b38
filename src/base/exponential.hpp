// Exponentials and logarithms from arithmetic alone, since those of the platforms differ in their
// last bits. Infinities and NaN come and go as in <cmath>.
#pragma once

namespace carom {

/// These three are right to within a few roundings.
double exponential(double exponent);
/// e^x − 1, which keeps its digits near zero.
double exponential_less_one(double exponent);
/// The natural one.
double logarithm(double value);

/// A whole power is a product, so it is exact if a double can hold it.
double raised(double base, double exponent);

}  // namespace carom
