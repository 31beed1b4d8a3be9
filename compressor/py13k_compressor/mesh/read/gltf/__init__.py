"""Read a glTF 2 model, as .gltf or .glb.

A model is the default scene, or else the first, as a viewer shows it before any animation plays.

- Node transforms: applied. What is mirrored, by a node, an instance or a joint, still faces outward.
- Morph targets (shape keys): blended by the node's weights, or else the mesh's: positions, colours and UVs. Up to 256
  may be in use.
- Skins: posed by the joints' nodes, with every set of joints and weights. The mesh's own node does not move it.
- `EXT_mesh_gpu_instancing`: all of a node's instances are one part.
- `KHR_node_visibility`, or a scale of zero: a hidden node is left out, with all that is inside it.
- A material whose factor's alpha hides it wholly: its faces are left out.
- Strips, fans, sparse and normalised accessors, `KHR_mesh_quantization`: read.
- Colours: factors and vertex colours are linear, and textures sRGB. They multiply in linear light, so a factor of 0.5
  gives 188.
- `KHR_materials_pbrSpecularGlossiness`: its diffuse colour is the base colour.

Any other extension is passed over or refused by name. `extensions.py` has the lists.

- Known to leave the shape alone: shading, lights, sound, physics, metadata, levels of detail: passed over.
- Known to change it, such as `KHR_materials_displacement` or `CESIUM_RTC`: refused.
- Draco or meshopt compression: refused, unless it is optional and the file also holds the plain data.
- Unknown, and required, or attached to a shown mesh, its skin or its data: refused.
- Unknown, optional and elsewhere: passed over, as the specification allows. On a node, a warning names it.
"""

from collections.abc import Iterable

import numpy as np

from py13k_compressor.mesh.mesh import Mesh
from py13k_compressor.mesh.read.assemble import assemble
from py13k_compressor.mesh.read.errors import check_count, expecting, no_faces
from py13k_compressor.mesh.read.gltf.document import open_document
from py13k_compressor.mesh.read.gltf.materials import paint
from py13k_compressor.mesh.read.gltf.primitives import Faces, Meshes
from py13k_compressor.mesh.read.gltf.scene import Placement, Scene
from py13k_compressor.mesh.read.gltf.transforms import determinants, transformed
from py13k_compressor.problems import Problem
from py13k_compressor.text import Reader


def read_gltf(data: bytes, file: str, read: Reader) -> tuple[Mesh, tuple[Problem, ...]]:
    """The default scene as a viewer first shows it, with a part for each node that has a mesh."""
    with expecting("glTF", file):
        document = open_document(data, file, read)
        scene, meshes = Scene(document), Meshes(document)
        nodes = with_faces(scene.placements(), meshes)
        shown = [(part, faces) for part, node in enumerate(nodes) for faces in meshes.faces(node.mesh, node.weights)]
        triangles = [placed(faces, nodes[part], scene) for part, faces in shown]
        colours, warnings = paint([(faces.paint, nodes[part].copies) for part, faces in shown], document)
    parts = np.repeat([part for part, _ in shown], [len(each) for each in triangles])
    corners = np.concatenate(triangles).reshape(-1, 3)
    model = assemble(file, [node.name for node in nodes], corners, np.full(len(parts), 3), colours, parts)
    return model, (*scene.warnings.values(), *warnings)


def with_faces(placements: Iterable[Placement], meshes: Meshes) -> list[Placement]:
    nodes = [node for node in placements if node.copies and meshes.triangle_count(node.mesh)]
    check_count(sum(node.copies * meshes.triangle_count(node.mesh) for node in nodes), meshes.document.file)
    if not nodes:
        raise no_faces(meshes.document.file)
    return nodes


def placed(faces: Faces, node: Placement, scene: Scene) -> np.ndarray:
    """The triangles of one instance after another, in the scene. Mirrored ones are turned to face outward again."""
    if node.skin is not None and faces.influences:
        matrices = scene.skinning(node.skin, faces.influences).reshape(1, -1, 3, 4, 4)
    else:
        matrices = scene.instances(node, scene.matrices[node.node])[:, None, None]
    triangles = transformed(faces.triangles, matrices)
    is_mirrored = determinants(matrices).sum(-1) < 0
    return np.where(is_mirrored[..., None, None], triangles[:, :, ::-1], triangles).reshape(-1, 3, 3)
