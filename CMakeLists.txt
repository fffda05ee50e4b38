cmake_minimum_required(VERSION 3.25)
project(carom VERSION 0.1.0 LANGUAGES CXX)

option(CAROM_THREADS "Share large steps among threads, through oneTBB" ON)

set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion)

add_subdirectory(src)
