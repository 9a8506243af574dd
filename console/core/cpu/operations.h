/* What the instructions do. cpu_cases.py joins these to the opcodes.

   Where an instruction comes in an up and a down form, `step` is 1 or -1. */
#ifndef KOMA_CPU_OPERATIONS_H
#define KOMA_CPU_OPERATIONS_H

#include "cpu/core.h"

INLINE void hook_call(struct core *c);
INLINE void hook_return(struct core *c);
INLINE void hook_computed_jump(struct core *c);

/* ---- Arithmetic and logic ---- */

INLINE uint32_t sum(struct core *c, uint32_t left, uint32_t right, uint32_t carry) {
    uint32_t result = left + right + carry;
    c->f = (struct flags){result, left ^ right, result};
    return LOW(result);
}

INLINE uint32_t difference(struct core *c, uint32_t left, uint32_t right, uint32_t borrow) {
    uint32_t result = (left - right - borrow) & 0x1FF;
    c->f = (struct flags){result, ~(left ^ right), result};
    return LOW(result);
}

/* X and Y come from the operand. */
INLINE void compare(struct core *c, uint32_t value) {
    difference(c, c->a, value, 0);
    c->f.carry = (c->f.carry & CARRY) | value;
}

INLINE uint32_t logic(struct core *c, uint32_t result, uint32_t half, uint32_t carry) {
    c->f = logic_flags(result, half, carry);
    return result;
}

INLINE uint32_t increment(struct core *c, uint32_t value) {
    c->f = (struct flags){value + 1, value, (c->f.carry & CARRY) | LOW(value + 1)};
    return LOW(value + 1);
}

INLINE uint32_t decrement(struct core *c, uint32_t value) {
    c->f = (struct flags){(value - 1) & 0x1FF, ~value, (c->f.carry & CARRY) | LOW(value - 1)};
    return LOW(value - 1);
}

INLINE uint32_t add16(struct core *c, uint32_t left, uint32_t right) {
    uint32_t result = left + right;
    c->wz = left + 1;
    c->f.carry = ((left ^ right ^ result) & GIVEN_H) | GIVEN | result >> 8;
    return WORD(result);
}

/* The flags are those of the high byte, but for Z. */
INLINE void finish16(struct core *c, uint32_t low, uint32_t high) {
    c->wz = c->hl + 1;
    c->hl = high << 8 | LOW(low);
    c->f.result |= LOW(low) != 0;
}

INLINE void adc16(struct core *c, uint32_t right) {
    uint32_t low = LOW(c->hl) + LOW(right) + flag_c(c->f);
    finish16(c, low, sum(c, HIGH(c->hl), HIGH(right), low >> 8));
}

INLINE void sbc16(struct core *c, uint32_t right) {
    uint32_t low = LOW(c->hl) - LOW(right) - flag_c(c->f);
    finish16(c, low, difference(c, HIGH(c->hl), HIGH(right), low >> 31));
}

INLINE void daa(struct core *c) {
    uint32_t hn = flags_hn(c->f), carry = flag_c(c->f) || c->a > 0x99;
    uint32_t correction = (carry ? 0x60 : 0) | (hn & FLAG_H || (c->a & 15) > 9 ? 0x06 : 0);
    uint32_t result = LOW(hn & FLAG_N ? c->a - correction : c->a + correction);
    uint32_t half = (c->a ^ result) & FLAG_H;
    c->a = logic(c, result, 0, GIVEN | (half | (hn & FLAG_N) | carry) << 8);
}

INLINE void cpl(struct core *c) {
    c->a ^= 0xFF;
    c->f.carry = (c->f.carry & CARRY) | GIVEN | GIVEN_H | GIVEN_N | c->a;
}

/* X and Y come from A, and from F too unless the last instruction set it. */
INLINE void set_carry(struct core *c, uint32_t carry_or_half) {
    uint32_t kept = c->fuel_at_flags == c->fuel ? 0 : c->f.carry;
    if (UNLIKELY(now(c) == c->run->loaded_at)) kept ^= c->run->cpu->q;
    c->f.carry = LOW(kept | c->a) | GIVEN | carry_or_half;
}

INLINE void scf(struct core *c) { set_carry(c, CARRY); }
INLINE void ccf(struct core *c) { set_carry(c, flag_c(c->f) ? GIVEN_H : CARRY); }

/* ---- Shifts and bits. A shifted value has the bit that fell out in bit 8. ---- */

INLINE uint32_t shift_left(uint32_t value, uint32_t bit_in) { return value << 1 | bit_in; }

INLINE uint32_t shift_right(uint32_t value, uint32_t bit_in) {
    return (value & 1) << 8 | bit_in << 7 | value >> 1;
}

