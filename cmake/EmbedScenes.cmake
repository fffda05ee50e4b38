# Writes OUTPUT, a source file that holds the STARTER and the SCENES. It is run with cmake -P.

# As a string_view of escapes, which keeps every byte as it is.
function(read_literal path result)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" escapes "${bytes}")
  set(${result} "\"${escapes}\"sv" PARENT_SCOPE)
endfunction()

set(names)
foreach(path IN LISTS SCENES)
  cmake_path(GET path STEM LAST_ONLY name)
  list(APPEND names ${name})
  read_literal(${path} text_of_${name})
endforeach()
list(SORT names)
foreach(name IN LISTS names)
  string(APPEND rows "    {\"${name}\", ${text_of_${name}}},\n")
endforeach()
read_literal(${STARTER} starter)

file(WRITE ${OUTPUT} "// Made by cmake/EmbedScenes.cmake.
#include \"built_in_scenes.hpp\"

namespace carom::app {

using namespace std::string_view_literals;

constexpr BuiltInScene kScenes[] = {
${rows}};

std::span<const BuiltInScene> built_in_scenes() { return kScenes; }
std::string_view starter_scene() { return ${starter}; }

}  // namespace carom::app
")
