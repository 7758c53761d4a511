package OODCwk;

class Challenge {
    enum Type { MAGIC, FIGHT, MYSTERY }

    final Type type;
    final int skill;
    final int reward;

    Challenge(Type type, int skill, int reward) {
        this.type = type;
        this.skill = skill;
        this.reward = reward;
    }
}
