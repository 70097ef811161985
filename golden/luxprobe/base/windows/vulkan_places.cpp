#include "luxprobe/base/vulkan_places.h"

#include "luxprobe/base/windows/win32.h"

// After windows.h.
#include <setupapi.h>

namespace lux {
namespace {

constexpr GUID display_adapters{0x4D36E968, 0xE325, 0x11CE, {0xBF, 0xC1, 0x08, 0x00, 0x2B, 0xE1, 0x03, 0x18}};
constexpr GUID software_components{0x5C4C3332, 0x344D, 0x483C, {0x87, 0x39, 0x25, 0x9E, 0x93, 0x4C, 0x9C, 0xC8}};

// A device's driver names one manifest or several.
void add_drivers_of_devices(const GUID& device_class, std::vector<Path>& places) {
  HDEVINFO devices = SetupDiGetClassDevsW(&device_class, nullptr, nullptr, DIGCF_PRESENT);
  if (devices == INVALID_HANDLE_VALUE) return;
  SP_DEVINFO_DATA device{.cbSize = sizeof device};
  for (DWORD index = 0; SetupDiEnumDeviceInfo(devices, index, &device) != 0; ++index) {
    HKEY key = SetupDiOpenDevRegKey(devices, &device, DICS_FLAG_GLOBAL, 0, DIREG_DRV, KEY_QUERY_VALUE);
    if (key == INVALID_HANDLE_VALUE) continue;
    const std::wstring list = win32::text_from([&](wchar_t* text, DWORD size) {
      const LSTATUS status =
          RegGetValueW(key, nullptr, L"VulkanDriverName", RRF_RT_REG_SZ | RRF_RT_REG_MULTI_SZ, nullptr, text, &size);
      return status == ERROR_SUCCESS ? size / DWORD{sizeof *text} : 0;
    });
    RegCloseKey(key);
    for (std::size_t at = 0; at < list.size() && list[at] != L'\0'; at += places.back().native().size() + 1) {
      places.emplace_back(list.c_str() + at);
    }
  }
  SetupDiDestroyDeviceInfoList(devices);
}

// Each value there is named for a manifest, and is 0 unless the driver is switched off.
void add_registered_drivers(HKEY hive, std::vector<Path>& places) {
  HKEY key = nullptr;
  if (RegOpenKeyExW(hive, LR"(SOFTWARE\Khronos\Vulkan\Drivers)", 0, KEY_QUERY_VALUE, &key) != ERROR_SUCCESS) return;
  DWORD count = 0;
  RegQueryInfoKeyW(key, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, &count, nullptr, nullptr, nullptr,
                   nullptr);
  for (DWORD index = 0; index < count; ++index) {
    DWORD switched_off = 1;
    DWORD bytes = sizeof switched_off;
    const std::wstring name = win32::text_from([&](wchar_t* text, DWORD size) {
      auto* value = reinterpret_cast<BYTE*>(&switched_off);
      return RegEnumValueW(key, index, text, &size, nullptr, nullptr, value, &bytes) == ERROR_SUCCESS ? size : 0;
    });
    if (!name.empty() && switched_off == 0) places.emplace_back(name);
  }
  RegCloseKey(key);
}

}  // namespace

VulkanInstallation vulkan_installation() {
  return {.loader = "vulkan-1.dll",
          .loader_advice = "it comes with your graphics driver, or with the Vulkan Runtime",
          .driver_advice = "install your graphics driver, or Mesa's lavapipe for a software one",
          .foreign_library = "(error " + std::to_string(ERROR_BAD_EXE_FORMAT) + ")"};
}

std::vector<Path> usual_driver_places() {
  std::vector<Path> places;
  for (const GUID& device_class : {display_adapters, software_components}) add_drivers_of_devices(device_class, places);
  for (HKEY hive : {HKEY_LOCAL_MACHINE, HKEY_CURRENT_USER}) add_registered_drivers(hive, places);
  return places;
}

}  // namespace lux
