/* From a strip's indices to RGBA: palettes, blending and the fade. */
#include "video/scene.h"

#define SOLID 0xFF000000u
#define PALETTE_SIZE (PALETTE_COLOURS * 3)

void colours_convert(struct colours *colours, int first, int end) {
    _Pragma("GCC unroll 4") for (int n = first; n < end; n++) {
        uint32_t rgb;
        __builtin_memcpy(&rgb, colours->rgb + n * 3, sizeof rgb);
        colours->rgba[n] = rgb | SOLID;
    }
    UNROLLED for (int n = 0; n < PALETTES; n++) colours->rgba[n * PALETTE_COLOURS] = 0;
}

void colours_load(struct colours *colours, const struct koma *koma) {
    const struct video *video = REGISTERS(koma, video, VIDEO);
    const uint8_t *addresses[] = {video->palette_0, video->palette_1, video->palette_2,
                                  video->palette_3};
    for (int n = 0; n < PALETTES; n++)
        __builtin_memcpy(colours->rgb + n * PALETTE_SIZE, bus_at(koma, get_address(addresses[n])),
                         PALETTE_SIZE);
    colours->rgb[PALETTES * PALETTE_SIZE] = 0;
    __builtin_memcpy(&colours->screen, bus_at(koma, RAM_START + VIDEO_BACKDROP),
                     sizeof colours->screen);
    colours->has_faded = false;
    colours_convert(colours, 0, PALETTES * PALETTE_COLOURS);
}

/* The colours of the numbers, each `bits` wide, in a word. */
HOT void look_up(const uint32_t *rgba, uint64_t numbers, int bits, uint8_t *pixels) {
    const int count = 64 / bits;
    UNROLLED for (int n = 0; n < count; n += 2) {
        uint32_t first = rgba[numbers >> n * bits & ((1 << bits) - 1)];
        uint32_t second = rgba[numbers >> (n + 1) * bits & ((1 << bits) - 1)];
        AT(uint32_t, pixels + n * 4) = first, AT(uint32_t, pixels + n * 4 + 4) = second;
    }
}

static void look_up_line(const uint32_t *rgba, struct strip *strip, int line, uint8_t *pixels) {
    const uint8_t *indices = strip_at(strip, 0, line);
    if (!strip->many_palettes[line]) {
        rgba += strip->main_palette * PALETTE_COLOURS;
        for (int x = 0; x < SCREEN_WIDTH; x += LANES) {
            look_up(rgba, load_8(indices + x), 8, pixels + x * 4);
            look_up(rgba, load_8(indices + x + 8), 8, pixels + x * 4 + 32);
        }
        return;
    }
    const uint8_t *palettes = palettes_at(strip, indices);
    uint16_t numbers[SCREEN_WIDTH];
    for (int x = 0; x < SCREEN_WIDTH; x += LANES) {
        u8x16 low = load_16(indices + x), high = load_16(palettes + x);
        store_16(numbers + x, join_bytes(low, high, 0));
        store_16(numbers + x + 8, join_bytes(low, high, 1));
    }
    for (int x = 0; x < SCREEN_WIDTH; x += LANES)
        UNROLLED for (int n = 0; n < LANES; n += 4)
            look_up(rgba, load_8(numbers + x + n), 16, pixels + (x + n) * 4);
}

/* The colours of four of a veil's pixels, which are 0 where it is clear. */
HOT u8x16 veil_colours(const uint32_t *rgba, const uint8_t *indices, uint8_t ink, int quarter) {
    if (ink) {
        u8x16 marked = (u8x16)(load_16(indices) != 0);
        u16x8 wide = (u16x8)join_bytes(marked, marked, quarter / 2);
        return (u8x16)(join_words(wide, wide, quarter % 2) & rgba[ink]);
    }
    const uint8_t *four = indices + quarter * 4;
    return (u8x16)(u32x4){rgba[four[0]], rgba[four[1]], rgba[four[2]], rgba[four[3]]};
}

