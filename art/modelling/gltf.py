"""Writes a model as a .glb file through Blender's exporter."""

from pathlib import Path
from typing import Any

import bpy
import numpy as np

from modelling.shading import Occluder, bake
from modelling.shape import Floats, Node

# Debian 12's exporter still uses this alias, which its NumPy has dropped.
vars(np).setdefault("bool", bool)


def _add(node: Node, parent: Any, above: Floats, occluder: Occluder) -> None:
    origin = above + node.origin
    triangles = bake(node.shape, occluder, origin)
    points = triangles.positions.reshape(-1, 3)
    mesh = bpy.data.meshes.new(f"{node.name}_mesh")
    mesh.from_pydata(points.tolist(), [], np.arange(len(points)).reshape(-1, 3).tolist())
    colours = mesh.color_attributes.new("colour", "FLOAT_COLOR", "CORNER")
    colours.data.foreach_set("color", triangles.colours.ravel())
    mesh.color_attributes.active_color_index = mesh.color_attributes.render_color_index = 0
    # The exporter flips V.
    gait = triangles.gait * (1, -1) + (0, 1)
    mesh.uv_layers.new(name="gait").data.foreach_set("uv", gait.ravel())
    thing = bpy.data.objects.new(node.name, mesh)
    thing.parent, thing.location = parent, node.origin
    bpy.context.scene.collection.objects.link(thing)
    for child in node.children:
        _add(child, thing, origin, occluder)


def write(model: Node, occluder: Occluder, path: Path) -> None:
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.meshes])
    _add(model, None, np.zeros(3), occluder)
    path.parent.mkdir(parents=True, exist_ok=True)
    # Models are authored Y up already, so the exporter must not turn them.
    bpy.ops.export_scene.gltf(filepath=str(path), export_yup=False, export_materials="NONE")
