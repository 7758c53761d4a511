# yaml-language-server: $schema=../../schemas/deck-builder.schema.json
layout:
  fame:
    for: p in players
    text: "⭐ {p}: {p.fame} fame"
  purse:
    text: "🪙 {coins} to spend"
  rounds:
    text: "Rounds left: {rounds_left}"

  how_to_play:
    title: How to play
    folded: true
    text: |
      The stall with more fame when the rounds run out wins.

      On your turn, play up to three cards from your hand, for coins and for fame. Then buy one card from the market, or pass. A card's price is in its corner.

      Coins are not kept. Your hand and the card that you bought go to your discards, and you draw {hand_size} new cards. When your deck runs out, your discards are shuffled into it.

      If your rival plays a Heckler, choose the cards that you discard.

  hand:
    title: >-
      {f'Your hand: discard {owed}' if owed > 0 and it == decider
      else f'Your hand: {len(played)} of 3 played' if it == player else 'Your hand'}
    cards: it.hand
    face: &in_play
      title: "{card}"
      icon: &icon >-
        {'📣' if card.gives('heckle') > 0 else '🎆' if any(e.verb == 'burn' for e in card.does)
        else '🏃' if card.gives('draw') > 0 else '🎓' if card.gives('practise') > 0
        else '🎭' if card.gives('earn') == 0 else '💎' if card.gives('impress') > 0 else '🛒'}
      text: "{effects_of(card)}"
      colour: &colour "{'gold' if card.gives('earn') > 0 else 'lightcoral' if card.gives('heckle') > 0 else 'plum'}"

  market:
    title: "Market: buy one card to end your turn"
    cards: "[c for c in cards if c.stock > 0]"
    face:
      title: "{card}"
      corner: "{card.cost}"
      icon: *icon
      text: "{effects_of(card)}\n{card.stock} left"
      colour: *colour

  played:
    title: "{player} has played"
    if: len(played) > 0
    cards: played
    face: *in_play

  deck: { title: Your deck, cards: it.deck, pile: true, face: *in_play }
  discards: { title: Your discards, cards: it.discards, pile: true, face: *in_play }
  rival: { title: "{it.rival}'s hand", cards: it.rival.hand, face: *in_play }

rules:
  effects_of:
    takes: { card: Card }
    value: >-
      '\n'.join(f'+{e.amount} coins.' if e.verb == 'earn'
      else f'+{e.amount} fame.' if e.verb == 'impress'
      else f'Draw {e.amount}.' if e.verb == 'draw'
      else f'+{card.skill + e.amount} fame, and {e.amount} more each time.' if e.verb == 'practise'
      else 'One use only.' if e.verb == 'burn'
      else f'Rival discards {e.amount}.' if e.verb == 'heckle'
      else f'+{e.amount} fame per card they lack.' if e.verb == 'upstage'
      else f'{e.verb} {e.amount}.'
      for e in card.does)