HOT void blend(const uint32_t *rgba, const uint8_t *restrict indices, uint8_t ink, uint8_t mode,
               uint8_t *restrict pixels) {
    UNROLLED for (int n = 0; n < 4; n++) {
        u8x16 front = veil_colours(rgba, indices, ink, n);
        u8x16 behind = load_16(pixels + n * LANES), mixed;
        if (mode == BLEND_ADD) {
            mixed = front + behind;
            mixed |= (u8x16)(mixed < front);
        } else {
            front |= behind & (u8x16)((u32x4)front == 0);
            mixed = (front & behind) + ((front ^ behind) >> 1);
        }
        store_16(pixels + n * LANES, mixed);
    }
}

static void blend_veils(const uint32_t *rgba, const struct strip *strip, int line,
                        uint8_t *pixels) {
    const uint8_t main_palette = strip->main_palette;
    const struct veil *nearest = strip->veils[line];
    for (const struct veil *veil = strip->next_veil[line]; veil > nearest;) {
        const struct pen pen = {(--veil)->pen};
        const uint32_t *palette = rgba + (pen_palette(pen) ^ main_palette) * PALETTE_COLOURS;
        const uint8_t *indices = veil->indices;
        u8x16 padded[3];
        int x = veil->x;
        if (__builtin_expect(x < 0 || x > SCREEN_WIDTH - LANES, 0)) {
            /* What overhangs the screen is clear, so the veil is moved in and its pixels back. */
            padded[0] = padded[2] = (u8x16){0}, padded[1] = load_16(indices);
            x = x < 0 ? 0 : SCREEN_WIDTH - LANES;
            indices = (uint8_t *)padded + LANES + x - veil->x;
        }
        uint8_t ink = pen_ink(pen), *at = pixels + x * 4;
        /* Each call with a constant is compiled apart. */
        if (ink) blend(palette, indices, ink, pen_blend(pen), at);
        else if (pen_blend(pen) == BLEND_ADD) blend(palette, indices, 0, BLEND_ADD, at);
        else blend(palette, indices, 0, BLEND_HALF, at);
    }
}

static void fade(const struct colours *colours, uint8_t *pixels, int count) {
    const int amount = colours->screen.fade;
    uint16_t weight = (uint16_t)(amount + (amount >> 7)), rest = 256 - weight;
    u16x8 toward = (u16x8)((u32x4){0} + (get_address(colours->screen.fade_colour) | SOLID));
    u16x8 red_blue = (toward & 255) * weight + 128, green_alpha = (toward >> 8) * weight + 128;
    for (int n = 0; n < count * 4; n += LANES) {
        u16x8 pairs = (u16x8)load_16(pixels + n);
        u16x8 low = (pairs & 255) * rest + red_blue, high = (pairs >> 8) * rest + green_alpha;
        store_16(pixels + n, (u8x16)(low >> 8 | (high & 0xFF00)));
    }
}

static uint32_t backdrop_rgba(const struct colours *colours) {
    return get_address(colours->screen.backdrop) | SOLID;
}

void colours_fade(struct colours *colours) {
    colours->has_faded = colours->screen.fade;
    if (!colours->has_faded) return;
    __builtin_memcpy(colours->faded, colours->rgba, sizeof colours->faded);
    for (int n = 0; n < PALETTES; n++) colours->faded[n * PALETTE_COLOURS] = backdrop_rgba(colours);
    fade(colours, (uint8_t *)colours->faded, PALETTES * PALETTE_COLOURS);
}

void colours_paint_line(struct colours *colours, struct strip *strip, int line, bool backdrop,
                        uint8_t *pixels) {
    bool veiled = strip->next_veil[line] != strip->veils[line];
    if (colours->has_faded && !veiled) {
        look_up_line(colours->faded, strip, line, pixels);
        return;
    }
    uint32_t *uncovered = &colours->rgba[strip->main_palette * PALETTE_COLOURS];
    if (backdrop) *uncovered = backdrop_rgba(colours);
    look_up_line(colours->rgba, strip, line, pixels);
    *uncovered = 0;
    if (veiled) blend_veils(colours->rgba, strip, line, pixels);
    if (backdrop && colours->screen.fade) fade(colours, pixels, SCREEN_WIDTH);
}
