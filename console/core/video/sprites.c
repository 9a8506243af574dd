/* Sprites: where each falls, their order, the line budget, and their pixels. */
#include "trig.h"
#include "video/scene.h"

#define DEPTHS 256

/* A sprite's record and its image's, with the camera and the limits applied. */
struct pose {
    const struct sprite *sprite;
    const struct image *image;
    int x, y, width, height;
};

static int sprite_count(const struct koma *koma) {
    return least(REGISTERS(koma, video, VIDEO)->sprite_count, MAX_SPRITES);
}

/* False if the sprite is hidden. */
HOT bool read_pose(const struct koma *koma, int number, struct pose *pose) {
    const struct video *video = REGISTERS(koma, video, VIDEO);
    const struct sprite *sprite =
        (const struct sprite *)bus_at(koma, get_address(video->sprites)) + number;
    if (!sprite->image || !sprite->scale_x || !sprite->scale_y) return false;
    const struct image *image = (const struct image *)bus_at(
        koma, get_address(video->images) + sprite->image * (uint32_t)sizeof *image);
    bool fixed = sprite->flags & SPRITE_ON_SCREEN;
    *pose = (struct pose){
        .sprite = sprite,
        .image = image,
        .x = (int16_t)(sprite->x - (fixed ? 0 : video->camera_x)),
        .y = (int16_t)(sprite->y - (fixed ? 0 : video->camera_y)),
        .width = least(image->width, MAX_IMAGE_SIZE),
        .height = least(image->height, MAX_IMAGE_SIZE),
    };
    return pose->width && pose->height;
}

/* In 256ths of a pixel. */
static void find_corners(const struct pose *pose, int64_t corners[8]) {
    const struct sprite *sprite = pose->sprite;
    int64_t scale_x = sprite->flags & SPRITE_FLIP_X ? -sprite->scale_x : sprite->scale_x;
    int64_t scale_y = sprite->flags & SPRITE_FLIP_Y ? -sprite->scale_y : sprite->scale_y;
    int32_t cos = cosine(sprite->angle), sin = sine(sprite->angle);
    UNROLLED for (int n = 0; n < 4; n++) {
        int64_t across = ((n == 1 || n == 2) * pose->width - pose->image->pivot_x) * scale_x;
        int64_t down = ((n >= 2) * pose->height - pose->image->pivot_y) * scale_y;
        corners[2 * n] = pose->x * 256 + ((across * cos - down * sin) >> TRIG_BITS);
        corners[2 * n + 1] = pose->y * 256 + ((across * sin + down * cos) >> TRIG_BITS);
    }
}

uint32_t video_sprite_corners(const struct koma *koma, uint32_t number, int64_t corners[8]) {
    struct pose pose;
    if (number >= (uint32_t)sprite_count(koma) || !read_pose(koma, (int)number, &pose)) return 0;
    find_corners(&pose, corners);
    return 1;
}

/* False if nothing of the box is on the screen. */
HOT bool set_box(struct placed_sprite *placed, int left, int top, int right, int bottom) {
    left = most(left, 0), right = least(right, SCREEN_WIDTH);
    top = most(top, 0), bottom = least(bottom, SCREEN_HEIGHT);
    placed->left = (int16_t)left, placed->right = (int16_t)right;
    placed->top = (int16_t)top, placed->bottom = (int16_t)bottom;
    return left < right && top < bottom;
}

/* Set an axis's steps. Returns its whole `start`. The pivot is half a pixel before the centre of
 * the pixel at the sprite's position. */
HOT int64_t aim_axis(struct sprite_axis *axis, const struct pose *pose, int pivot, bool flipped,
                     int32_t pixel_step, int32_t line_step) {
    if (flipped) pixel_step = -pixel_step, line_step = -line_step;
    int64_t start =
        ((1 - 2 * pose->x) * (int64_t)pixel_step + (1 - 2 * pose->y) * (int64_t)line_step) >> 1;
    start += pivot * (int64_t)TRIG_ONE;
    axis->start = (uint32_t)start, axis->pixel_step = pixel_step, axis->line_step = line_step;
    return start;
}

/* n / d as 32.32, rounded up. With d at most 2^24, the error that 240 lines gather is under 1 / d,
 * so an edge's whole part is always exact. */
static int64_t ratio(int64_t n, int64_t d) {
    int64_t whole = floor_divide(n, d);
    return whole * (1ll << 32) + (((n - whole * d) << 32) + d - 1) / d;
}

