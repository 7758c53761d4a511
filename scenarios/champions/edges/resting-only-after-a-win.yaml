# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: A lost challenge leaves nobody resting, and a champion who is for hire cannot be restored.
game: champions
mods: [resting]
steps:
  - hire Rudolf
  - { command: meet 8, outcome: lost }
  - { command: restore Neon, outcome: not_resting }
ending: none
