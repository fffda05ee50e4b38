# Writes OUTPUT, one program that runs each C++ block of the PAGES. It is run with cmake -P.
cmake_minimum_required(VERSION 3.25)

set(count 0)
foreach(page IN LISTS PAGES)
  file(READ ${page} rest)
  set(seen "")
  while(rest MATCHES "```cpp\n([^`]*)```")
    set(block "${CMAKE_MATCH_1}")
    string(FIND "${rest}" "${CMAKE_MATCH_0}" start)
    math(EXPR start "${start} + 7") # Past the fence.
    string(SUBSTRING "${rest}" 0 ${start} skipped)
    string(SUBSTRING "${rest}" ${start} -1 rest)
    string(APPEND seen "${skipped}")
    string(REGEX MATCHALL "\n" ends "${seen}\n")
    list(LENGTH ends line)

    string(REGEX MATCHALL "#include <[^>]*>" headers "${block}")
    list(APPEND includes ${headers})
    string(REGEX REPLACE "#include <[^>]*>|int main\\(\\)" "" block "${block}")
    math(EXPR count "${count} + 1")
    string(APPEND examples "struct Example${count} : Given {\n  Example${count}() {\n"
                           "#line ${line} \"${page}\"\n${block}  }\n};\n")
    string(APPEND runs "  std::cerr << \"${page}:${line}\\n\";\n  Example${count}();\n")
  endwhile()
endforeach()
if(count EQUAL 0)
  message(FATAL_ERROR "The manual has no C++ examples")
endif()

list(REMOVE_DUPLICATES includes)
list(JOIN includes "\n" includes)
configure_file(${CMAKE_CURRENT_LIST_DIR}/examples.cpp.in ${OUTPUT} @ONLY)
file(TOUCH ${OUTPUT})
