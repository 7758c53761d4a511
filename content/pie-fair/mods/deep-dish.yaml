# yaml-language-server: $schema=../../../schemas/pie-fair.schema.json
about: A pie takes a second apple, and wins 9 cheers.

state:
  recipe: { start: { apple: 2 } } # the flour and the butter stay as they are
  pie_cheers: 9

data:
  cards:
    Orchard: { copies: 11 }
