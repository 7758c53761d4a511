import OODCwk.Game;
import OODCwk.Player;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Scanner;

/** Turns each command into a call of a student's Player, and prints the result as codes.yaml says it. */
public class Driver {
    public static void main(String[] args) {
        // What a student's classes print goes to standard error, which is not marked.
        PrintStream out = System.out;
        System.setOut(System.err);
        // The commands are for the driver alone.
        Scanner input = new Scanner(System.in);
        System.setIn(InputStream.nullInputStream());

        Game game = new Player("Ruler");
        out.println(standing(game));
        while (input.hasNext()) {
            int result = call(game, input.next(), input.nextLine().trim());
            out.println("result " + result + ", " + standing(game));
        }
    }

    private static String standing(Game game) {
        return "treasury " + game.getMoney() + (game.isDefeated() ? ", defeated" : "");
    }

    private static int call(Game game, String command, String argument) {
        switch (command) {
            case "hire":
                return game.hireChampion(argument);
            case "discharge":
                return game.dischargeChampion(argument);
            case "meet":
                return argument.matches("-?\\d{1,9}") ? game.meetChallenge(Integer.parseInt(argument)) : -1;
            default:
                throw new IllegalArgumentException("the driver has no command " + command);
        }
    }
}
