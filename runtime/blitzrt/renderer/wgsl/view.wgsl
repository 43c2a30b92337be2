// No shader may branch or loop on a uniform: Mesa 22's software driver would then compile it again
// for each draw, and leak the result.

// Its matrices hold rows, so a vector goes on their left.
@group(BB_GROUP_VIEW) @binding(0) var<uniform> view: BBViewUniforms;
