# A program of its own, since it replaces `new` with the benchmark's, which counts.
add_executable(allocation_tests warm_steps_test.cpp ${PROJECT_SOURCE_DIR}/bench/heap.cpp)
target_include_directories(allocation_tests PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(allocation_tests PRIVATE CAROM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(allocation_tests PRIVATE -O0) # Its time goes into the engine.
target_link_libraries(allocation_tests PRIVATE carom::carom GTest::gtest_main)
gtest_discover_tests(allocation_tests)
