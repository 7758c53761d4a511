import java.io.PrintStream;
import java.util.List;
import java.util.Scanner;

/** Turns each command into calls of a student's Player class, and prints the fighters as commands.yaml says them. */
public class Driver {
    public static void main(String[] args) {
        // What a student's class prints goes to standard error, which is not marked.
        PrintStream out = System.out;
        System.setOut(System.err);

        Player first = new Player("Ho Yin");
        Player second = new Player("Justin");
        Scanner input = new Scanner(System.in);
        while (true) {
            for (Player player : List.of(first, second)) {
                out.println(player.getName() + ": " + player.getPower() + (player.isDead() ? " (dead)" : ""));
            }
            if (!input.hasNext()) return;
            if (input.next().equals("attack")) {
                second.attack(first);
            } else {
                first.setPower(input.nextInt());
                second.setPower(input.nextInt());
            }
        }
    }
}
