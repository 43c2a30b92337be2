#include "draw/frustum.h"

#include "maths3d.h"

BBFrustum bb_frustum_of(const BBView *view) {
    // The sides lean outwards from the eye, or stand a fixed way off it.
    float width = fabsf(view->half_width), height = fabsf(view->half_height);
    float lean = !view->orthographic, stand = view->orthographic;
    const struct {
        BBVec3 normal;
        float offset;
    } planes[6] = {
        {{1, 0, width * lean}, width * stand},
        {{-1, 0, width * lean}, width * stand},
        {{0, 1, height * lean}, height * stand},
        {{0, -1, height * lean}, height * stand},
        {{0, 0, 1}, -view->near},
        {{0, 0, -1}, view->far},
    };
    BBMat3 for_normals = mat3_transpose(mat3_inverse(view->camera.axes));
    BBFrustum frustum = {0};
    for (int index = 0; index < 6; index++) {
        BBVec3 normal = mat3_apply(for_normals, planes[index].normal);
        frustum.normal_x[index] = normal.x;
        frustum.normal_y[index] = normal.y;
        frustum.normal_z[index] = normal.z;
        frustum.offset[index] = planes[index].offset - vec3_dot(normal, view->camera.origin);
    }
    return frustum;
}

bool bb_frustum_meets(const BBFrustum *frustum, const BBTransform *world, BBBox box) {
    if (box_is_empty(box)) {
        return false;
    }
    BBVec3 centre = transform_point(world, box_centre(box));
    BBMat3 reach = mat3_scale(world->axes, vec3_scale(box_size(box), 0.5f));
    int outside = 0;
#pragma GCC unroll 1
    for (int index = 0; index < 8; index++) {
        BBVec3 normal =
            vec3(frustum->normal_x[index], frustum->normal_y[index], frustum->normal_z[index]);
        float innermost = vec3_dot(normal, centre) + frustum->offset[index] +
                          fabsf(vec3_dot(normal, reach.i)) + fabsf(vec3_dot(normal, reach.j)) +
                          fabsf(vec3_dot(normal, reach.k));
        outside |= !(innermost >= 0);
    }
    return !outside;
}

BBBounds bb_bounds_of(const BBTransform *world, BBBox box) {
    BBMat3 reach = mat3_scale(world->axes, vec3_scale(box_size(box), 0.5f));
    return (BBBounds){transform_point(world, box_centre(box)),
                      vec3_add(vec3_add(vec3_abs(reach.i), vec3_abs(reach.j)), vec3_abs(reach.k))};
}
