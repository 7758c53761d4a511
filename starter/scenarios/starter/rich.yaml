# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: Two lucky rolls in three bring home enough gold.
game: starter
rolls: [6, 3, 4]
steps:
  - explore Deep
  - command: explore Winding
    outcome: nothing
    expect: purse == 15
  - status
  - explore Winding
ending: rich
winner: You
