# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: Two Fiddlers in one turn win nothing, but one alone rolls its dice. A sealed pick changes nothing yet.
game: pie-fair
given:
  state: { players: 2 }
  data:
    chairs:
      Red: { hand: [Fiddler, Raffle, Hamper, Raffle, Cow] }
      Blue: { hand: [Fiddler, Fiddler, Hamper, Raffle, Cow] }
steps:
  - { command: pick Orchard, outcome: bad_argument }
  - pick Fiddler
  - stalls
  - pick Fiddler
  - pick Fiddler
  - { command: pick Raffle, rolls: [3, 2, 1] } # 3 + 2 for Red, and 1 for Blue
  - pick Hamper
  - { command: pick Hamper, rolls: [3, 4] } # Red pays 1, and Blue nothing
  - expect: "[b.cheers for b in bakers] == [11, 8]"
