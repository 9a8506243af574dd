"""The interpreter and the instruction table against the SingleStepTests vectors."""

import json
import lzma

from console.z80 import Z80

OUR_NAMES = {"ei": "after_ei", "p": "after_ld_ir"}


def outcome(cpu, case):
    ports = []
    reads = iter([value for _, value, kind in case.get("ports", ()) if kind == "r"])

    def read(port):
        ports.append([port, next(reads), "r"])
        return ports[-1][1]

    cpu.on_in, cpu.on_out = read, lambda port, value: ports.append([port, value, "w"])
    cpu.reset()
    for address, value in case["initial"].pop("ram"):
        cpu.memory[address] = value
    for name, value in case["initial"].items():
        setattr(cpu, OUR_NAMES.get(name, name), value)
    t_states = cpu.step()
    final = {name: getattr(cpu, OUR_NAMES.get(name, name)) for name in case["initial"]}
    final["ram"] = [[address, cpu.memory[address]] for address, _ in case["final"]["ram"]]
    for address, _ in final["ram"]:
        cpu.memory[address] = 0
    return final, ports, t_states


def test_every_case_gives_its_registers_memory_ports_and_t_states(shared):
    cpu, blank, count = Z80(), bytes(0x10000), 0
    with lzma.open(shared / "data/z80-steps/cases.jsonl.xz") as lines:
        for case in map(json.loads, lines):
            expected = case["final"], case.get("ports", []), case["t_states"]
            assert outcome(cpu, case) == expected, case["name"]
            assert cpu.memory == blank, f"{case['name']} wrote somewhere else too"
            count += 1
    assert count == 80_200
