/* From a strip's indices to RGBA: palettes, blending and the fade. */
#include "video/scene.h"

#define SOLID 0xFF000000u
#define PALETTE_SIZE (PALETTE_COLOURS * 3)

void colours_convert(struct colours *colours, int first, int end) {
    for (int n = first; n < end; n++) {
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
    colours_convert(colours, 0, PALETTES * PALETTE_COLOURS);
}

/* The colours of the numbers, each `bits` wide, in a word. */
HOT void look_up(const uint32_t *rgba, uint64_t numbers, int bits, uint8_t *pixels) {
    const int count = 64 / bits;
    UNROLLED for (int n = 0; n < count; n += 2) {
        uint64_t first = rgba[numbers >> n * bits & ((1 << bits) - 1)];
        uint64_t second = rgba[numbers >> (n + 1) * bits & ((1 << bits) - 1)];
        store_8(pixels + n * 4, first | second << 32);
    }
}

static void look_up_line(const uint32_t *rgba, struct strip *strip, int line, uint8_t *pixels) {
    const uint8_t *indices = strip_at(strip, 0, line);
    if (!strip->many_palettes) {
        for (int x = 0; x < SCREEN_WIDTH; x += LANES) {
            look_up(rgba, load_8(indices + x), 8, pixels + x * 4);
            look_up(rgba, load_8(indices + x + 8), 8, pixels + x * 4 + 32);
        }
        return;
    }
    const uint8_t *palettes = strip->palettes + (indices - strip->indices);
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

static void blend(const uint32_t *rgba, const struct veil *veil, uint8_t *pixels) {
    rgba += veil->palette * PALETTE_COLOURS;
    UNROLLED for (int n = 0; n < LANES; n += 4) {
        const uint8_t *indices = veil->indices + n;
        u8x16 front = (u8x16)(u32x4){rgba[indices[0]], rgba[indices[1]], rgba[indices[2]],
                                     rgba[indices[3]]};
        u8x16 behind = load_16(pixels + n * 4), mixed;
        if (veil->blend == BLEND_ADD) {
            mixed = front + behind;
            mixed |= (u8x16)(mixed < front);
        } else {
            front |= behind & (u8x16)((u32x4)front == 0);
            mixed = (front & behind) + ((front ^ behind) >> 1);
        }
        store_16(pixels + n * 4, mixed);
    }
}

static void fade(uint32_t colour, int amount, uint8_t *pixels) {
    uint16_t weight = (uint16_t)(amount + (amount >> 7)), rest = 256 - weight;
    u16x8 toward = (u16x8)((u32x4){0} + colour);
    u16x8 red_blue = (toward & 255) * weight + 128, green_alpha = (toward >> 8) * weight + 128;
    for (int n = 0; n < SCREEN_WIDTH * 4; n += LANES) {
        u16x8 pairs = (u16x8)load_16(pixels + n);
        u16x8 low = (pairs & 255) * rest + red_blue, high = (pairs >> 8) * rest + green_alpha;
        store_16(pixels + n, (u8x16)(low >> 8 | (high & 0xFF00)));
    }
}

void colours_paint_line(struct colours *colours, struct strip *strip, int line, bool backdrop,
                        uint8_t *pixels) {
    uint8_t with_margins[STRIP_PITCH * 4];
    uint32_t veils = strip->veil_count[line];
    uint8_t *painted = veils ? with_margins + LANES * 4 : pixels;

    if (backdrop) colours->rgba[0] = get_address(colours->screen.backdrop) | SOLID;
    look_up_line(colours->rgba, strip, line, painted);
    colours->rgba[0] = 0;
    if (veils) {
        __builtin_memset(with_margins, 0, LANES * 4);
        __builtin_memset(painted + SCREEN_WIDTH * 4, 0, LANES * 4);
        while (veils--) {
            const struct veil *veil = &strip->veils[line][veils];
            blend(colours->rgba, veil, painted + veil->x * 4);
        }
        __builtin_memcpy(pixels, painted, SCREEN_WIDTH * 4);
    }
    if (backdrop && colours->screen.fade)
        fade(get_address(colours->screen.fade_colour) | SOLID, colours->screen.fade, pixels);
}
