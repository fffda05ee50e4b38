target_sources(carom PRIVATE gas.cpp measurement.cpp properties.cpp quantity.cpp typed_plot.cpp)
