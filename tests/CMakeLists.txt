find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_subdirectory(engine)
add_subdirectory(internal)
add_subdirectory(command)
add_subdirectory(saved)
