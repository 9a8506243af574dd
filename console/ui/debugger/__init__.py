"""The debugger's view: Dear ImGui panels over the engine in console.debug."""
