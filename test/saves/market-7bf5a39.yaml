# A saved game. Play on with: rulebook play --resume FILE
format: 1
game: market
seed: 1
steps:
  - { command: buy Smith's Tongs, outcome: bad_argument }
  - { command: "buy Smith’s Tongs", outcome: done }
  - { command: "buy A\\u202eB", outcome: bad_argument }
  - { command: burn, outcome: done }
  - { command: burn, outcome: done }
  - { command: burn, outcome: done }
  - { command: gamble, outcome: done }
snapshot:
  format: 1
  title: Market
  kinds:
    Ware:
      table: wares
      fields:
        price: int
  state:
    oil:
      type: number
      start: 1
    code: 0x10
    luck: 60
  actions:
    buy:
      takes: { ware: Ware }
      say: Pay {floor(ware.price * 1.15)}, or {ware.price * 1.1} later, for {code}.
    burn:
      do:
        - oil -= 0.1
      say: Oil {oil}, {oil == 0.7}, {2.5:.0f}, {1.005:.2f}
    gamble:
      let:
        won: chance(luck)
      say: "Won\u2028{won}"
  data:
    wares:
      Smith’s Tongs: { price: 100 }
      "A\u202eB": { price: 50 }
transcript: |
  > buy Smith's Tongs
  That command does not take that.
  > buy Smith’s Tongs
  Pay 114, or 110.00000000000001 later, for 0x10.
  > buy A\u202eB
  That command does not take that.
  > burn
  Oil 0.9, false, 2, 1.00
  > burn
  Oil 0.8, false, 2, 1.00
  > burn
  Oil 0.7000000000000001, false, 2, 1.00
  > gamble
  Won   true
