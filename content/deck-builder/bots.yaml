# yaml-language-server: $schema=../../schemas/deck-builder.schema.json
# Each bot plays either seat, and reads only what that seat can see.
rules:
  appeal: # roughly what playing a card is worth now. Coins are of no use in the last rounds.
    takes: { card: Card }
    value: >-
      card.gives('impress') + card.gives('practise') + card.skill + 2 * card.gives('heckle')
      + (card.gives('earn') if rounds_left > 2 else 0)

bots:
  showman: # buys the dearest act that it can afford, and at the end whatever brings most fame
    - &discard { action: discard, best: -appeal(card) }
    - &play { action: play, best: appeal(card) }
    - &finish { action: buy, if: rounds_left <= 4 and card.gives('impress') > 0, best: card.gives('impress') }
    - &buy_fame { action: buy, if: card.gives('impress') > 0, best: card.cost }
    - action: pass

  merchant: # builds an income first, to afford Fire Dancers
    - *discard
    - *play
    - action: buy
      if: card.gives('earn') > 2 and rounds_left > 7 and coins < cards['Fire Dancer'].cost
      best: card.cost
    - *finish
    - *buy_fame
    - action: pass

  rowdy: # spoils the rival's hands
    - *discard
    - *play
    - action: buy
      if: card == cards['Heckler'] and player.holding(card) < 2 and coins < 6
    - *finish
    - *buy_fame
    - action: pass
