# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: Meeting every challenge with money left wins the campaign.
game: champions
mods: [campaign]
steps:
  - hire Ganfrank
  - meet 1
  - meet 2
  - meet 3
  - meet 5
  - meet 3
  - meet 3
  - meet 3
  - meet 3
  - meet 6
  - meet 4
  - meet 7
  - meet 8
  - expect: len([c for c in challenges if c.met]) == 8
  - meet 9
ending: victory
