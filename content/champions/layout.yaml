# yaml-language-server: $schema=../../schemas/champions.schema.json
layout:
  treasury:
    text: "💰 {treasury} gulden"

  how_to_play:
    title: How to play
    folded: true
    text: |
      Hire champions, then send them to meet challenges and fill your treasury.

      A challenge is met by the first champion in your army who can meet its type. Wizards meet anything. Warriors only fight. Dragons fight, and those that talk also solve mysteries.

      If that champion has the skill that the challenge asks, you win its reward. If not, you pay the reward and the champion dies. If nobody can go, you only pay.

      Discharge a champion to get half of their fee back. You lose when you have no money and no champions.

  for_hire:
    title: For hire, to meet the challenges below
    cards: "[c for c in champions if c.status == 'for hire']"
    face:
      title: "{card}"
      corner: "{card.fee}"
      icon: &portrait "{'🧙' if card.kind == 'Wizard' else '🐉' if card.kind == 'Dragon' else '🛡️'}"
      text: "Skill {card.skill}\n{card.traits}"
      colour: "{'plum' if card.kind == 'Wizard' else 'sandybrown' if card.kind == 'Dragon' else 'khaki'}"

  army:
    title: Your army, in the order that they go
    if: len(army) > 0
    cards: army
    face:
      title: "{card}"
      icon: *portrait
      text: "Skill {card.skill}\n{card.traits}\nRefund {card.refund}"
      colour: "{'lightskyblue' if card.status == 'active' else 'silver'}"

  challenges:
    title: Challenges, with their rewards
    cards: challenges
    face:
      title: "{card.enemy}"
      corner: "{card.reward}"
      icon: "{'✨' if card.type == 'Magic' else '⚔️' if card.type == 'Fight' else '🔍'}"
      text: >-
        {card.type}, skill {card.skill}

        {'Nobody can go' if champion_for(card) == none
        else f'{champion_for(card)} would {"win" if champion_for(card).skill >= card.skill else "die"}'}
      colour: >-
        {'none' if champion_for(card) == none
        else 'lightgreen' if champion_for(card).skill >= card.skill else 'lightcoral'}
