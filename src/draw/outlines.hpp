// What pictures and pointers need to know of a body's shape.
#pragma once

#include "draw/extent.hpp"
#include "draw/frame.hpp"

#include <carom/world.hpp>

#include <span>
#include <vector>

namespace carom::draw {

/// Of solids, less their holes.
double area_of(std::span<const Outline> outlines);
/// Twice the area over the perimeter: a disc's radius, half of a square's side, and the thickness
/// of a plate.
double thickness_of(std::span<const Outline> outlines);
double thickness_of(const World& world, BodyId body);

/// The centre of mass, in the body's own frame.
Vec2 local_center(const World& world, BodyId body);

/// About the origin of the body's frame, once that has turned by `angle`.
Extent extent_of(const World& world, BodyId body, double angle);

/// The edge of all that is within `margin` of the outline's solid. Its chords stray from arcs by no
/// more than `flatness`.
Contour contour_of(const Outline& outline, double margin, double flatness);
/// The same for the middle line of an arc.
std::vector<Vec2> points_of(const Arc& arc, double flatness);

}  // namespace carom::draw