static void find_edges(struct placed_sprite *placed, struct sprite_axis *axis, int64_t start,
                       int pixels) {
    int64_t size = pixels * (int64_t)TRIG_ONE, step = axis->pixel_step, down = axis->line_step;
    if (step == 0) {
        struct span lines = {placed->top, placed->bottom};
        lines = span_inside(lines, start, down, size);
        placed->top = (int16_t)lines.left, placed->bottom = (int16_t)lines.right;
        axis->left = axis->slope = 0, axis->right = (int64_t)SCREEN_WIDTH << 32;
        return;
    }
    if (step < 0) start = size - 1 - start, step = -step, down = -down;
    axis->left = ratio(step - 1 - start, step);
    axis->right = ratio(step - 1 - start + size, step);
    axis->slope = ratio(-down, step);
}

static bool place_turned(struct placed_sprite *placed, const struct pose *pose) {
    const struct sprite *sprite = pose->sprite;
    int64_t corners[8];
    find_corners(pose, corners);
    int left = INT32_MAX, top = INT32_MAX, right = INT32_MIN, bottom = INT32_MIN;
    UNROLLED for (int n = 0; n < 8; n += 2) {
        int x = (int)(corners[n] >> 8), y = (int)(corners[n + 1] >> 8);
        left = least(left, x), right = most(right, x + 1);
        top = least(top, y), bottom = most(bottom, y + 1);
    }
    /* The steps are rounded, so far from the pivot a large sprite strays from its true corners. */
    int64_t reach = most(pose->x - left, right - pose->x) + most(pose->y - top, bottom - pose->y);
    int slack = (int)(reach * (most(sprite->scale_x, sprite->scale_y) + SCALE_ONE) >> 22);
    if (!set_box(placed, left - slack, top - slack, right + slack, bottom + slack)) return false;

    int32_t cos = cosine(sprite->angle) * SCALE_ONE, sin = sine(sprite->angle) * SCALE_ONE;
    int64_t u = aim_axis(&placed->u, pose, pose->image->pivot_x, sprite->flags & SPRITE_FLIP_X,
                         cos / sprite->scale_x, sin / sprite->scale_x);
    int64_t v = aim_axis(&placed->v, pose, pose->image->pivot_y, sprite->flags & SPRITE_FLIP_Y,
                         -sin / sprite->scale_y, cos / sprite->scale_y);
    find_edges(placed, &placed->u, u, pose->width);
    find_edges(placed, &placed->v, v, pose->height);
    return placed->top < placed->bottom;
}

HOT bool place_plain(struct placed_sprite *placed, const struct pose *pose) {
    bool flip_x = pose->sprite->flags & SPRITE_FLIP_X, flip_y = pose->sprite->flags & SPRITE_FLIP_Y;
    int pivot_x = pose->image->pivot_x, pivot_y = pose->image->pivot_y;
    int left = pose->x - (flip_x ? pose->width - pivot_x : pivot_x);
    int top = pose->y - (flip_y ? pose->height - pivot_y : pivot_y);
    aim_axis(&placed->u, pose, pivot_x, flip_x, TRIG_ONE, 0);
    aim_axis(&placed->v, pose, pivot_y, flip_y, 0, TRIG_ONE);
    return set_box(placed, left, top, left + pose->width, top + pose->height);
}

HOT bool place(struct placed_sprite *placed, const struct koma *koma, int number) {
    struct pose pose;
    if (!read_pose(koma, number, &pose)) return false;
    const struct sprite *sprite = pose.sprite;
    placed->number = (uint16_t)number;
    placed->pixels = get_address(pose.image->pixels);
    placed->width = (uint16_t)pose.width;
    placed->pen = make_pen(sprite->flags, sprite->ink);
    placed->depth = sprite->depth;
    placed->plain = !sprite->angle && sprite->scale_x == SCALE_ONE && sprite->scale_y == SCALE_ONE;
    return placed->plain ? place_plain(placed, &pose) : place_turned(placed, &pose);
}

HOT struct span turned_span(const struct placed_sprite *sprite, int y) {
    int64_t u = y * sprite->u.slope, v = y * sprite->v.slope;
    int left = most((int)((sprite->u.left + u) >> 32), (int)((sprite->v.left + v) >> 32));
    int right = least((int)((sprite->u.right + u) >> 32), (int)((sprite->v.right + v) >> 32));
    return (struct span){most(left, 0), least(right, SCREEN_WIDTH)};
}

