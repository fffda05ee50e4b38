// The whole engine. Scene files are in <carom/scene.hpp>.
#pragma once

#include <carom/builders.hpp>
#include <carom/clock.hpp>
#include <carom/definitions.hpp>
#include <carom/emitters.hpp>
#include <carom/error.hpp>
#include <carom/events.hpp>
#include <carom/forces.hpp>
#include <carom/ids.hpp>
#include <carom/joints.hpp>
#include <carom/limits.hpp>
#include <carom/links.hpp>
#include <carom/reports.hpp>
#include <carom/shapes.hpp>
#include <carom/values.hpp>
#include <carom/world.hpp>
