"""Which extensions of glTF are read, which can be passed over, and which stop the reading.

The specification lets a reader pass over any that a file does not require. Exporters also leave optional some that
change the shape, so one that is attached to the geometry has to be known.
"""

from typing import Any

from py13k_compressor.problems import InputError, Origin

INSTANCING, VISIBILITY = "EXT_mesh_gpu_instancing", "KHR_node_visibility"
SPECULAR_GLOSSINESS, TEXTURE_TRANSFORM = "KHR_materials_pbrSpecularGlossiness", "KHR_texture_transform"
DRACO, MESHOPT = "KHR_draco_mesh_compression", ("EXT_meshopt_compression", "KHR_meshopt_compression")

# These three lists hold the starts of names.
READ = (INSTANCING, VISIBILITY, "KHR_mesh_quantization", SPECULAR_GLOSSINESS, TEXTURE_TRANSFORM, "EXT_texture_webp")
HARMLESS = (
    *("KHR_materials_", "ADOBE_materials_", "EXT_materials_", "NV_materials_", "MSFT_packing_"),  # shading
    *("KHR_texture_", "EXT_texture_", "MSFT_texture_"),  # an image that cannot be decoded is refused where it is used
    *("KHR_lights_", "EXT_lights_", "KHR_audio", "MSFT_audio_", "MPEG_audio_"),
    *("KHR_animation_", "KHR_interactivity", "KHR_node_hoverability", "KHR_node_selectability"),
    *("KHR_physics_", "KHR_implicit_shapes", "OMI_", "VRMC_", "MOZ_", "GODOT_single_root"),  # for other engines
    *("KHR_xmp", "EXT_structural_metadata", "EXT_mesh_features", "EXT_instance_features", "FB_geometry_metadata"),
    *("AGI_stk_metadata", "GRIFFEL_bim_data"),
    *("CESIUM_primitive_outline", "EXT_mesh_primitive_edge_visibility"),  # lines
    # These describe again what the plain data holds, or add coarser levels of detail.
    *("EXT_mesh_manifold", "EXT_mesh_primitive_restart", "FB_ngon_encoding", "MSFT_lod"),
)
SHAPING = (
    *("KHR_materials_displacement", "NV_displacement_micromap", "KHR_gaussian_splatting", "EXT_primitive_voxels"),
    *("AGI_articulations", "CESIUM_RTC", "MPEG_accessor_timed", "MPEG_mesh_linking", "MPEG_scene_dynamic"),
)


def is_known(name: str) -> bool:
    return name.startswith(READ + HARMLESS) and not name.startswith(SHAPING)


def unknown_on(item: dict[str, Any]) -> list[str]:
    """Compression is left out: it matters only where there is no plain copy, which shows when the data is read."""
    return [name for name in item.get("extensions", {}) if not is_known(name) and name not in (DRACO, *MESHOPT)]


def check_declared(tree: dict[str, Any], file: str) -> None:
    for name in tree.get("extensionsRequired", []):
        if not is_known(name):
            raise needs(name, file)
    for name in tree.get("extensionsUsed", []):
        if name.startswith(SHAPING):
            raise needs(name, file)


def check_geometry(item: dict[str, Any], file: str) -> None:
    """For a mesh, primitive, skin, accessor or buffer view that is shown."""
    for name in unknown_on(item):
        cause = f"a mesh uses {name}, which is not read and may change its shape"
        raise InputError(Origin(file), cause, "Export the model again, without that extension.")


def needs(name: str, file: str) -> InputError:
    without = "compression" if name in (DRACO, *MESHOPT) else "that extension"
    cause = f"the model needs {name}, which is not read"
    return InputError(Origin(file), cause, f"Export the model again, without {without}.")
