#include "blitz/mesh.h"

#include "blitz/entity.h"
#include "maths3d.h"
#include "scene/drawing.h"
#include "scene/surface.h"

BBMesh *bb_mesh_new(void) {
    BBMesh *mesh = bb_allocate(1, sizeof *mesh);
    mesh->references = 1;
    mesh->transformed.axes = MAT3_IDENTITY;
    mesh->box = mesh->cull_box = BOX_EMPTY;
    return mesh;
}

BBMesh *bb_mesh_retain(BBMesh *mesh) {
    mesh->references++;
    return mesh;
}

static void release_part(BBMeshPart *part) {
    if (part) {
        part->release(part);
    }
}

void bb_mesh_release(BBMesh *mesh) {
    if (--mesh->references) {
        return;
    }
    release_part(mesh->collision_index);
    release_part(mesh->skin);
    release_part(mesh->morphs);
    EACH_SURFACE(surface, mesh) {
        bb_surface_clear(surface);
        bb_free(surface);
    }
    bb_free(mesh->by_brush);
    bb_free(mesh->surfaces.items);
    bb_free(mesh);
}

BBSurface *bb_mesh_add_surface(BBMesh *mesh, const BBBrush *brush) {
    BBSurface *surface = bb_allocate(1, sizeof *surface);
    surface->mesh = mesh;
    surface->brush = bb_brush_plain();
    if (brush) {
        bb_brush_assign(&surface->brush, brush);
    }
    return *BB_LIST_ADD(mesh->surfaces) = surface;
}

void bb_mesh_append(BBMesh *mesh, const BBMesh *source) {
    if (box_is_empty(mesh->cull_box)) {
        mesh->cull_box = source->cull_box;
    }
    EACH_SURFACE(from, source) {
        BBSurface *to = bb_mesh_find_surface(mesh, &from->brush);
        bb_surface_append(to ? to : bb_mesh_add_surface(mesh, &from->brush), from->vertices.items,
                          from->vertices.count, from->triangles.items, from->triangles.count);
    }
}

void bb_mesh_transform(BBMesh *mesh, const BBTransform *transform) {
    mesh->transformed = transform_multiply(transform, &mesh->transformed);
    BBMat3 for_normals = mat3_cofactor(transform->axes);
    EACH_SURFACE(surface, mesh) {
        EACH_VERTEX(vertex, surface) {
            vertex->position = transform_point(transform, vertex->position);
            vertex->normal = mat3_apply(for_normals, vertex->normal);
        }
        surface_vertices_moved(surface);
    }
    if (mesh->morphs) {
        mesh->morphs->transform(mesh->morphs, transform->axes, for_normals);
    }
}

void bb_mesh_flip(BBMesh *mesh) {
    mesh->is_flipped = !mesh->is_flipped;
    EACH_SURFACE(surface, mesh) {
        EACH_VERTEX(vertex, surface) {
            vertex->normal = vec3_negate(vertex->normal);
        }
        for (int32_t index = 0; index < surface->triangles.count; index++) {
            const uint32_t *corners = surface->triangles.items[index].corners;
            surface->triangles.items[index] = (BBTriangle){{corners[0], corners[2], corners[1]}};
        }
        surface->vertex_revision++;
        surface_triangles_changed(surface);
    }
    if (mesh->morphs) {
        BBMat3 negating = mat3_scale(MAT3_IDENTITY, vec3(-1, -1, -1));
        mesh->morphs->transform(mesh->morphs, MAT3_IDENTITY, negating);
    }
}

BBBox bb_mesh_box(BBMesh *mesh) {
    if (mesh->box_revision != mesh->shape_revision) {
        BBBox box = BOX_EMPTY;
        EACH_SURFACE(surface, mesh) {
            EACH_VERTEX(vertex, surface) {
                box = box_include(box, vertex->position);
            }
        }
        mesh->box = box;
        mesh->box_revision = mesh->shape_revision;
    }
    return mesh->box;
}

static BBMesh *mesh_of(BBEntity *entity) {
    return ((BBMeshEntity *)entity)->mesh;
}

static void copy_entity(BBEntity *copy) {
    bb_mesh_retain(mesh_of(copy));
}

static void release_entity(BBEntity *entity) {
    bb_mesh_release(mesh_of(entity));
}

static void draw_entity(BBEntity *entity, BBDrawing *drawing) {
    BBMesh *mesh = mesh_of(entity);
    const BBMeshPart *deformer = mesh->skin ? mesh->skin : mesh->morphs;
    if (deformer) {
        deformer->draw(entity, drawing);
        return;
    }
    BBBox box = box_is_empty(mesh->cull_box) ? bb_mesh_box(mesh) : mesh->cull_box;
    if (bb_drawing_meets(drawing, drawing->world, box)) {
        for (int32_t index = mesh->surfaces.count; index--;) {
            bb_drawing_add(drawing, mesh->surfaces.items[index], drawing->world);
        }
    }
}

static void prewarm_entity(const BBEntity *entity) {
    BBDrawOptions options = bb_options_of(entity);
    EACH_SURFACE(surface, ((const BBMeshEntity *)entity)->mesh) {
        BBBrush brush = bb_brush_under(&surface->brush, &entity->brush);
        bb_draw_prewarm(&brush, &options);
    }
}

const BBEntityClass bb_mesh_class = {
    .name = "Mesh",
    .description = "a mesh",
    .size = sizeof(BBMeshEntity),
    .measurable = true,
    .copy = copy_entity,
    .release = release_entity,
    .draw = draw_entity,
    .prewarm = prewarm_entity,
};

BBMeshEntity *bb_mesh_entity_new(BBEntity *parent) {
    BBMeshEntity *entity = (BBMeshEntity *)bb_entity_new(&bb_mesh_class, parent);
    entity->mesh = bb_mesh_new();
    return entity;
}