/* The pixels of line y that lie in the sprite's image. */
struct span sprite_span(const struct placed_sprite *sprite, int y) {
    if (y < sprite->top || y >= sprite->bottom) return (struct span){0, 0};
    return sprite->plain ? (struct span){sprite->left, sprite->right} : turned_span(sprite, y);
}

/* The first sprite that would take line y past its budget. */
static uint16_t first_over_budget(const struct sprite_list *list, int y) {
    int room = MAX_LINE_PIXELS;
    for (int word = 0; word < SPRITE_WORDS; word++) {
        uint64_t ranks = list->ranks_in_strip[y / STRIP_LINES][word];
        for (; ranks; ranks &= ranks - 1) {
            int rank = word * 64 + __builtin_ctzll(ranks);
            struct span span = sprite_span(&list->placed[list->by_rank[rank]], y);
            room -= most(span.right, span.left) - span.left;
            if (room < 0) return (uint16_t)rank;
        }
    }
    return MAX_SPRITES;
}

void sprites_place(struct sprite_list *list, const struct koma *koma, bool shown) {
    uint16_t next_rank[DEPTHS + 1] = {0};
    int count = 0, total = shown ? sprite_count(koma) : 0;
    for (int number = 0; number < total; number++)
        if (place(&list->placed[count], koma, number)) next_rank[list->placed[count++].depth + 1]++;
    for (int depth = 1, nearer = 0; depth < DEPTHS; depth++)
        next_rank[depth] = (uint16_t)(nearer += next_rank[depth]);

    int box_widths[STRIPS] = {0};
    __builtin_memset(list->ranks_in_strip, 0, sizeof list->ranks_in_strip);
    for (int n = 0; n < count; n++) {
        const struct placed_sprite *sprite = &list->placed[n];
        int rank = next_rank[sprite->depth]++;
        list->by_rank[rank] = (uint16_t)n;
        for (int strip = sprite->top / STRIP_LINES; strip * STRIP_LINES < sprite->bottom; strip++) {
            list->ranks_in_strip[strip][rank / 64] |= 1ull << rank % 64;
            box_widths[strip] += sprite->right - sprite->left;
        }
    }
    __builtin_memset(list->overloaded, 0, sizeof list->overloaded);
    for (int y = 0; y < SCREEN_HEIGHT; y++) list->first_dropped[y] = MAX_SPRITES;
    for (int strip = 0; strip < STRIPS; strip++) {
        if (box_widths[strip] <= MAX_LINE_PIXELS) continue;
        for (int y = strip * STRIP_LINES; y < (strip + 1) * STRIP_LINES; y++) {
            list->first_dropped[y] = first_over_budget(list, y);
            list->overloaded[strip] |= list->first_dropped[y] < MAX_SPRITES;
        }
    }
}

HOT uint32_t axis_at(const struct sprite_axis *axis, int x, int y) {
    return axis->start + (uint32_t)x * axis->pixel_step + (uint32_t)y * axis->line_step;
}

uint32_t sprite_pixel_address(const struct placed_sprite *sprite, int x, int y) {
    uint32_t u = axis_at(&sprite->u, x, y) >> 16, v = axis_at(&sprite->v, x, y) >> 16;
    return (sprite->pixels + v * sprite->width + u) & BUS_MASK;
}

HOT void copy_rows(struct strip *strip, struct pen pen, const struct koma *koma,
                   const struct placed_sprite *sprite, int top, int bottom, bool mirrored) {
    const int left = sprite->left, before_last = (sprite->right - left - 1) & -LANES;
    const int last = left + before_last, line = top & (STRIP_LINES - 1);
    const u8x16 inside = lanes_before(sprite->right - last);
    const int back = mirrored ? before_last : 0, step = mirrored ? -LANES : LANES;
    const int32_t stride = sprite->v.line_step < 0 ? -sprite->width : sprite->width;
    uint32_t address = sprite_pixel_address(sprite, left, top);
    if (mirrored) address -= back + LANES - 1; /* the lowest that is read */
    for (int n = line; n < line + bottom - top; n++, address += stride) {
        const uint8_t *from = bus_at(koma, address) + back;
        for (int x = left; x < last; x += LANES, from += step)
            put(strip, pen, x, n, mirrored ? load_16_reversed(from) : load_16(from));
        put(strip, pen, last, n, inside & (mirrored ? load_16_reversed(from) : load_16(from)));
    }
}

