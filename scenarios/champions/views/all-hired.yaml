# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: The views with every champion hired, and after one has died.
game: champions
given:
  state: { treasury: 4000 }
steps:
  - hire Elblond
  - hire Ganfrank
  - hire Rudolf
  - hire Flimsi
  - hire Drabina
  - hire Golum
  - hire Argon
  - hire Neon
  - hire Xenon
  - for_hire
  - command: meet 2
    outcome: lost
  - champion Elblond
  - status
