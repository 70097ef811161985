#include "luxprobe/vulkan/shade_pass.h"

#include <algorithm>
#include <limits>

#include "luxprobe/base/error.h"
#include "luxprobe/lights/layers.h"
#include "luxprobe/vulkan/shaders/shade_layout.glsl"

namespace lux::vk {
namespace {

constexpr int max_image_side = 4096;  // All that Vulkan guarantees.
constexpr int max_batch_surfaces = 1 << 17;

using Indices = std::span<const std::uint32_t>;

struct Pass {
  PassKind kind;
  int first_light = 0;
  int light_count = 0;
};

PassKind kind_of(const gpu::LuxLight& light, const gpu::LuxSurface& surface) {
  const bool unblended = surface.lobe == gpu::LUX_ANISOTROPIC_GGX && !is_nearly_isotropic(surface);
  return {light.type, light.model, surface.lobe, unblended ? 1 : 0};
}

// As many lights from `first` on as one pass may hold.
Pass next_pass(std::span<const gpu::LuxLight> lights, int first, const gpu::LuxSurface& surface, int most_lights,
               bool may_mix) {
  const auto rest = lights.subspan(static_cast<std::size_t>(first));
  Pass pass{kind_of(rest.front(), surface), first};
  for (const gpu::LuxLight& light : rest) {
    const PassKind kind = kind_of(light, surface);
    if (pass.light_count == most_lights || (!may_mix && kind != pass.kind)) break;
    std::ranges::transform(pass.kind, kind, pass.kind.begin(), [](int a, int b) { return a == b ? a : LUX_MIXED; });
    ++pass.light_count;
  }
  return pass;
}

template <typename T>
Buffer upload_storage(const Device& device, const std::vector<T>& items) {
  return upload(device, as_bytes(std::span(items)), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
}

template <typename T>
std::vector<T> gather(std::span<const T> items, Indices indices) {
  std::vector<T> chosen;
  chosen.reserve(indices.size());
  for (const std::uint32_t index : indices) chosen.push_back(items[index]);
  return chosen;
}

// Shades batches of surfaces that have one lobe and, if the job is paired, one kind of light.
class BatchShader {
 public:
  BatchShader(const Device& device, ShadeProgram& program, const ShadeJob& job, const PackedLights& packed,
              Shaded& shaded)
      : device_(device),
        program_(program),
        job_(job),
        packed_(packed),
        shaded_(shaded),
        most_lights_(program.most_lights(job.caller)) {
    // Drivers shade blocks of up to four rows at a time, so a few surfaces cost less in four short rows than in one.
    const std::size_t count = job.paired ? packed.lights.size() : job.surfaces.size();
    const auto quarter = static_cast<int>(std::min<std::size_t>((count + 3) / 4, max_image_side));
    row_length_ = std::clamp(job.row_length, 1, quarter);
    const int most_rows = std::min(max_batch_surfaces / row_length_, max_image_side);
    capacity_ = std::min(count, static_cast<std::size_t>(most_rows * row_length_));
    if (job.stage == Stage::fragment) {
      target_.emplace(device, program.render_pass(),
                      VkExtent2D{static_cast<std::uint32_t>(row_length_), rows_for(capacity_)});
    } else {
      results_ = host_buffer(device, 2 * capacity_ * sizeof(glm::vec4), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    }
    if (job.caller != Caller::direct) parameters_ = upload(device, job.parameters, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    for (std::size_t i = 0; !job.paired && i < packed.lights.size(); ++i) {
      if (job.culled.empty() || !job.culled[packed.indices[i]]) shared_lights_.push_back(packed.lights[i]);
    }
    if (!program.mixes_lights()) {
      std::ranges::sort(shared_lights_, {}, [](const gpu::LuxLight& light) { return kind_of(light, {}); });
    }
  }

  std::size_t capacity() const { return capacity_; }

  // `members` are indices of surfaces, or of the packed lights if the job is paired.
  void shade(const PassKind& kind, Indices members) {
    if (!job_.paired && shared_lights_.empty()) return;
    const std::vector<std::uint32_t> paired =
        job_.paired ? gather(Indices(packed_.indices), members) : std::vector<std::uint32_t>();
    const Indices batch = job_.paired ? paired : members;
    const Buffer surfaces = upload_storage(device_, gather(job_.surfaces, batch));
    const Buffer lights =
        upload_storage(device_, job_.paired ? gather(std::span(packed_.lights), members) : shared_lights_);
    program_.descriptors().write(LUX_SURFACES_BINDING, surfaces);
    program_.descriptors().write(LUX_LIGHTS_BINDING, lights);
    // lavapipe 22.3 follows even the descriptors that no shader reads, so none may be left on an earlier job's buffer.
    program_.descriptors().write(LUX_RESULTS_BINDING, target_ ? surfaces : results_);
    program_.descriptors().write(LUX_PARAMETERS_BINDING, job_.caller == Caller::direct ? surfaces : parameters_);

    const gpu::LuxSurface& surface = job_.surfaces[batch.front()];
    const int light_count = job_.paired ? 1 : static_cast<int>(shared_lights_.size());
    for (int first = 0; first < light_count;) {
      const Pass pass = job_.paired ? Pass{kind, 0, 1}
                                    : next_pass(shared_lights_, first, surface, most_lights_, program_.mixes_lights());
      if (run(pass, batch)) {
        first += pass.light_count;
      } else if (pass.light_count > 1) {
        most_lights_ = (pass.light_count + 1) / 2;
      } else {
        fail(
            "{} cut a loop of the shader short: lavapipe 22.3 allows 65,535 iterations in all, and one light took "
            "more; shorten the loops, or choose another driver with --driver",
            device_.info().name);
      }
    }
  }

 private:
  // Adds nothing, and returns false, if the driver cut a loop short.
  bool run(const Pass& pass, Indices batch) {
    const LuxPass constants{row_length_, static_cast<int>(batch.size()), pass.first_light, pass.light_count,
                            job_.paired ? 1 : 0};
    const Buffer shared = upload_shared_lights(pass);
    program_.descriptors().write(LUX_SHARED_LIGHTS_BINDING, shared);
    VkPipeline pipeline = program_.pipeline(job_.stage, pass.kind, job_.caller, job_.precision);
    if (target_) return draw(pipeline, constants, batch);
    dispatch(pipeline, constants, batch);
    return true;
  }

  std::uint32_t rows_for(std::size_t surfaces) const {
    return static_cast<std::uint32_t>((static_cast<int>(surfaces) + row_length_ - 1) / row_length_);
  }

  Buffer upload_shared_lights(const Pass& pass) const {
    std::vector<gpu::LuxLight> block(LUX_MAX_PASS_LIGHTS);
    if (!job_.paired) std::copy_n(shared_lights_.begin() + pass.first_light, pass.light_count, block.begin());
    return upload(device_, as_bytes(std::span(block)), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
  }

  void bind(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipeline pipeline, const LuxPass& constants) const {
    vkCmdBindPipeline(commands, point, pipeline);
    program_.descriptors().bind(commands, point);
    push_constants(commands, program_.layout(), constants);
  }

  bool draw(VkPipeline pipeline, const LuxPass& constants, Indices batch) {
    const float unshaded = std::numeric_limits<float>::quiet_NaN();  // What a shader that discards leaves behind.
    shaded_.device_seconds += target_->draw(rows_for(batch.size()), unshaded, [&](VkCommandBuffer commands) {
      bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline, constants);
      vkCmdDraw(commands, 3, 1, 0, 0);
    });
    const auto diffuse = target_->pixels(0).first(batch.size());
    if (std::ranges::any_of(diffuse, [](const glm::vec4& pixel) { return pixel.a == 0; })) return false;
    add(diffuse, target_->pixels(1), batch);
    return true;
  }

  void dispatch(VkPipeline pipeline, const LuxPass& constants, Indices batch) {
    const auto results = results_.as<glm::vec4>().first(2 * batch.size());
    mark_unwritten(as_writable_bytes(results));
    shaded_.device_seconds += device_.submit_timed([&](VkCommandBuffer commands) {
      bind(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline, constants);
      vkCmdDispatch(commands, (count_of(batch) + LUX_COMPUTE_GROUP_SIZE - 1) / LUX_COMPUTE_GROUP_SIZE, 1, 1);
    });
    require_written(as_bytes(results));
    add(results, results.subspan(batch.size()), batch);
  }

  // On the host, since Vulkan does not promise to blend 32-bit floats.
  void add(std::span<const glm::vec4> diffuse, std::span<const glm::vec4> specular, Indices batch) {
    for (std::size_t i = 0; i < batch.size(); ++i) {
      shaded_.lighting[batch[i]].diffuse += glm::vec3(diffuse[i]);
      shaded_.lighting[batch[i]].specular += glm::vec3(specular[i]);
    }
  }

  const Device& device_;
  ShadeProgram& program_;
  const ShadeJob& job_;
  const PackedLights& packed_;
  Shaded& shaded_;
  int most_lights_;
  int row_length_;
  std::size_t capacity_;
  std::optional<Target> target_;  // Of the fragment stage.
  Buffer results_;                // Of the compute stage.
  Buffer parameters_;
  std::vector<gpu::LuxLight> shared_lights_;
};

}  // namespace

void shade(const Device& device, ShadeProgram& program, const ShadeJob& job, const PackedLights& lights,
           Shaded& shaded) {
  std::map<PassKind, std::vector<std::uint32_t>> groups;
  for (std::uint32_t i = 0; i < (job.paired ? lights.lights.size() : job.surfaces.size()); ++i) {
    const gpu::LuxSurface& surface = job.surfaces[job.paired ? lights.indices[i] : i];
    groups[kind_of(lights.lights[job.paired ? i : 0], surface)].push_back(i);
  }
  BatchShader shader(device, program, job, lights, shaded);
  for (const auto& [kind, members] : groups) {
    for (std::size_t first = 0; first < members.size(); first += shader.capacity()) {
      shader.shade(kind, Indices(members).subspan(first, std::min(shader.capacity(), members.size() - first)));
    }
  }
}

}  // namespace lux::vk
