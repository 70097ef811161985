"""Renders a folder from `luxprobe export` with Blender's Cycles.

usage: blender --background --factory-startup --python-exit-code 2 --python render.py -- DIR [OPTIONS]
"""

import argparse
import functools
import json
import math
import sys
from pathlib import Path
from typing import Any

import bpy

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parent))  # Blender does not.
from building import Json, add_object, connect, new_tree, node
from lights import add_light


def set_up(stage: Any) -> None:
    """Direct light alone, at each pixel's centre, with nothing that trades bias for speed."""
    stage.render.engine = "CYCLES"
    stage.render.use_persistent_data = True
    stage.render.resolution_percentage = 100
    stage.render.use_compositing = stage.render.use_sequencer = False
    image = stage.render.image_settings
    image.file_format, image.color_mode, image.color_depth = "OPEN_EXR", "RGB", "32"
    cycles = stage.cycles
    cycles.max_bounces = 0
    cycles.sampling_pattern = "SOBOL"  # The default repeats its points for every seed, and misses 2% of a mesh's light.
    cycles.filter_width = 0.01
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.light_sampling_threshold = cycles.blur_glossy = cycles.sample_clamp_indirect = 0


def triples(values: list[Any]) -> list[Any]:
    return list(zip(values[0::3], values[1::3], values[2::3]))


@functools.cache
def lobe_material(glossy: bool) -> Any:
    """A plain lobe, with each object's colour, and its alpha as the roughness.

    This version's Principled BSDF has Disney's diffuse and a Fresnel term of its own, so it could not be a witness.
    """
    material = bpy.data.materials.new("")
    material.use_fake_user = True
    tree, surface = new_tree(material)
    color, alpha = (node(tree, "ObjectInfo").outputs[name] for name in ("Color", "Alpha"))
    lobe = node(tree, "BsdfGlossy", Color=color, Roughness=alpha) if glossy else node(tree, "BsdfDiffuse", Color=color)
    connect(tree, lobe.outputs[0], surface)
    return material


def add_shape(shape: Json, shadows: bool) -> None:
    material = shape["material"]
    if material["metallic"] != 1 and (material["metallic"], material["specular"]) != (0, 0):
        raise ValueError("Cycles has no glTF dielectric; export with its budgets")
    mesh = bpy.data.meshes.new("")
    normals, triangles = triples(shape["normals"]), triples(shape["indices"])
    mesh.from_pydata(triples(shape["positions"]), [], triangles)
    mesh.materials.append(lobe_material(material["metallic"] == 1))
    if any(not normals[a] == normals[b] == normals[c] for a, b, c in triangles):
        mesh.polygons.foreach_set("use_smooth", [True] * len(triangles))
        mesh.use_auto_smooth = True
        mesh.normals_split_custom_set_from_vertices(normals)
    made = add_object(mesh, shape["to_world"])
    made.color = [*material["base_color"], material["roughness"]]
    made.visible_shadow = made.visible_diffuse = made.visible_glossy = shadows


def add_camera(camera: Json) -> Any:
    lens = bpy.data.cameras.new("")
    lens.sensor_fit = "VERTICAL"
    lens.clip_start, lens.clip_end = camera["near"], camera["far"]
    if "orthographic_height" in camera:
        lens.type, lens.ortho_scale = "ORTHO", camera["orthographic_height"]
    else:
        lens.angle_y = math.radians(camera["vertical_fov_degrees"])
    made = add_object(lens, camera["view"])
    made.matrix_world = made.matrix_world.inverted()
    return made


def is_punctual(light: Json) -> bool:
    return light["type"] in ("directional", "point", "spot") and not light.get("angle_degrees")


def render(path: Path, options: argparse.Namespace) -> None:
    scene = json.loads(path.read_text())
    stage = bpy.context.scene
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.worlds])
    bpy.data.orphans_purge(do_recursive=True)
    stage.camera = add_camera(scene["camera"])
    for shape in scene["objects"]:
        add_shape(shape, scene.get("shadows", False))
    for light in scene["lights"]:
        add_light(light, path.parent, options.sphere_lamps)
    stage.render.resolution_x, stage.render.resolution_y = scene["width"], scene["height"]

    # A path takes one light at random, so only a lone punctual one has no noise.
    exact = len(scene["lights"]) == 1 and is_punctual(scene["lights"][0])
    # A map's light is sampled without regard to the lobe, which takes more.
    is_sky = any("image" in light and light["type"] == "environment" for light in scene["lights"])
    stage.cycles.samples = 1 if exact else options.samples * (4 if is_sky else 1) // options.seeds
    image = options.folder / scene["image"]
    for seed in range(1, 2 if exact else options.seeds + 1):
        stage.cycles.seed = seed
        stage.render.filepath = str(image if options.seeds == 1 or exact else image.with_suffix(f".{seed}.exr"))
        bpy.ops.render.render(write_still=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="render.py")
    parser.add_argument("folder", type=lambda path: Path(path).resolve())
    parser.add_argument("--samples", type=int, default=512, help="for each pixel, over all seeds")
    parser.add_argument("--seeds", type=int, default=4)
    parser.add_argument("--sphere-lamps", action="store_true", help="spheres are point lamps, not meshes")
    options = parser.parse_args(sys.argv[sys.argv.index("--") + 1 :])
    set_up(bpy.context.scene)
    for path in json.loads((options.folder / "index.json").read_text())["scenes"]:
        render(options.folder / path, options)


main()
