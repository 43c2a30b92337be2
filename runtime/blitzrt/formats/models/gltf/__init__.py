"""glTF 2.0 models. formats/gltf_container.py opens their files, as it does for LoadTexture."""
