// Numbers that a scene gives as formulas, and the parameters that those use.
#pragma once

#include "scene/fields.hpp"

#include <carom/lessons.hpp>

namespace carom {

/// A number, or a formula in the parameters of its document. It is finite.
double evaluate(json5::Value value);

/// Whether it is a formula with degrees in it, or a parameter's object that has one.
bool is_in_degrees(json5::Value value);
/// Warns of an angle, or of each in a list, that looks as if it were meant in degrees.
void check_radians(json5::Value angle);

/// Reads a scene's `parameters` into its document, for all later formulas. They may use each other
/// in any order.
void read_parameters(json5::Value object, json5::Document& document);

/// As saved runs and other languages have it, in a list.
Fields fields_of(Parameter& parameter);

}  // namespace carom
