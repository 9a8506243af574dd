import pytest

from cart.hardware import DEVICES, NAMES
from cart.hardware.manual import manual
from cart.hardware.video import IMAGE
from tests.carts import cart_of
from tests.manual import page


def test_no_two_things_share_a_name_an_address_or_a_port():
    assert sum(1 for device in DEVICES for _ in device.names()) == len(NAMES)
    addresses = [
        address
        for device in DEVICES
        for block in device.blocks
        for address in range(block.address, block.address + block.count * block.record.size)
    ]
    assert len(set(addresses)) == len(addresses)
    assert set(addresses) <= set(range(0xA000, 0xA400))
    ports = [port.number for device in DEVICES for port in device.ports]
    assert len(set(ports)) == len(ports)


def test_koma_inc_agrees_with_the_table():
    symbols = cart_of(' include "koma.inc"\n nop').debug.symbols
    assert {name: symbols[name] for name in NAMES} == NAMES
    assert (symbols["Sprite"], symbols["Sprite.angle"], symbols["Layer"]) == (16, 8, 64)


def test_a_local_label_after_koma_inc_is_no_field_of_its_structures():
    assert cart_of(' include "koma.inc"\n nop\n.loop jr .loop').debug.symbols["_.loop"] == 1


def test_the_manual_is_fresh():
    assert page("registers") == manual(), "run `make docs`"


def test_a_record_packs_little_endian_with_signs_and_unpacks_again():
    values = {"pixels": 0x010203, "spare": 0, "width": 5, "height": 6, "pivot_x": -2, "pivot_y": 7}
    packed = bytes.fromhex("030201 00 0500 0600 feff 0700")
    assert IMAGE.pack(**values) == packed
    assert IMAGE.unpack(b"xx" + packed, 2) == values
    with pytest.raises(OverflowError):
        IMAGE.pack(width=-1)
    with pytest.raises(TypeError, match="no field depth"):
        IMAGE.pack(depth=1)
    with pytest.raises(ValueError, match="takes 12 bytes"):
        IMAGE.unpack(packed, 1)