static void draw_turned(struct strip *strip, struct pen pen, const struct koma *koma,
                        const struct placed_sprite *sprite, int top, int bottom) {
    const uint8_t *pixels = bus_at(koma, sprite->pixels);
    const uint16_t width = sprite->width;
    const uint32_t step_u = sprite->u.pixel_step, step_v = sprite->v.pixel_step;
    u32x4 along_u[4], along_v[4];
    UNROLLED for (uint32_t n = 0; n < 4; n++) {
        u32x4 lanes = (u32x4){0, 1, 2, 3} + 4 * n;
        along_u[n] = lanes * step_u, along_v[n] = lanes * step_v;
    }
    for (int y = top; y < bottom; y++) {
        struct span span = turned_span(sprite, y);
        int line = y & (STRIP_LINES - 1);
        uint32_t u = axis_at(&sprite->u, span.left, y), v = axis_at(&sprite->v, span.left, y);
        uint8_t *at = strip_at(strip, span.left, line);
        for (int x = span.left; x < span.right;
             x += LANES, at += LANES, u += LANES * step_u, v += LANES * step_v) {
            u8x16 wanted = uncovered(at) & lanes_before(span.right - x);
            if (!any(wanted)) continue;
            /* Past the span these are nonsense, but any 16-bit offset is safe to read. */
            uint16_t offsets[LANES];
            UNROLLED for (int n = 0; n < 4; n += 2) {
                u16x8 across = whole_parts(along_u[n] + u, along_u[n + 1] + u);
                u16x8 down = whole_parts(along_v[n] + v, along_v[n + 1] + v);
                store_16(offsets + 4 * n, (u8x16)(down * width + across));
            }
            THROUGH_MEMORY(offsets);
            put_at(strip, pen, at, x, line, wanted & GATHER(pixels, offsets));
        }
    }
}

/* A sprite that is only scaled takes the same columns from every row, and may repeat a row. */
static void draw_scaled(struct strip *strip, struct pen pen, const struct koma *koma,
                        const struct placed_sprite *sprite, int top, int bottom) {
    const uint8_t *image = bus_at(koma, sprite->pixels);
    const struct span span = turned_span(sprite, top);
    const uint32_t step_u = sprite->u.pixel_step, step_v = sprite->v.line_step;
    const uint32_t first_v = axis_at(&sprite->v, 0, top), width = sprite->width;
    /* Ink asks only whether a pixel is clear, and these sixteen come from sixteen neighbours. */
    const bool silhouette = pen_ink(pen) && magnitude(sprite->u.pixel_step) <= TRIG_ONE;
    for (int x = span.left; x < span.right; x += LANES) {
        const u8x16 inside = lanes_before(span.right - x);
        const u32x4 u = axis_at(&sprite->u, x, top) + (u32x4){0, 1, 2, 3} * step_u;
        uint8_t columns[LANES];
        store_16(columns, low_bytes(whole_parts(u, u + 4 * step_u),
                                    whole_parts(u + 8 * step_u, u + 12 * step_u)));
        const int lowest = least(columns[0], columns[least(span.right - x, LANES) - 1]);
        THROUGH_MEMORY(columns);
        u8x16 pixels = {0};
        for (uint32_t y = top, v = first_v, row = ~0u; y < (uint32_t)bottom; y++, v += step_v) {
            if (row != v >> 16) {
                row = v >> 16;
                const uint8_t *from = image + row * width;
                bool solid = silhouette && !any((u8x16)(load_16(from + lowest) == 0));
                pixels = solid ? inside : inside & GATHER(from, columns);
            }
            put(strip, pen, x, y % STRIP_LINES, pixels);
        }
    }
}

/* Lines `top` up to `bottom` lie in the sprite's box and in one strip. */
void sprite_draw(struct strip *strip, const struct koma *koma, const struct placed_sprite *sprite,
                 int top, int bottom) {
    const struct pen pen = take_pen(strip, sprite->pen);
    if (!sprite->plain) {
        if (sprite->u.line_step || sprite->v.pixel_step)
            draw_turned(strip, pen, koma, sprite, top, bottom);
        else draw_scaled(strip, pen, koma, sprite, top, bottom);
        return;
    }
    bool mirrored = sprite->u.pixel_step < 0;
    if (mirrored || pen.bits != palette_only(pen).bits)
        copy_rows(strip, pen, koma, sprite, top, bottom, mirrored);
    else if (pen.bits) copy_rows(strip, palette_only(pen), koma, sprite, top, bottom, false);
    else copy_rows(strip, PLAIN_PEN, koma, sprite, top, bottom, false);
}
