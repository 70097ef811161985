#include "luxprobe/vulkan/shade_pass.h"

#include <algorithm>
#include <limits>

namespace lux::vk {
namespace {

#include "shaders/shade_layout.glsl"

constexpr int max_image_side = 4096;  // All that Vulkan guarantees.
constexpr int max_batch_surfaces = 1 << 17;

using Indices = std::span<const std::uint32_t>;

// lavapipe 22.3 silently ends loops after 65,535 iterations in all. These counts stay far below that for 256 samples
// of each layer of a material or each step through fog, and allow a user's function 8,000 iterations a light.
int lights_per_pass(const ShadeProgram& program, Caller caller) {
  if (caller == Caller::fog) return 4;
  return program.is_core() ? LUX_MAX_PASS_LIGHTS : 8;
}

struct Pass {
  PassKind kind;
  int first_light = 0;
  int light_count = 0;
};

PassKind kind_of(const gpu::LuxLight& light, int lobe) { return {light.type, light.model, lobe}; }

std::vector<Pass> passes_over(std::span<const gpu::LuxLight> lights, int lobe, int most_lights) {
  std::vector<Pass> passes;
  int index = 0;
  for (const gpu::LuxLight& light : lights) {
    const PassKind kind = kind_of(light, lobe);
    if (passes.empty() || passes.back().kind != kind || passes.back().light_count == most_lights) {
      passes.push_back({kind, index});
    }
    ++passes.back().light_count;
    ++index;
  }
  return passes;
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
  BatchShader(const Device& device, ShadeProgram& program, const ShadeJob& job, Shaded& shaded)
      : device_(device), program_(program), job_(job), shaded_(shaded) {
    // Drivers shade blocks of up to four rows at a time, so a few surfaces cost less in four short rows than in one.
    const auto quarter = static_cast<int>(std::min<std::size_t>((job.surfaces.size() + 3) / 4, max_image_side));
    row_length_ = std::clamp(job.row_length, 1, quarter);
    const int most_rows = std::min(max_batch_surfaces / row_length_, max_image_side);
    capacity_ = std::min(job.surfaces.size(), static_cast<std::size_t>(most_rows * row_length_));
    if (job.stage == Stage::fragment) {
      target_.emplace(device, program.render_pass(),
                      VkExtent2D{static_cast<std::uint32_t>(row_length_), rows_for(capacity_)});
    } else {
      results_ = host_buffer(device, 2 * capacity_ * sizeof(glm::vec4), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    }
    if (job.caller != Caller::direct) parameters_ = upload(device, job.parameters, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    if (!job.paired) {
      shared_lights_.assign(job.lights.begin(), job.lights.end());
      std::ranges::sort(shared_lights_, {}, [](const gpu::LuxLight& light) { return kind_of(light, 0); });
    }
  }

  std::size_t capacity() const { return capacity_; }

  void shade(const PassKind& kind, Indices batch) {
    const Buffer surfaces = upload_storage(device_, gather(job_.surfaces, batch));
    const Buffer lights = upload_storage(device_, job_.paired ? gather(job_.lights, batch) : shared_lights_);
    program_.descriptors().write(LUX_SURFACES_BINDING, surfaces);
    program_.descriptors().write(LUX_LIGHTS_BINDING, lights);
    // lavapipe 22.3 follows even the descriptors that no shader reads, so none may be left on an earlier job's buffer.
    program_.descriptors().write(LUX_RESULTS_BINDING, target_ ? surfaces : results_);
    program_.descriptors().write(LUX_PARAMETERS_BINDING, job_.caller == Caller::direct ? surfaces : parameters_);

    const int lobe = job_.surfaces[batch.front()].lobe;
    for (const Pass& pass : job_.paired ? std::vector<Pass>{{kind, 0, 1}}
                                        : passes_over(shared_lights_, lobe, lights_per_pass(program_, job_.caller))) {
      const LuxPass constants{row_length_, static_cast<int>(batch.size()), pass.first_light, pass.light_count,
                              job_.paired ? 1 : 0};
      const Buffer shared = upload_shared_lights(pass);
      program_.descriptors().write(LUX_SHARED_LIGHTS_BINDING, shared);
      VkPipeline pipeline = program_.pipeline(job_.stage, pass.kind, job_.caller);
      if (target_) {
        draw(pipeline, constants, batch);
      } else {
        dispatch(pipeline, constants, batch);
      }
    }
  }

 private:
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

  void draw(VkPipeline pipeline, const LuxPass& constants, Indices batch) {
    const float unshaded = std::numeric_limits<float>::quiet_NaN();  // What a shader that discards leaves behind.
    shaded_.device_seconds += target_->draw(rows_for(batch.size()), unshaded, [&](VkCommandBuffer commands) {
      bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline, constants);
      vkCmdDraw(commands, 3, 1, 0, 0);
    });
    add(target_->pixels(0), target_->pixels(1), batch);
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
  Shaded& shaded_;
  int row_length_;
  std::size_t capacity_;
  std::optional<Target> target_;  // Of the fragment stage.
  Buffer results_;                // Of the compute stage.
  Buffer parameters_;
  std::vector<gpu::LuxLight> shared_lights_;
};

}  // namespace

Shaded shade(const Device& device, ShadeProgram& program, const ShadeJob& job) {
  if (job.paired && job.lights.size() != job.surfaces.size()) throw std::logic_error("unpaired lights and surfaces");
  Shaded shaded{.lighting = std::vector(job.surfaces.size(), gpu::LuxLighting{glm::vec3(0), glm::vec3(0)})};
  if (job.surfaces.empty() || job.lights.empty()) return shaded;

  std::map<PassKind, std::vector<std::uint32_t>> groups;
  for (std::uint32_t i = 0; i < job.surfaces.size(); ++i) {
    groups[kind_of(job.lights[job.paired ? i : 0], job.surfaces[i].lobe)].push_back(i);
  }
  BatchShader shader(device, program, job, shaded);
  for (const auto& [kind, members] : groups) {
    for (std::size_t first = 0; first < members.size(); first += shader.capacity()) {
      shader.shade(kind, Indices(members).subspan(first, std::min(shader.capacity(), members.size() - first)));
    }
  }
  return shaded;
}

}  // namespace lux::vk
