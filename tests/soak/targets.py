"""Every target, by the name that the command line takes."""

from tests.soak import assets, editors, programs, servers, stored, window

TARGETS = {
    make.__name__: make
    for module in (programs, assets, stored, editors, window, servers)
    for make in module.TARGETS
}
