package OODCwk;

abstract class Champion {
    enum State { FOR_HIRE, ACTIVE, DEAD }

    final int skill;
    final int fee;
    State state = State.FOR_HIRE;

    Champion(int skill, int fee) {
        this.skill = skill;
        this.fee = fee;
    }

    abstract boolean canMeet(Challenge.Type type);

    static class Wizard extends Champion {
        Wizard(int skill, boolean isNecromancer) {
            super(skill, isNecromancer ? 400 : 300);
        }

        boolean canMeet(Challenge.Type type) {
            return true;
        }
    }

    static class Warrior extends Champion {
        Warrior(int fee) {
            super(fee / 100, fee);
        }

        boolean canMeet(Challenge.Type type) {
            return type == Challenge.Type.FIGHT;
        }
    }

    static class Dragon extends Champion {
        private final boolean talks;

        Dragon(boolean talks) {
            super(7, 500);
            this.talks = talks;
        }

        boolean canMeet(Challenge.Type type) {
            return type == Challenge.Type.FIGHT || (type == Challenge.Type.MYSTERY && talks);
        }
    }
}
