// The commands that work on whole meshes.
#include "blitz/commands/meshes.h"
#include "maths3d.h"
#include "scene/arguments.h"
#include "scene/surface.h"

BBEntityHandle bb_CreateMesh(BBEntityHandle parent) {
    return bb_mesh_entity_new(BB_ENTITY_OR_NONE(parent))->entity.handle;
}

BBEntityHandle bb_CopyMesh(BBEntityHandle mesh, BBEntityHandle parent) {
    const BBMesh *original = BB_MESH(mesh);
    BBMeshEntity *copy = bb_mesh_entity_new(BB_ENTITY_OR_NONE(parent));
    bb_mesh_append(copy->mesh, original);
    return copy->entity.handle;
}

void bb_AddMesh(BBEntityHandle source_mesh, BBEntityHandle dest_mesh) {
    BBMesh *source = BB_MESH(source_mesh), *mesh = BB_MESH(dest_mesh);
    if (source != mesh) {
        bb_mesh_append(mesh, source);
    } else if (mesh->surfaces.count) {
        BB_FAIL("a mesh cannot be added to itself, nor to a CopyEntity of itself");
    } else {
        BB_SLIP("the empty mesh is added to itself");
    }
}

void bb_ScaleMesh(BBEntityHandle mesh, BBFloat x, BBFloat y, BBFloat z) {
    bb_mesh_transform(BB_MESH(mesh),
                      &(BBTransform){.axes = mat3_scale(MAT3_IDENTITY, vec3(x, y, z))});
}

void bb_RotateMesh(BBEntityHandle mesh, BBFloat pitch, BBFloat yaw, BBFloat roll) {
    BBMat3 axes = mat3_from_angles(to_radians(pitch), to_radians(yaw), to_radians(roll));
    bb_mesh_transform(BB_MESH(mesh), &(BBTransform){.axes = axes});
}

void bb_PositionMesh(BBEntityHandle mesh, BBFloat x, BBFloat y, BBFloat z) {
    bb_mesh_transform(BB_MESH(mesh), &(BBTransform){MAT3_IDENTITY, {x, y, z}});
}

static BBBox box_from(float x, float y, float z, float width, float height, float depth) {
    return box_between(vec3(x, y, z), vec3(x + width, y + height, z + depth));
}

// Along an axis on which the mesh is flat, no scale is of any use.
static float useful_scale(float scale) {
    return isfinite(scale) ? scale : 1;
}

// The smallest; but where x and y tie, Blitz3D takes that of z even if the mesh then overflows.
static float uniform_scale(BBVec3 scale) {
    return scale.x == scale.y && isfinite(scale.z) ? scale.z
                                                   : fminf(fminf(scale.x, scale.y), scale.z);
}

void bb_FitMesh(BBEntityHandle handle, BBFloat x, BBFloat y, BBFloat z, BBFloat width,
                BBFloat height, BBFloat depth, BBInt uniform) {
    BBMesh *mesh = BB_MESH(handle);
    BBBox now = bb_mesh_box(mesh), goal = box_from(x, y, z, width, height, depth);
    BBVec3 scale = vec3_divide(box_size(goal), box_size(now));
    if (uniform) {
        scale.x = scale.y = scale.z = uniform_scale(scale);
    }
    scale = vec3(useful_scale(scale.x), useful_scale(scale.y), useful_scale(scale.z));
    BBVec3 shift = vec3_subtract(box_centre(goal), vec3_multiply(box_centre(now), scale));
    bb_mesh_transform(mesh, &(BBTransform){mat3_scale(MAT3_IDENTITY, scale), shift});
}

void bb_FlipMesh(BBEntityHandle mesh) {
    bb_mesh_flip(BB_MESH(mesh));
}

void bb_PaintMesh(BBEntityHandle handle, BBBrushHandle brush_handle) {
    const BBMesh *mesh = BB_MESH(handle);
    const BBBrush *brush = BRUSH(brush_handle);
    EACH_SURFACE(surface, mesh) {
        bb_surface_paint(surface, brush);
    }
}

void bb_UpdateNormals(BBEntityHandle handle) {
    const BBMesh *mesh = BB_MESH(handle);
    EACH_SURFACE(surface, mesh) {
        bb_surface_update_normals(surface);
    }
}

static void brighten(BBVertex *vertex, BBVec3 light) {
    for (int channel = 0; channel < 3; channel++) {
        vertex->color[channel] =
            clamp(vertex->color[channel] + vec3_component(light, channel), 0, 255);
    }
    vertex->color[3] = 255;
}

void bb_LightMesh(BBEntityHandle handle, BBFloat red, BBFloat green, BBFloat blue, BBFloat range,
                  BBFloat x, BBFloat y, BBFloat z) {
    const BBMesh *mesh = BB_MESH(handle);
    BBVec3 color = vec3(red, green, blue);
    EACH_SURFACE(surface, mesh) {
        EACH_VERTEX(vertex, surface) {
            BBVec3 way = vec3_subtract(vec3(x, y, z), vertex->position);
            float facing = vec3_dot(vec3_normalize(vertex->normal), way);
            if (range == 0) {
                brighten(vertex, color);
            } else if (facing > 0) {
                brighten(vertex, vec3_scale(color, range * facing / vec3_dot(way, way)));
            }
        }
        surface->vertex_revision++;
    }
}

void bb_MeshCullBox(BBEntityHandle mesh, BBFloat x, BBFloat y, BBFloat z, BBFloat width,
                    BBFloat height, BBFloat depth) {
    bool unset = width < 0 || height < 0 || depth < 0;
    BB_MESH(mesh)->cull_box = unset ? BOX_EMPTY : box_from(x, y, z, width, height, depth);
}

static BBVec3 size_of(BBMesh *mesh) {
    BBBox box = bb_mesh_box(mesh);
    return box_is_empty(box) ? vec3(0, 0, 0) : box_size(box);
}

BBFloat bb_MeshWidth(BBEntityHandle mesh) {
    return size_of(BB_MESH(mesh)).x;
}

BBFloat bb_MeshHeight(BBEntityHandle mesh) {
    return size_of(BB_MESH(mesh)).y;
}

BBFloat bb_MeshDepth(BBEntityHandle mesh) {
    return size_of(BB_MESH(mesh)).z;
}

BBInt bb_CountSurfaces(BBEntityHandle mesh) {
    return BB_MESH(mesh)->surfaces.count;
}

BBSurfaceHandle bb_GetSurface(BBEntityHandle handle, BBInt index) {
    const BBMesh *mesh = BB_MESH(handle);
    if (index < 1 || index > mesh->surfaces.count) {
        BB_FAIL("there is no surface %d in a mesh of %d; they count from 1", index,
                mesh->surfaces.count);
    }
    return bb_surface_handle(mesh->surfaces.items[index - 1]);
}
