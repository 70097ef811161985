// The way into the library that holds every probe of this project.
#pragma once

namespace lux {

int run_own_probe(const char* name, int argc, char** argv);

}  // namespace lux
