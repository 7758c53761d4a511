# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: The refund is that of the champion who leaves, not of the first in the army.
game: champions
steps:
  - hire Ganfrank
  - hire Flimsi
  - discharge Flimsi
ending: none
