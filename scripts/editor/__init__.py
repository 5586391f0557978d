"""Talks to cuda-clangd as an editor does, for its tests and its benchmark."""
