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

import bmesh
import bpy
from mathutils import Matrix, Vector

Json = dict[str, Any]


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
    cycles.filter_width = 0.01
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.light_sampling_threshold = cycles.blur_glossy = cycles.sample_clamp_indirect = 0


def node(tree: Any, kind: str, **inputs: Any) -> Any:
    """Adds a shader node. An input is a value, or another node's output."""
    made = tree.nodes.new(f"ShaderNode{kind}")
    for name, value in inputs.items():
        connect(tree, value, made.inputs[name])
    return made


def connect(tree: Any, value: Any, socket: Any) -> None:
    if isinstance(value, bpy.types.NodeSocket):
        tree.links.new(value, socket)
    else:
        socket.default_value = value


def product(tree: Any, *factors: Any) -> Any:
    made = node(tree, "VectorMath")
    made.operation = "MULTIPLY"
    for factor, socket in zip(factors, made.inputs):
        connect(tree, factor, socket)
    return made.outputs[0]


def new_tree(owner: Any) -> tuple[Any, Any]:
    """The node tree of a material, light or world, and the socket that takes its shader."""
    owner.use_nodes = True
    return owner.node_tree, owner.node_tree.get_output_node("ALL").inputs["Surface"]


def add_object(data: Any, to_world: list[float]) -> Any:
    made = bpy.data.objects.new("", data)
    made.matrix_world = Matrix([to_world[row::4] for row in range(4)])
    bpy.context.collection.objects.link(made)
    return made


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


def add_lamp(light: Json, kind: str, energy: float, **settings: Any) -> Any:
    lamp = bpy.data.lights.new("", kind)
    for name, value in {"color": light["color"], "energy": energy, **settings}.items():
        setattr(lamp, name, value)
    return add_object(lamp, light["to_world"])


def add_glowing_mesh(light: Json) -> None:
    """A sphere or a capsule that shines outward, and hides nothing."""
    radius = light["radius"] if light["type"] == "sphere" else light["thickness"] / 2
    shell = bmesh.new()
    poles_on_x = Matrix.Rotation(math.pi / 2, 4, "Y")
    bmesh.ops.create_uvsphere(shell, u_segments=128, v_segments=65, radius=1, matrix=poles_on_x)
    radius *= math.sqrt(4 * math.pi / sum(face.calc_area() for face in shell.faces))  # The facets lose 0.05%.
    for vertex in shell.verts:
        vertex.co = radius * vertex.co + Vector((math.copysign(light.get("length", 0) / 2, vertex.co.x), 0, 0))
    # Cycles loses 1% of the light of long, thin triangles.
    sides = [edge for edge in shell.edges if edge.verts[0].co.x * edge.verts[1].co.x < 0]
    bmesh.ops.subdivide_edges(shell, edges=sides, cuts=min(round(4 * light.get("length", 0) / radius), 255))
    mesh = bpy.data.meshes.new("")
    shell.to_mesh(mesh)

    mesh.materials.append(bpy.data.materials.new(""))
    tree, surface = new_tree(mesh.materials[0])
    glow = node(tree, "Emission", Color=[*light["color"], 1], Strength=light["intensity"])
    outward = node(tree, "MixShader", Fac=node(tree, "NewGeometry").outputs["Backfacing"])
    connect(tree, glow.outputs[0], outward.inputs[1])
    both = node(tree, "AddShader")
    connect(tree, outward.outputs[0], both.inputs[0])
    connect(tree, node(tree, "BsdfTransparent").outputs[0], both.inputs[1])
    connect(tree, both.outputs[0], surface)
    made = add_object(mesh, light["to_world"])
    made.visible_camera = made.visible_shadow = False


def add_sky(light: Json, folder: Path) -> None:
    world = bpy.context.scene.world = bpy.data.worlds.new("")
    world.cycles_visibility.camera = False
    tree, surface = new_tree(world)
    color = [1, 1, 1]
    if "image" in light:
        # Blender's maps have +Z up and +X in the middle.
        up = Vector(light["up"]).normalized()
        left = up.cross(Vector(light["forward"])).normalized()
        turned = node(tree, "Mapping", Vector=node(tree, "TexCoord").outputs["Generated"])
        turned.inputs["Rotation"].default_value = Matrix([left.cross(up), left, up]).to_euler()
        texture = node(tree, "TexEnvironment", Vector=turned.outputs[0])
        texture.image = bpy.data.images.load(str(folder / light["image"]))
        color = texture.outputs[0]
    background = node(tree, "Background", Color=product(tree, color, light["color"]), Strength=light["intensity"])
    connect(tree, background.outputs[0], surface)


def add_light(light: Json, folder: Path, sphere_lamps: bool) -> None:
    kind, intensity = light["type"], light["intensity"]
    if kind == "environment":
        add_sky(light, folder)
    elif kind == "directional":
        add_lamp(light, "SUN", intensity, angle=math.radians(light.get("angle_degrees", 0)))
    elif kind == "point":
        add_lamp(light, "POINT", 4 * math.pi * intensity, shadow_soft_size=0)
    elif kind == "spot":
        inner, outer = math.radians(light["inner_degrees"]), math.radians(light["outer_degrees"])
        blend = (math.cos(inner) - math.cos(outer)) / (1 - math.cos(outer))
        add_lamp(light, "SPOT", 4 * math.pi * intensity, shadow_soft_size=0, spot_size=2 * outer, spot_blend=blend)
    elif kind in ("rect", "disk"):
        width, height = (light["width"], light["height"]) if kind == "rect" else (2 * light["radius"],) * 2
        shape, area = ("RECTANGLE", width * height) if kind == "rect" else ("DISK", math.pi * light["radius"] ** 2)
        for side in range(1 + light["two_sided"]):
            # This version's area lamp has a radiance of energy / (4 area).
            lamp = add_lamp(light, "AREA", 4 * area * intensity, shape=shape, size=width, size_y=height)
            lamp.matrix_world @= Matrix.Diagonal((1, -1, -1, 1) if side else (1, 1, 1, 1))
    elif kind == "sphere" and sphere_lamps:
        add_lamp(light, "POINT", 4 * math.pi * light["peak_candela"], shadow_soft_size=light["radius"])
    elif kind in ("sphere", "tube"):
        add_glowing_mesh(light)
    else:
        raise ValueError(f"Cycles has no {kind} light; export with its budgets")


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
    stage.cycles.samples = 1 if exact else options.samples // options.seeds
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
