// mode: infer
// covers: countSpaces isDigits firstUpper isPalindrome initial greet priority parse lengthOrZero tail depth
// pure: countSpaces isDigits firstUpper isPalindrome initial greet priority parse reverse tail

public class StringMethods {
    static int countSpaces(String s) {
        int count = 0;
        for (char c : s.toCharArray()) if (c == ' ') count++;
        return count;
    }

    static boolean isDigits(String s) {
        if (s == null || s.isEmpty()) return false;
        for (int i = 0; i < s.length(); i++) if (s.charAt(i) < '0' || s.charAt(i) > '9') return false;
        return true;
    }

    static int firstUpper(String s) {
        for (int i = 0; i < s.length(); i++) if (Character.isUpperCase(s.charAt(i))) return i;
        return -1;
    }

    static boolean isPalindrome(String s) {
        int n = s.length();
        for (int i = 0; i < n / 2; i++) if (s.charAt(i) != s.charAt(n - 1 - i)) return false;
        return true;
    }

    static char initial(String s) {
        char c = s.charAt(0);
        return c >= 'a' && c <= 'z' ? (char) (c - 32) : c;
    }

    static String greet(String name, int times) {
        return times > 1 ? "*/ \"hello\"\n" + name + times : name;
    }

    static int priority(String level) {
        switch (level) {
            case "a": return 1;
            case "b": case "ab": return 2;
            default: return 0;
        }
    }

    static int parse(String s) {
        int value = 0;
        for (int i = 0; i < s.length(); i++) {
            char c = s.charAt(i);
            if (c < '0' || c > '9') throw new NumberFormatException("no digit: " + c);
            value = value * 10 + (c - '0');
        }
        return value;
    }

    static String reverse(String s) {
        StringBuilder out = new StringBuilder();
        for (int i = s.length() - 1; i >= 0; i--) out.append(s.charAt(i));
        return out.toString();
    }

    static int lengthOrZero(String s) {
        return s == null ? 0 : s.trim().length();
    }

    static String tail(String s) {
        return s.length() < 2 ? "" : s.substring(1);
    }

    static int depth(String s) {
        int depth = 0;
        for (int i = 0; i < s.length(); i++) {
            if (s.charAt(i) == '(') depth++;
            else if (s.charAt(i) == ')') depth--;
        }
        return depth;
    }

    static boolean sameBox(int x) {
        return x < 0 || Integer.valueOf(x) == Integer.valueOf(x);
    }

    public static void main(String[] args) {
        for (String s : new String[] {null, "", "a", "b", "ab", "42", "(Abba 7)", "level", "1234567x", "Q"}) {
            for (Runnable test : new Runnable[] {() -> countSpaces(s), () -> isDigits(s), () -> firstUpper(s),
                    () -> isPalindrome(s), () -> initial(s), () -> greet(s, 1), () -> greet(s, 2), () -> priority(s),
                    () -> parse(s), () -> reverse(s), () -> lengthOrZero(s), () -> tail(s), () -> depth(s)}) {
                try {
                    test.run();
                } catch (RuntimeException expected) {
                    // no string, an empty one, or no number
                }
            }
        }
        sameBox(-1);
        sameBox(1);
    }
}
