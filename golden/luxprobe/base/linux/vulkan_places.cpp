#include "luxprobe/base/vulkan_places.h"

#include "luxprobe/base/path_list.h"

namespace lux {

VulkanInstallation vulkan_installation() {
  return {.loader = "libvulkan.so.1",
          .loader_advice = "install libvulkan1",
          .driver_advice = "install mesa-vulkan-drivers for a software one",
          .foreign_library = "wrong ELF class"};
}

std::vector<Path> usual_driver_places() {
  std::vector<Path> places;
  const std::string home = paths_in("HOME", "/")[0].string();
  for (const std::vector<Path>& roots : {paths_in("XDG_CONFIG_HOME", home + "/.config"),
                                         paths_in("XDG_CONFIG_DIRS", "/etc/xdg"),
                                         {Path("/etc")},
                                         paths_in("XDG_DATA_HOME", home + "/.local/share"),
                                         paths_in("XDG_DATA_DIRS", "/usr/local/share:/usr/share")}) {
    for (const Path& root : roots) places.push_back(root / "vulkan/icd.d");
  }
  for (const Path browser : {"/usr/lib/chromium", "/usr/lib64/chromium-browser", "/opt/google/chrome"}) {
    const Path manifest = browser / "vk_swiftshader_icd.json";
    if (std::error_code error; std::filesystem::exists(manifest, error)) places.push_back(manifest);
  }
  return places;
}

}  // namespace lux
