import java.util.*;
import java.util.function.Predicate;
import java.util.regex.*;
import java.util.stream.Collectors;

/**
 * Random draws that `rulebook mark` can decide. Under `mark`, each call takes the next result from RULEBOOK_ROLLS.
 * Anywhere else, it is random.
 */
public class Rolls {
    private static final String JSON = System.getenv("RULEBOOK_ROLLS");
    private static final Random RANDOM = new Random();
    /** Finds each text, number, true or false in the array. */
    private static final Matcher RESULTS =
        Pattern.compile("\"((?:[^\"\\\\]|\\\\.)*)\"|[^\\[\\], ]+").matcher(JSON == null ? "" : JSON);

    /** Returns true with this probability. */
    public static boolean chance(double probability) {
        if (JSON == null) return RANDOM.nextDouble() < probability;
        return Boolean.parseBoolean(next(result -> result.equals("true") ? probability > 0 : result.equals("false") && probability < 1));
    }

    /** Returns a whole number from low to high. Both are included. */
    public static int randint(int low, int high) {
        if (JSON == null) return low + RANDOM.nextInt(high - low + 1);
        return Integer.parseInt(next(result -> low <= Integer.parseInt(result) && Integer.parseInt(result) <= high));
    }

    /** Returns one of the items. An item's toString() must be its name in the game. */
    public static <T> T choice(List<T> items) {
        if (JSON == null) return items.get(RANDOM.nextInt(items.size()));
        List<String> names = items.stream().map(String::valueOf).collect(Collectors.toList());
        return items.get(names.indexOf(next(names::contains)));
    }

    /** Returns the items in a new order. */
    public static <T> List<T> shuffled(List<T> items) {
        List<T> left = new ArrayList<>(items);
        List<T> drawn = new ArrayList<>();
        while (!left.isEmpty()) drawn.add(left.remove(left.indexOf(choice(left))));
        return drawn;
    }

    /** Takes the next result, which the call must have been able to give. */
    private static String next(Predicate<String> isPossible) {
        if (!RESULTS.find()) throw new IllegalStateException("this program makes more random draws than the game does");
        String result = RESULTS.group(1) == null ? RESULTS.group() : RESULTS.group(1).replaceAll("\\\\(.)", "$1");
        if (!isPossible.test(result)) throw new IllegalStateException("the game draws " + result + ", which this call could not give");
        return result;
    }
}
