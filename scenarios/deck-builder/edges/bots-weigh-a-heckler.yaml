# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: The bots rank a Heckler and a Jeweller by the rule appeal, and rowdy counts the Hecklers that it owns.
game: deck-builder
seed: 949
steps:
  - "play Pedlar#2"
  - "play Pedlar#3"
  - "play Pedlar#1"
  - buy Jeweller
  - "play Pedlar#7"
  - "play Pedlar#8"
  - buy Heckler
  - "play Pedlar#5"
  - "play Pedlar#4"
  - buy Heckler
  - "play Pedlar#9"
  - "play Pedlar#6"
  - "play Pedlar#10"
  - buy Jeweller
  - "play Heckler#2"
  - "discard Busker#5"
  - "discard Pedlar#7"
  - "play Pedlar#3"
  - "play Pedlar#1"
  - buy Heckler
  - "play Jeweller#2"
  - "play Pedlar#9"
  - { bot: rowdy, moves: 1 }
  - { command: buy Heckler, outcome: too_dear }
  - "play Jeweller#1"
  - "play Pedlar#4"
  - "play Pedlar#2"
  - buy Jeweller
  - pass
  - pass
  - pass
  - { bot: showman, moves: 1 }
ending: none
