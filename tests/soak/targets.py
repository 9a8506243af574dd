"""Every target, by the name that the command line takes."""

from tests.soak import assets, debug_adapter, editors, language_server, programs, stored, window

TARGETS = {
    make.__name__: make
    for module in (programs, assets, stored, editors, window, language_server, debug_adapter)
    for make in module.TARGETS
}
