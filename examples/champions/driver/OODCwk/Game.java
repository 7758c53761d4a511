package OODCwk;

/** What each student's Player class implements. Its constructor takes the ruler's name. */
public interface Game {
    /** Returns 0 if hired, 1 if not for hire, 2 if there is too little money, or -1 if there is no such champion. */
    int hireChampion(String name);

    /** Returns 0 if discharged, 1 if dead, 2 if not in the army, or -1 if there is no such champion. */
    int dischargeChampion(String name);

    /** Returns 0 if won, 1 if lost on skill, 2 if no champion could go, or -1 if there is no such challenge. */
    int meetChallenge(int number);

    int getMoney();

    boolean isDefeated();
}