INLINE uint32_t shifted(struct core *c, uint32_t value) {
    c->f = (struct flags){LOW(value), PARITY, value};
    return LOW(value);
}

INLINE void rotated_a(struct core *c, uint32_t value) {
    c->a = LOW(value);
    c->f.carry = value | GIVEN;
}

INLINE void test_bit(struct core *c, uint32_t masked, uint32_t xy) {
    c->f = (struct flags){masked, PARITY | FLAG_H, (c->f.carry & CARRY) | LOW(xy)};
}

INLINE void rotate_digits(struct core *c, int left) {
    uint32_t value = read8(c, c->hl), digit = c->a & 15;
    write8(c, c->hl, left ? value << 4 | digit : digit << 4 | value >> 4);
    c->a = logic(c, (c->a & 0xF0) | (left ? value >> 4 : value & 15), 0, c->f.carry & CARRY);
    c->wz = c->hl + 1;
}

/* ---- Loads and exchanges ---- */

INLINE uint32_t displaced(struct core *c, uint32_t index, uint8_t displacement) {
    return c->wz = WORD(index + (uint32_t)(int8_t)displacement);
}

/* An address that leaves WZ pointing just past it. */
INLINE uint32_t noted(struct core *c, uint32_t address) {
    c->wz = address + 1;
    return address;
}

INLINE void store_a(struct core *c, uint32_t address) {
    write8(c, address, c->a);
    c->wz = c->a << 8 | LOW(address + 1);
}

INLINE void load_a_from_ir(struct core *c, uint32_t value) {
    struct z80 *cpu = c->run->cpu;
    c->a = value;
    c->f = (struct flags){value, value ^ (cpu->iff2 ? 0x80 : 0), (c->f.carry & CARRY) | value};
    cpu->after_ld_ir = 1;
}

INLINE uint32_t exchange(uint16_t *other, uint32_t value) {
    uint32_t was = *other;
    *other = (uint16_t)value;
    return was;
}

INLINE void exx(struct core *c) {
    struct z80 *cpu = c->run->cpu;
    c->bc = exchange(&cpu->bc_, c->bc);
    c->de = exchange(&cpu->de_, c->de);
    c->hl = exchange(&cpu->hl_, c->hl);
}

INLINE uint32_t exchange_top(struct core *c, uint32_t value) {
    c->wz = read16(c, c->sp);
    write16(c, c->sp, value);
    return c->wz;
}

/* ---- Jumps ---- */

INLINE void jump(struct core *c, uint32_t target) {
    c->wz = target;
    set_pc(c, target);
}

INLINE void jump_relative(struct core *c, uint8_t distance) {
    c->code += (uintptr_t)(int8_t)distance;
    c->wz = (uint32_t)(c->code - c->code_less_pc);
}

INLINE void jump_computed(struct core *c, uint32_t target) {
    set_pc(c, target);
    hook_computed_jump(c);
}

INLINE void call(struct core *c, uint32_t target) {
    push(c, get_pc(c));
    jump(c, target);
    hook_call(c);
}

INLINE void ret(struct core *c) {
    jump(c, pop(c));
    hook_return(c);
}

/* ---- Ports. The instruction's T-states are already spent. ---- */

/* Leaves no fuel if the handler did anything that needs looking into. */
static __attribute__((noinline)) uint32_t call_handler(struct core *c, uint32_t port,
                                                       uint32_t value, int is_out) {
    struct z80_bus *bus = c->run->bus;
    if (bus->shares_registers) save(c);
    bus->t_states = now(c);
    if (is_out) bus->out(bus, (uint16_t)port, (uint8_t)value);
    else value = bus->in(bus, (uint16_t)port);
    spend(c, bus->stall, 0);
    if (bus->shares_registers | bus->remapped | bus->stop) set_fuel(c, -1);
    if (bus->shares_registers) load(c);
    if (bus->remapped) load_pages(c->run);
    bus->stall = bus->remapped = 0;
    return value;
}

/* The call gets a copy, so that the core's own address is never taken. */
INLINE uint32_t use_port(struct core *c, uint32_t port, uint32_t value, int is_out) {
    struct core copy;
    copy_core(&copy, c);
    value = call_handler(&copy, port, value, is_out);
    copy_core(c, &copy);
    return value;
}

INLINE uint32_t port_in(struct core *c, uint32_t port) { return use_port(c, port, 0, 0); }
INLINE void port_out(struct core *c, uint32_t port, uint32_t value) { use_port(c, port, value, 1); }

/* Flags that are set after a handler has run. */
INLINE void set_late_flags(struct core *c, struct flags f) {
    c->f = f;
    c->run->loaded_at = -1;
    flags_were_set(c);
}

INLINE uint32_t in_c(struct core *c) {
    uint32_t value = port_in(c, noted(c, c->bc));
    set_late_flags(c, logic_flags(value, 0, c->f.carry & CARRY));
    return value;
}

