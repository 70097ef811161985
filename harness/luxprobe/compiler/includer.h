// Finds what a user's GLSL includes. Every file of the core comes from one place: the user's copy if there is one, and
// otherwise this executable. A mixture would judge code that the user does not ship.
#pragma once

#include <glslang/Public/ShaderLang.h>

#include <deque>
#include <exception>

#include "luxprobe/shader/shader_options.h"

namespace lux {

// The name by which the pass includes the user's file, and the start of a built-in file's name in glslang's log.
inline constexpr std::string_view user_file_name = "lux_user_file";
inline constexpr std::string_view built_in_prefix = "built-in ";

class Includer final : public glslang::TShader::Includer {
 public:
  explicit Includer(const ShaderOptions& options);

  // glslang goes on to includeSystem when this finds nothing.
  IncludeResult* includeLocal(const char* name, const char* includer, std::size_t depth) override;
  IncludeResult* includeSystem(const char* name, const char* includer, std::size_t depth) override;
  void releaseInclude(IncludeResult* /*result*/) override {}

  // The folder that stands for "luxprobe/". It changes once if an include leads into a copy that no -I names; what was
  // read until then came from the wrong core.
  const std::optional<Path>& copy() const { return copy_; }

  // glslang is built without exceptions, so none may pass through it. Call this once it has returned.
  void rethrow_any_error() const;

 private:
  template <typename Find>
  IncludeResult* guarded(Find find);
  IncludeResult* search(std::string_view name, std::size_t depth);
  IncludeResult* from_disk(const Path& file, std::size_t depth);
  IncludeResult* from_executable(std::string_view name);
  void adopt(const Path& copy);
  void require_no_renamed_copy(std::string_view name) const;

  const ShaderOptions& options_;
  std::optional<Path> copy_;
  bool copy_is_settled_ = false;
  std::exception_ptr error_;
  std::deque<std::string> texts_;
  std::deque<IncludeResult> results_;
};

}  // namespace lux
