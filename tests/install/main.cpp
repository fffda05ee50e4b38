// A program of someone else's. It prints the hash of each scene file after 600 steps.
#include <carom/carom.hpp>
#include <carom/scene.hpp>

#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>

int main(int argc, char** argv) {
  for (int argument = 1; argument < argc; ++argument) {
    const char* path = argv[argument];
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    carom::World world = carom::read_scene(text.str(), {.source = path}).world;
    while (world.steps() < 600) world.step();
    std::cout << std::hex << std::setfill('0') << std::setw(16) << world.hash() << ' ' << path
              << '\n';
  }
}
