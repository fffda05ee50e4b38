target_sources(carom PRIVATE formula.cpp functions.cpp parser.cpp)