/* ---- Block instructions. Each does one round and says whether there are more. ---- */

/* Go back to run the instruction again. X and Y show its address. */
INLINE void repeat(struct core *c) {
    c->code -= 2;
    c->wz = get_pc(c) + 1;
    c->f.carry = (c->f.carry & ~0xFFu) | HIGH(get_pc(c));
}

/* Count BC down into P/V, keep S, Z and C, and take X and Y from bits 3 and 1 of `xy`. */
INLINE int count_down(struct core *c, uint32_t xy, uint32_t given) {
    c->bc = WORD(c->bc - 1);
    c->f.operands = (c->f.result & 0x180) ^ (c->bc ? 0x80 : 0);
    c->f.carry = (c->f.carry & CARRY) | GIVEN | given | (xy & FLAG_X) | (xy << 4 & FLAG_Y);
    return c->bc != 0;
}

INLINE int block_load(struct core *c, int32_t step) {
    uint32_t value = read8(c, c->hl);
    write8(c, c->de, value);
    c->hl = WORD(c->hl + (uint32_t)step);
    c->de = WORD(c->de + (uint32_t)step);
    return count_down(c, c->a + value, 0);
}

INLINE uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

/* Hurry through the rounds of LDIR or LDDR that are sure to be followed by another, which will
   set the flags. It stops short of a page's end, and of overwriting the instruction. */
INLINE void hurry_block_load(struct core *c, int32_t step, int32_t t_states) {
    uint32_t flip = step > 0 ? PAGE_MASK : 0;
    uintptr_t from = (uintptr_t)readable(c, c->hl), to = (uintptr_t)writable(c, c->de);
    uint32_t count = least(WORD(c->bc - 1), (uint32_t)c->fuel / (uint32_t)t_states);
    count = least(count, least((c->hl & PAGE_MASK) ^ flip, (c->de & PAGE_MASK) ^ flip));
    if (count == 0 || !is_ram(c, c->de)) return;
    if ((step > 0 ? c->code - 1 - to : to + 2 - c->code) <= count) return;

    c->hl += count * (uint32_t)step, c->de += count * (uint32_t)step, c->bc -= count;
    c->wz = get_pc(c) - 1;
    spend(c, (int32_t)count * t_states, (int32_t)count * 2);
    if (step > 0 && to - from >= 8)
        for (; count >= 8; count -= 8, from += 8, to += 8)
            __builtin_memmove((void *)to, (void *)from, 8);
    for (; count; count--, from += (uintptr_t)step, to += (uintptr_t)step)
        *(uint8_t *)to = *(uint8_t *)from;
}

INLINE int block_compare(struct core *c, int32_t step) {
    uint32_t value = read8(c, c->hl), result = LOW(c->a - value);
    uint32_t half = (c->a ^ value ^ result) & FLAG_H;
    c->hl = WORD(c->hl + (uint32_t)step);
    c->wz += (uint32_t)step;
    c->f.result = result;
    return count_down(c, result - (half >> 4), GIVEN_N | half << 8) && result;
}

/* The flags after a round of INI, OUTI and the like. A repeat disturbs H and P/V. */
INLINE void block_port_flags(struct core *c, uint32_t value, uint32_t addend, int repeats) {
    uint32_t b = HIGH(c->bc), total = value + LOW(addend), carry = total >> 8;
    uint32_t half = carry ? FLAG_H : 0, checked = (total & 7) ^ b;
    if (repeats) {
        uint32_t next = !carry ? b : value & 0x80 ? b - 1 : b + 1;
        half = (next ^ b) & FLAG_H;
        checked ^= next & 7;
    }
    uint32_t f = (b & (FLAG_S | FLAGS_XY)) | (b ? 0 : FLAG_Z) | (value >> 6 & FLAG_N);
    set_late_flags(c, unpack_flags(f | half | parity(checked) | carry));
    if (repeats) repeat(c);
}

INLINE void block_in(struct core *c, int32_t step, int repeats) {
    uint32_t value = port_in(c, c->bc);
    c->wz = c->bc + (uint32_t)step;
    c->bc = WORD(c->bc - 0x100);
    write8(c, c->hl, value);
    c->hl = WORD(c->hl + (uint32_t)step);
    block_port_flags(c, value, c->bc + (uint32_t)step, repeats);
}

INLINE void block_out(struct core *c, int32_t step, int repeats) {
    uint32_t value = read8(c, c->hl);
    c->bc = WORD(c->bc - 0x100);
    c->wz = c->bc + (uint32_t)step;
    c->hl = WORD(c->hl + (uint32_t)step);
    port_out(c, c->bc, value);
    block_port_flags(c, value, c->hl, repeats);
}

#endif
