"""Each of luxprobe's lights in Cycles, with a watt standing for a lumen."""

import math
from pathlib import Path
from typing import Any

import bmesh
import bpy
from building import Json, add_object, connect, new_tree, node, product
from mathutils import Matrix, Vector


def add_lamp(light: Json, kind: str, energy: float, **settings: Any) -> Any:
    lamp = bpy.data.lights.new("", kind)
    for name, value in {"color": light["color"], "energy": energy, **settings}.items():
        setattr(lamp, name, value)
    return add_object(lamp, light["to_world"])


def shape_by_profile(lamp: Any, file: Path) -> None:
    tree, _ = new_tree(lamp.data)
    profile = node(tree, "TexIES", Strength=177.83 / (4 * math.pi))  # It divides candela by this to give watts.
    profile.mode, profile.filepath = "EXTERNAL", str(file)
    connect(tree, profile.outputs[0], tree.nodes["Emission"].inputs["Strength"])
    lamp.matrix_world @= Matrix.Rotation(math.pi / 2, 4, "Z")  # Its horizontal angle is 0 toward -Y.


def cover_with_image(lamp: Any, light: Json, file: Path) -> None:
    tree, _ = new_tree(lamp.data)
    place = node(tree, "Mapping", Vector=node(tree, "NewGeometry").outputs["Position"])
    place.vector_type = "TEXTURE"
    axes = Matrix([light["to_world"][row::4] for row in range(4)])
    width, height = lamp.data.size, lamp.data.size_y
    place.inputs["Location"].default_value = axes @ Vector((-width / 2, height / 2, 0))  # Its bottom left corner.
    place.inputs["Rotation"].default_value = axes.to_euler()
    place.inputs["Scale"].default_value = (width, -height, 1)
    texture = node(tree, "TexImage", Vector=place.outputs[0])
    texture.image, texture.extension = bpy.data.images.load(str(file)), "EXTEND"
    connect(tree, texture.outputs[0], tree.nodes["Emission"].inputs["Color"])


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
    elif kind in ("point", "spot"):
        lamp = add_lamp(light, kind.upper(), 4 * math.pi * intensity, shadow_soft_size=0)
        if kind == "spot":
            inner, outer = math.radians(light["inner_degrees"]), math.radians(light["outer_degrees"])
            lamp.data.spot_size = 2 * outer
            lamp.data.spot_blend = (math.cos(inner) - math.cos(outer)) / (1 - math.cos(outer))
        if "profile" in light:
            shape_by_profile(lamp, folder / light["profile"])
    elif kind in ("rect", "disk"):
        width, height = (light["width"], light["height"]) if kind == "rect" else (2 * light["radius"],) * 2
        shape, area = ("RECTANGLE", width * height) if kind == "rect" else ("DISK", math.pi * light["radius"] ** 2)
        for side in range(1 + light["two_sided"]):
            # This version's area lamp has a radiance of energy / (4 area).
            lamp = add_lamp(light, "AREA", 4 * area * intensity, shape=shape, size=width, size_y=height)
            lamp.matrix_world @= Matrix.Diagonal((1, -1, -1, 1) if side else (1, 1, 1, 1))
            if "image" in light:
                cover_with_image(lamp, light, folder / light["image"])
    elif kind == "sphere" and sphere_lamps:
        add_lamp(light, "POINT", 4 * math.pi * light["peak_candela"], shadow_soft_size=light["radius"])
    elif kind in ("sphere", "tube"):
        add_glowing_mesh(light)
    else:
        raise ValueError(f"Cycles has no {kind} light; export with its budgets")
