# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: >-
  Red's pie feeds Green's Mouse, which finishes Green's pie. That feeds Blue's Cat, and Blue's pie comes round to Red.
  Pets act only once every pick has been played, so Blue's Pig does not count the butter.
game: pie-fair
given:
  data:
    chairs:
      Red: { hand: [Orchard, Cow, Pig], pantry: { flour: 1, butter: 1 }, stall: [Cat] }
      Blue: { hand: [Pig, Raffle, Cow], pantry: { apple: 1, flour: 2 }, stall: [Cat, Rosette] }
      Green: { hand: [Mouse, Windmill, Hamper], pantry: { apple: 1, butter: 1 } }
steps:
  - { as: Red, command: pick Orchard, outcome: sealed }
  - { as: Blue, command: pick Pig, outcome: sealed }
  - { as: Green, command: pick Mouse, outcome: done }
  - stalls
  - hand # Red holds what Green passed
ending: none
