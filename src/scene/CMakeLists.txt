target_sources(carom PRIVATE
  builders.cpp
  colors.cpp
  contents.cpp
  definitions.cpp
  fields.cpp
  json5.cpp
  links.cpp
  overrides.cpp
  parser.cpp
  scanner.cpp
  scene.cpp
  scene_error.cpp
  source.cpp
  spelling.cpp
  summary.cpp
  unicode.cpp
  values.cpp)
