target_sources(carom PRIVATE measurement.cpp properties.cpp quantity.cpp)
