// What JavaScript may do with links, and with the builders that make them.
#include "call.hpp"

namespace carom::web {
namespace {

template <typename T>
std::span<T> each_link(Call& c) {
  return c.reply_room<T>(c.world().link_count());
}

void reply_parts(const Parts& parts) {
  Call::reply_all(parts.bodies.size(), parts.bodies, parts.links);
}

void set_ends(Call& c) {
  std::optional<json5::Value> from;
  std::optional<json5::Value> to;
  read_object(c.json(), {required("from", from), required("to", to)});
  LinkEnds ends{read_end(from.value(), c.world()), read_end(to.value(), c.world())};
  c.attach(ends.from, ends.to);
  c.world().set_ends(c.link(), ends.from, ends.to);
}

constexpr Operation kLinkOperations[]{
    {"link.all", [](Call& c) { c.reply(c.world().links()); }},
    {"link.count", [](Call& c) { c.reply(c.world().link_count()); }},
    {"link.find",
     [](Call& c) {
       c.reply(c.world().find_link(c.value<std::string>("name")).value_or(LinkId{}));
     }},
    {"link.contains", [](Call& c) { c.reply(c.world().contains(c.link())); }},
    {"link.remove", [](Call& c) { c.world().remove(c.link()); }},

    {"link.number", [](Call& c) { c.reply(c.world().number(c.link())); }},
    {"link.type", [](Call& c) { c.reply(c.world().type(c.link())); }},
    {"link.presentLength", [](Call& c) { c.reply(c.world().present_length(c.link())); }},
    {"link.restLength", [](Call& c) { c.reply(c.world().rest_length(c.link())); }},
    {"link.tension", [](Call& c) { c.reply(c.world().tension(c.link())); }},
    {"link.solid", [](Call& c) { c.reply(c.world().solid(c.link())); }},
    {"link.collides", [](Call& c) { c.reply(c.world().collides(c.link())); }},
    {"link.thickness", [](Call& c) { c.reply(c.world().thickness(c.link())); }},
    {"link.restitution", [](Call& c) { c.reply(c.world().restitution(c.link())); }},
    {"link.friction", [](Call& c) { c.reply(c.world().friction(c.link())); }},
    {"link.group", [](Call& c) { c.reply(c.world().group(c.link())); }},
    {"link.stiffness", [](Call& c) { c.reply(c.world().stiffness(c.link())); }},
    {"link.damping", [](Call& c) { c.reply(c.world().damping(c.link())); }},
    {"link.frequency", [](Call& c) { c.reply(c.world().frequency(c.link())); }},
    {"link.dampingRatio", [](Call& c) { c.reply(c.world().damping_ratio(c.link())); }},
    {"link.name", [](Call& c) { c.reply_json(c.world().name(c.link())); }},
    {"link.strength", [](Call& c) { c.reply_json(c.world().strength(c.link())); }},
    {"link.color", [](Call& c) { c.reply_json(c.world().color(c.link())); }},
    {"link.ignores", [](Call& c) { c.reply_json(c.world().ignores(c.link())); }},

    {"link.restLength=", [](Call& c) { c.world().set_rest_length(c.link(), c.number()); }},
    {"link.thickness=", [](Call& c) { c.world().set_thickness(c.link(), c.number()); }},
    {"link.stiffness=", [](Call& c) { c.world().set_stiffness(c.link(), c.number()); }},
    {"link.damping=", [](Call& c) { c.world().set_damping(c.link(), c.number()); }},
    {"link.frequency=", [](Call& c) { c.world().set_frequency(c.link(), c.number()); }},
    {"link.dampingRatio=", [](Call& c) { c.world().set_damping_ratio(c.link(), c.number()); }},
    {"link.solid=", [](Call& c) { c.world().set_solid(c.link(), c.flag()); }},
    {"link.collides=", [](Call& c) { c.world().set_collides(c.link(), c.flag()); }},
    {"link.name=", [](Call& c) { c.world().set_name(c.link(), c.value<std::string>("name")); }},
    {"link.restitution=",
     [](Call& c) {
       c.world().set_restitution(c.link(), c.value<std::optional<double>>("restitution"));
     }},
    {"link.friction=",
     [](Call& c) { c.world().set_friction(c.link(), c.value<std::optional<double>>("friction")); }},
    {"link.color=",
     [](Call& c) { c.world().set_color(c.link(), c.value<std::optional<Color>>("color")); }},
    {"link.group=", [](Call& c) { c.world().set_group(c.link(), c.value<int>("group")); }},
    {"link.ignores=", [](Call& c) { c.world().set_ignores(c.link(), c.value<Groups>("ignores")); }},
    {"link.strength=",
     [](Call& c) { c.world().set_strength(c.link(), c.value<std::optional<double>>("strength")); }},

    {"link.segment", [](Call& c) { c.reply(c.world().segment(c.link())); }},
    {"link.through", [](Call& c) { c.reply(c.world().through(c.link())); }},
    {"link.ends", [](Call& c) { c.reply(c.world().ends(c.link())); }},
    {"link.ends=", set_ends},

    {"addSpring", [](Call& c) { c.reply(c.world().add_spring(c.definition<SpringDef>())); }},
    {"addRod", [](Call& c) { c.reply(c.world().add_rod(c.definition<RodDef>())); }},
    {"addRope", [](Call& c) { c.reply(c.world().add_rope(c.definition<RopeDef>())); }},
    {"addCloth", [](Call& c) { reply_parts(c.world().add_cloth(c.definition<ClothDef>())); }},
    {"addChain", [](Call& c) { reply_parts(c.world().add_chain(c.definition<ChainDef>())); }},
    {"addBlob", [](Call& c) { reply_parts(c.world().add_blob(c.definition<BlobDef>())); }},

    {"readLinkSegments",
     [](Call& c) { c.world().read_link_segments(each_link<Segment>(c), c.number()); }},
    {"readLinkTypes", [](Call& c) { c.world().read_link_types(each_link<LinkType>(c)); }},
    {"readLinkTensions", [](Call& c) { c.world().read_link_tensions(each_link<double>(c)); }},
    {"readLinkRestLengths",
     [](Call& c) { c.world().read_link_rest_lengths(each_link<double>(c)); }},
    {"readLinkThicknesses", [](Call& c) { c.world().read_link_thicknesses(each_link<double>(c)); }},
    {"readLinkColors",
     [](Call& c) {
       std::vector<std::optional<Color>> colors(c.world().link_count());
       c.world().read_link_colors(colors);
       c.reply_colors(colors);
     }},
};

}  // namespace

std::span<const Operation> link_operations() { return kLinkOperations; }

}  // namespace carom::web
