// Stands in for window/ in a build without it.
#include "view.hpp"

#include <stdexcept>

namespace carom::app {

void view(const ViewOptions& /*options*/) {
  throw std::runtime_error(
      "this build has no window. Build with CAROM_BUILD_WINDOW=ON, or write a film with: carom run "
      "SCENE --out film.gif");
}

}  // namespace carom::app
