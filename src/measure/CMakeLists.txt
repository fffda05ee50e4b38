target_sources(carom PRIVATE
  cut_step.cpp
  gas.cpp
  measurement.cpp
  properties.cpp
  quantity.cpp
  typed_plot.cpp
  until.cpp)
