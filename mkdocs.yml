# The manual as a site: ./dev docs builds it into out/site. It loads nothing from other hosts, so
# it has no web fonts and no Mermaid diagrams.
site_name: blitzc
site_description: An ahead-of-time compiler for Blitz3D programs
site_dir: out/site
strict: true
# So that the links also work without a server.
use_directory_urls: false
hooks: [tools/manual_site.py]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

# Sources that a page links to, which the hook adds.
not_in_nav: /source/

theme:
  name: material
  font: false
  icon:
    logo: material/lightning-bolt
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - navigation.tabs
    - search.highlight
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: indigo
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: indigo

extra_css: [site.css]
extra_javascript: [site.js]

plugins:
  - search:
      # So that a name is found where it stands in code, as in x = Rand(6).
      separator: '[\s\-,.:;=()\[\]"/$#%]+'

markdown_extensions:
  - toc:
      permalink: true
  - pymdownx.highlight
  - pymdownx.superfences

nav:
  - Home: index.md
  - Start a game:
      - First steps:
          - installation.md
          - first-game.md
          - projects.md
          - examples.md
      - Your tools:
          - editors.md
          - watching.md
          - errors.md
          - debugging.md
          - testing.md
          - profiling.md
      - Screen and input:
          - display.md
          - window.md
          - input.md
      - 2D:
          - drawing.md
          - text.md
          - encodings.md
      - 3D:
          - scene.md
          - textures.md
          - models.md
          - levels.md
          - collisions.md
          - lighting.md
          - effects.md
          - shaders.md
      - Sound, files and more:
          - sound.md
          - movies.md
          - loading.md
          - files-and-system.md
          - network.md
          - userlibs.md
          - python.md
  - Port a game:
      - porting.md
      - compatibility.md
      - dialects.md
      - dlls.md
      - stand-ins.md
      - tried.md
  - Ship a game:
      - shipping.md
      - windows.md
      - licences.md
  - Look something up:
      - Commands:
          - commands.md
          - By group:
              - commands/animation.md
              - commands/audio.md
              - commands/banks.md
              - commands/brushes.md
              - commands/buffers.md
              - commands/cameras.md
              - commands/characters.md
              - commands/collisions.md
              - commands/console.md
              - commands/display.md
              - commands/drawing.md
              - commands/effects.md
              - commands/entities.md
              - commands/errors.md
              - commands/files.md
              - commands/images.md
              - commands/input.md
              - commands/levels.md
              - commands/lighting.md
              - commands/lights.md
              - commands/loading.md
              - commands/machine.md
              - commands/maths.md
              - commands/md2.md
              - commands/meshes.md
              - commands/models.md
              - commands/morphs.md
              - commands/movies.md
              - commands/netplay.md
              - commands/numbers.md
              - commands/picking.md
              - commands/samplers.md
              - commands/saving.md
              - commands/shaders.md
              - commands/sockets.md
              - commands/sprites.md
              - commands/streams.md
              - commands/strings.md
              - commands/surfaces.md
              - commands/system.md
              - commands/terrains.md
              - commands/text.md
              - commands/textures.md
              - commands/typing.md
              - commands/web.md
              - commands/window.md
              - commands/world.md
      - The language:
          - language.md
          - numbers.md
      - The tools:
          - command-line.md
          - warnings.md
          - language-server.md
          - formatter.md
      - Sizes and speed:
          - limits.md
          - performance.md
  - Work on blitzc:
      - contributing.md
      - architecture.md
      - compiler.md
      - kernels.md
      - benchmarks.md
      - fuzzing.md
      - wine.md
      - survey.md
