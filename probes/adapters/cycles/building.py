"""Short ways to make Blender's objects and shader nodes."""

from typing import Any

import bpy
from mathutils import Matrix

Json = dict[str, Any]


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
