// raylib's inner loop, so that no Python is counted against it. Its wheel has no headers.
typedef struct {
    unsigned id;
    int width, height, mipmaps, format;
} Texture;
typedef struct {
    float x, y, width, height;
} Rectangle;
typedef struct {
    float x, y;
} Vector2;
typedef struct {
    unsigned char r, g, b, a;
} Color;
typedef void DrawTexturePro(Texture, Rectangle, Rectangle, Vector2, float, Color);

void draw_sprites(DrawTexturePro *draw, const Texture *texture, int count, int frame) {
    for (int i = 0; i < count; i++) {
        Rectangle place = {32 + (i * 37 + frame) % 577, 96 + i * 101 % 293, 32, 32};
        Color tint = {255, 64 + i * 59 % 192, 64 + i * 83 % 192, 128};
        draw(*texture, (Rectangle){0, 0, 32, 32}, place, (Vector2){8, 16}, (i * 7 + frame) % 360,
             tint);
    }
}
