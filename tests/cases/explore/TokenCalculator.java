// mode: explore
// input: args 1 6
// expect: exception java.lang.ArithmeticException
// StringTokenizer and a stack of boxes.
import java.util.ArrayDeque;
import java.util.StringTokenizer;

public class TokenCalculator {
    public static void main(String[] args) throws Exception {
        ArrayDeque<Long> stack = new ArrayDeque<>();
        for (StringTokenizer words = new StringTokenizer(args[0]); words.hasMoreTokens(); ) {
            String word = words.nextToken();
            if (word.length() == 1 && Character.isDigit(word.charAt(0))) stack.push(Long.parseLong(word));
            if (word.equals("%") && stack.size() >= 2) stack.push(stack.pop() % stack.pop());
        }
    }
}
